import { describe, expect, it } from 'vitest';
import { load, loadFile, PDF, skillAt } from '../suites/load.js';
import { skillFile } from '../support/folders.js';

const withFrontmatter = (lines: string) => load({ 'pdf/SKILL.md': `---\n${lines}\n---\n` });

describe('SKILL.md', () => {
  it.each([
    ['description: D', 'skill-name', 1],
    ['name: PDF\ndescription: D', 'skill-name', 2],
    ['name: p--df\ndescription: D', 'skill-name', 2],
    ['description: D\nname: other', 'skill-name', 3],
    ['name: pdf', 'skill-description', 1],
    [`name: pdf\ndescription: ${'d'.repeat(1025)}`, 'skill-description', 3],
    ['name: pdf\ndescription: Fixes bug #12 and more', 'skill-description', 3],
    [`name: pdf\ndescription: D\ncompatibility: ${'c'.repeat(501)}`, 'skill-frontmatter', 4],
    ['name: pdf\ndescription: D\nmetadata: {version: 1}', 'skill-frontmatter', 4],
    ['name: pdf\ndescription: D\ndisable_model_invocation: true', 'unknown-key', 4],
  ])('warns of broken frontmatter rule %#', async (lines, code, line) => {
    const { problems } = await withFrontmatter(lines);
    expect(problems).toMatchObject([{ level: 'warning', code, line, file: 'pdf/SKILL.md', skill: 'pdf' }]);
  });

  it('accepts values at their limits, and keys of other tools', async () => {
    const lines = `name: pdf\ndescription: ${'😀'.repeat(1024)}\ncompatibility: ${'c'.repeat(500)}\nversion: 1\nmetadata: {a: b}`;
    expect((await withFrontmatter(lines)).problems).toEqual([]);
  });

  it('warns of no frontmatter and of a long body', async () => {
    expect((await load({ 'pdf/SKILL.md': 'line\n'.repeat(501) })).codes).toEqual(['no-frontmatter', 'skill-length']);
  });

  it('warns of links to missing files, and of nothing else that looks like one', async () => {
    const body = [
      '[a](refs/a%20b.md#top) [b](<refs/a b.md> "t") [c](refs/) [d](https://example.invalid/x.md) [e](#top)',
      '`[f](gone.md)` [g](url) [h]({name}.md)\n```\n[i](gone.md)\n```',
      '[j](refs/gone.md) ![k](../../up.png)\n\n[l]: scripts/gone.py',
    ];
    const { problems } = await load({ 'pdf/SKILL.md': skillFile('pdf', 'D', body.join('\n')), 'pdf/refs/a b.md': '' });
    expect(problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
      '11 The link to refs/gone.md leads to no file.',
      '11 The link to ../../up.png leads outside the repository.',
      '13 The link to scripts/gone.py leads to no file.',
    ]);
  });
});

describe('checks that cannot fail', () => {
  const seeded = { workspace: 'evals/app', files: ['evals/in.txt', { path: 'made/b.txt', content: 'hello' }] };
  const fixtures = { 'skills/pdf/evals/app/src/main.py': 'print(1)', 'skills/pdf/evals/in.txt': '' };
  const codesOf = async (check: object) =>
    (await loadFile({ evals: [{ prompt: 'P', ...seeded, assertions: [check] }] }, 'evals.json', fixtures)).codes;

  it.each([
    { file: 'src/main.py' },
    { file: 'main.py', contains: 'print' },
    { file: 'in.txt' },
    { file: 'b.txt', matches: 'hel+o' },
    { matches: '.*' },
    { matches: 'a|b|' },
    { json: {} },
    { tool_order: [] },
    { command: 'npm test || true' },
  ])('include %j', async (check) => expect(await codesOf(check)).toEqual(['cannot-fail']));

  it.each([
    { file: 'ain.py' },
    { file: 'app/src/main.py' },
    { file: 'main.py', contains: 'import' },
    { file: 'in.txt', not: true },
    { matches: '^$' },
    { matches: '.+' },
    { command: 'npm test' },
  ])('do not include %j', async (check) => expect(await codesOf(check)).toEqual([]));

  it('are looked for without hanging on a pattern', async () => {
    expect(await codesOf({ matches: '(?:a*|b*){60}(?=\\1(x))' })).toEqual(['slow-pattern']);
  });

  it('include a case that expects nothing', async () => {
    expect((await loadFile({ evals: [{ prompt: 'P' }] })).codes).toEqual(['nothing-expected']);
  });
});

describe('cases', () => {
  const triggers = (...flags: boolean[]) =>
    flags.map((should_trigger, id) => ({ id, query: `Q${id}`, should_trigger }));

  it('with one id both run, under different ids', async () => {
    const { cases, problems } = await loadFile({
      evals: ['a', 'a', 'a#2'].map((id) => ({ id, prompt: 'P', should_trigger: true })),
    });
    expect(cases.map(({ id }) => id)).toEqual(['a', 'a#3', 'a#2']);
    expect(problems).toMatchObject([{ level: 'warning', code: 'duplicate-id', line: 8 }]);
  });

  it("of AMD's must have ids that no other suite has", async () => {
    const suite = { evaluations: [{ id: 'a', prompt: 'P', skill_should_trigger: false }] };
    expect((await loadFile(suite, 'evals.json', { 'eval/negatives.json': suite })).codes).toEqual(['duplicate-id']);
  });

  it('cannot trigger a skill that the model cannot invoke, or one that is not there', async () => {
    const hidden = { 'skills/pdf/SKILL.md': skillFile('pdf', 'Forms.\ndisable-model-invocation: true') };
    const { problems } = await loadFile(triggers(false, true), 'triggers.json', hidden);
    expect(problems).toMatchObject([{ code: 'not-invocable', caseId: '1', skill: 'skills/pdf' }]);
    const unknown = await loadFile([{ question: 'Q', expected_skill: 'pdfs' }]);
    expect(unknown.problems).toMatchObject([{ code: 'unknown-skill', remedy: 'Did you mean "pdf"?' }]);
  });

  it("are counted against the minimums over all of a skill's suites", async () => {
    const others = { 'skills/pdf/evals/queries.json': triggers(false, true) };
    const lint = (minimums: object) => loadFile(triggers(true, true), 'triggers.json', others, { minimums });
    expect((await lint({})).problems).toEqual([]);
    expect((await lint({ positive: 3, negative: 2 })).problems).toMatchObject([
      { code: 'too-few-cases', message: expect.stringContaining('1 of the 2 should-not-trigger'), skill: 'skills/pdf' },
    ]);
  });
});

describe('catalogs', () => {
  const wording = 'Extracts tables, text, images and form fields from scanned PDF invoices, receipts and contracts';

  it('warn of two descriptions that are nearly the same, at both skills', async () => {
    const { problems } = await load({
      ...PDF,
      ...skillAt('a', wording),
      ...skillAt('b', `${wording} quickly`),
      ...skillAt('c', 'Extracts tables and text from spreadsheets, slides and mail'),
    });
    expect(problems.map(({ code, skill }) => `${code} ${skill}`).sort()).toEqual([
      'similar-descriptions a',
      'similar-descriptions b',
    ]);
  });

  it('name the skills that would lose their description', async () => {
    const catalog = (count: number) =>
      Object.assign({}, ...Array.from({ length: count }, (_, n) => skillAt(`s${n}`, `w${n}`.padEnd(1000, 'x'))));
    expect((await load(catalog(1))).problems).toEqual([]);
    expect((await load(catalog(3))).problems).toMatchObject([
      { level: 'warning', code: 'listing-budget', message: expect.stringContaining('description: s1, s2.') },
    ]);
    expect((await load(catalog(3))).problems[0]?.message).toContain("Claude Code's built-in skills take 6,451.");
  });
});
