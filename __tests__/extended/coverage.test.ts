// `coverage`, with an agent that has no model and answers with its skill's text.
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sectionsOf } from '../../src/coverage/parts.js';
import { coverage, evaluate, improve } from '../../src/index.js';
import { measureCoverage } from '../experiments/simulations.js';
import { type Files, folder, skillFile, writeFiles } from '../support/folders.js';
import { positive, suite } from '../support/library.js';
import { literalAgent, optionsFor } from '../support/literal-agent.js';

const BODY = '# Menu\n\n## Soup\n\nSOUP\n\n## History\n\nOnce <b>upon</b> a time.\n\n## Bread\n\nread notes/bread.md';
const says = (id: string, word: string) => ({ id, prompt: id, assertions: [{ contains: word }] });
const menu = (cases: object[], files: Files = {}) =>
  folder({
    'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', BODY),
    'skills/menu/notes/bread.md': 'BREAD',
    'skills/menu/notes/old.md': 'Nobody reads this.',
    'skills/menu/LICENSE': 'MIT',
    'skills/menu/evals/evals.json': suite(...cases),
    ...files,
  });
const CASES = [says('soup', 'SOUP'), says('bread', 'BREAD'), says('cake', 'CAKE')];
const resultsOf = ({ parts }) =>
  Object.fromEntries(parts.map(({ name, result, guards }) => [name, guards[0] ?? result]));
const FOUND = {
  Soup: 'soup',
  History: 'uncovered',
  Bread: 'bread',
  'notes/bread.md': 'bread',
  'notes/old.md': 'uncovered',
};

test('finds what each case guards, by cases that pass, and a second time from the cache', async () => {
  const options = optionsFor(menu(CASES));
  const first = await coverage('menu', options);
  expect(resultsOf(first)).toEqual(FOUND);
  expect(first.cases.map(({ used }) => used)).toEqual([true, true, false]);
  expect(first.parts[1]).toMatchObject({ tokens: 9, lines: [12, 15] });
  expect(JSON.parse(readFileSync(join(first.output, 'coverage.json'), 'utf8'))).toEqual(
    JSON.parse(JSON.stringify(first)),
  );
  expect(readFileSync(join(first.output, 'coverage.html'), 'utf8')).toMatch(
    /badge bad">uncovered.*\n\nOnce &lt;b&gt;upon/,
  );
  const second = await coverage('skills/menu/SKILL.md', options);
  expect([resultsOf(second), second.trials, second.cached]).toEqual([FOUND, first.trials, first.trials]);
});

test('two parts that say the same are each uncovered', async () => {
  const twice = skillFile('menu', 'Handles menu work.', '## One\n\nSOUP\n\n## Two\n\nSOUP');
  const found = await coverage('menu', optionsFor(menu([CASES[0]], { 'skills/menu/SKILL.md': twice })));
  expect(Object.values(resultsOf(found))).toEqual(Array(4).fill('uncovered'));
});

test.each([
  ['no case passes', () => ({}), [says('cake', 'CAKE')]],
  ['the run is stopped', () => ({ signal: AbortSignal.abort() }), CASES],
])('every part is unknown where %s', async (_, more, cases) => {
  const found = await coverage('menu', { ...optionsFor(menu(cases)), ...more() });
  expect(new Set(Object.values(resultsOf(found)))).toEqual(new Set(['unknown']));
});

test('a case that errs leaves unknown what no other guards', async () => {
  const open = async (setting) => {
    const session = await literalAgent.open(setting);
    return {
      ...session,
      send: (turn) => (turn.prompt.startsWith('bread') ? Promise.reject(new Error('Down.')) : session.send(turn)),
    };
  };
  const found = await coverage('menu', { ...optionsFor(menu(CASES)), agent: { ...literalAgent, open } });
  expect(resultsOf(found)).toMatchObject({ Soup: 'soup', History: 'unknown', Bread: 'unknown' });
});

test.each([
  ['mneu', CASES, /Did you mean menu/],
  ['menu', [positive('fires')], /no behavior case/],
  ['', CASES, /`skill`/],
])('%j is refused before any trial', async (name, cases, why) => {
  await expect(coverage(name, optionsFor(menu(cases)))).rejects.toThrow(why);
});

test('a section starts at a real heading, and a heading over subsections stays', () => {
  const text = '---\nname: a\n# no\n---\nIntro\n# A #\nText\n```\n# code\n```\n## B\nb\n\nB\n---\nagain\n## Empty\n';
  expect(sectionsOf('SKILL.md', text).map(({ name, lines }) => [name, lines])).toEqual([
    ['(introduction)', [5, 5]],
    ['A', [7, 10]],
    ['B', [11, 13]],
    ['B (2)', [14, 16]],
  ]);
});

test.each([
  ['a template that holds a block of code', '```markdown\n# Title\n```sh\n# code\n```\n## Inner\n```'],
  ['the same with CRLF', '```markdown\r\n```sh\r\nls\r\n```\r\n## Inner\r\n```\r'],
  ['a template that is closed only once', '```markdown\n# Title\n```sh\n# code\n```'],
  ['code that is not indented as its list is', '1. Run:\n   ```sh\n# code\n   ```'],
  ["a fence on a list's own line", '- ```sh\n  # code\n  ```'],
  ['a longer fence around a lone one', '````\n```sh\n# code\n````'],
  ['a fence that is quoted in code', '```py\n    ```\n# code\n```'],
  ['a fence that is never closed', '~~~sh\nls'],
  ['code within a line', '```ls``` lists.'],
])('%s neither hides a section nor adds one', (_, code) => {
  const text = `## A\n\n${code}\n\n## B\n\nb\n\n## C\n\n\`\`\`sh\n# code\n\`\`\`\n\n## D\n\nd\n`;
  expect(sectionsOf('SKILL.md', text).map(({ name }) => name)).toEqual(['A', 'B', 'C', 'D']);
});

test('no two sections have one name', () => {
  const names = sectionsOf('SKILL.md', '## A\na\n## A\nb\n## A (2)\nc\n').map(({ name }) => name);
  expect(names).toEqual(['A', 'A (2)', 'A (2) (2)']);
});

test('a case that has no judge leaves unknown what no other guards', async () => {
  const judged = { id: 'judged', prompt: 'Tell.', assertions: ['It tells the history.'] };
  const found = await coverage('menu', optionsFor(menu([CASES[0], judged])));
  expect(resultsOf(found)).toMatchObject({ Soup: 'soup', History: 'unknown' });
});

test("a run's folder is refused as the output", async () => {
  const options = optionsFor(menu([CASES[0]]));
  await evaluate(options);
  await expect(coverage('menu', options)).rejects.toThrow('overwritten');
});

test('in simulation it meets its targets', async () => {
  const { wrong, unknown, trials } = await measureCoverage('gemini-2.5-flash', {}, 40);
  expect([wrong <= 0.05, unknown <= 0.2, trials < 1 / 3]).toEqual([true, true, true]);
});

const ONE_FILE = {
  'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', 'read notes/bread.md'),
  'skills/menu/evals/evals.json': suite(says('bread', 'BREAD')),
};

test.skipIf(process.platform === 'win32')('a file in a linked folder is really taken out', async () => {
  const root = folder({ ...ONE_FILE, 'common/bread.md': 'BREAD' });
  symlinkSync('../../common', join(root, 'skills/menu/notes'));
  expect(resultsOf(await coverage('menu', optionsFor(root)))['notes/bread.md']).toBe('bread');
});

test.each([
  ['is listed as shared', { 'skill-evals.yaml': 'shared: [skills/menu/notes/**]' }],
  [
    'a sibling names',
    {
      'skills/menu/evals/evals.json': suite({ ...says('bread', 'BREAD'), siblings: ['wine'] }),
      'skills/wine/SKILL.md': skillFile('wine', 'Handles wine work.', 'See [bread](../menu/notes/bread.md).'),
    },
  ],
])('a file that %s is really taken out', async (_, files) => {
  const root = folder({ ...ONE_FILE, 'skills/menu/notes/bread.md': 'BREAD', ...files });
  expect(resultsOf(await coverage('menu', optionsFor(root)))['notes/bread.md']).toBe('bread');
});

test('a file that a case copies into its workspace is taken out there too', async () => {
  const opens = { ...says('bread', 'BREAD'), prompt: 'open notes/bread.md', files: ['notes/bread.md'] };
  const root = folder({
    ...ONE_FILE,
    'skills/menu/notes/bread.md': 'BREAD',
    'skills/menu/evals/evals.json': suite(opens),
  });
  expect(resultsOf(await coverage('menu', optionsFor(root)))['notes/bread.md']).toBe('bread');
});

test.each([
  [{}, []],
  [{ only: ['soup'] }, ['some-cases']],
  [{ model: ['strong', 'weak'] }, ['first-only']],
])('with %j its notes are %j', async (more, codes) => {
  const { notes } = await coverage('menu', { ...optionsFor(menu(CASES)), ...more, signal: AbortSignal.abort() });
  expect(notes.map(({ code }) => code)).toEqual(codes);
});

test("a file that is named from a plugin's root is taken out of the plugin", async () => {
  const root = folder({
    ...ONE_FILE,
    '.claude-plugin/plugin.json': { name: 'kit' },
    'skills/menu/SKILL.md': skillFile(
      'menu',
      'Handles menu work.',
      'See $CLAUDE_PLUGIN_ROOT/skills/menu/notes/bread.md',
    ),
    'skills/menu/notes/bread.md': 'BREAD',
  });
  const open = async ({ plugins }) => {
    const file = join(plugins[0].folder, 'skills/menu/notes/bread.md');
    const send = async () => ({ steps: [], answer: existsSync(file) ? readFileSync(file, 'utf8') : 'None.' });
    return { close: async () => {}, send };
  };
  const agent = { ...literalAgent, pluginManifests: ['.claude-plugin/plugin.json'], open };
  expect(resultsOf(await coverage('menu', { ...optionsFor(root), agent }))['notes/bread.md']).toBe('bread');
});

test.each([
  ['cat .agent/skills/menu/a/index.md', ['a/index.md']],
  ['type C:\\menu\\b\\index.md', ['b/index.md']],
  ['cat menu/index.md\nx.md', ['index.md', 'x.md']],
  ['cd a && cat index.md', ['a/index.md', 'b/index.md', 'index.md']],
  ['cat x.mdx', []],
])('%j counts as reading %j', async (command, names) => {
  const files = Object.fromEntries(
    ['a/index.md', 'b/index.md', 'index.md', 'x.md'].map((name) => [`skills/menu/${name}`, 'Text.']),
  );
  const steps = [{ kind: 'tool', name: 'shell', nativeName: 'shell', input: { command } }];
  const open = async () => ({ close: async () => {}, send: async () => ({ steps, answer: 'SOUP' }) });
  const { parts } = await coverage('menu', {
    ...optionsFor(menu([CASES[0]], files)),
    agent: { ...literalAgent, open },
  });
  expect(parts.filter(({ read }) => read).map(({ name }) => name)).toEqual(names);
});

test("a file in a Magpie step's prompt counts as read", async () => {
  const step = 'skills/menu/evals/step-1/fixtures';
  const root = folder({
    'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', '## Sort\n\nleek => soup'),
    'skills/menu/rules.md': 'Be brief.',
    'skills/menu/other.md': 'Be kind.',
    [`${step}/step-config.json`]: {
      skill_md: 'skills/menu/SKILL.md',
      step_heading: '## Sort',
      also_include: ['skills/menu/rules.md'],
    },
    [`${step}/case-1/report.md`]: 'leek',
    [`${step}/case-1/expected.json`]: { label: 'soup' },
  });
  expect((await coverage('menu', optionsFor(root))).parts).toMatchObject([
    { name: 'Sort', result: 'covered' },
    { name: 'other.md', result: 'uncovered', read: false },
    { name: 'rules.md', result: 'uncovered', read: true },
  ]);
});

test.each([
  ['wine', 'wine has no cases. `skill-evals init --skill wine` starts a file of them.'],
  ['skills/wine', 'wine has no cases. `skill-evals init --skill wine` starts a file of them.'],
  ['wien', 'No skill is called wien. Did you mean wine?'],
  ['menu', 'No case of menu can run. None has a check, a conversation or an expectation about triggering.'],
])('%s is refused in words that fit the command', async (name, message) => {
  const root = menu([{ id: 'bare', prompt: 'Cook.' }], { 'skills/wine/SKILL.md': skillFile('wine', 'Pours.') });
  for (const command of [coverage, improve])
    await expect(command(name, optionsFor(root))).rejects.toMatchObject({ message });
});

test.each([
  ['edited', 'Other.'],
  ['deleted', null],
])('a file that is %s meanwhile leaves parts unknown, and nothing wrong in the cache', async (_, text) => {
  const BREAD = 'skills/menu/notes/bread.md';
  const root = menu(CASES.slice(0, 2));
  const options = { ...optionsFor(root), jobs: 1 };
  const edit = ({ type, case: at }) => type === 'trial-started' && at === 1 && writeFiles(root, { [BREAD]: text });
  const during = await coverage('menu', { ...options, reporters: [edit] });
  expect(new Set(Object.values(resultsOf(during)))).toEqual(new Set(['unknown']));
  expect(during.notes).toEqual([{ code: 'files-changed', message: expect.stringContaining(BREAD) }]);
  writeFiles(root, { [BREAD]: 'BREAD' });
  expect(resultsOf(await coverage('menu', options))).toEqual(FOUND);
});

test('a heading next to a tag starts a section', () => {
  const text = '<rules>\n## A\n<example kind="x">\na\n</example>\n## B\nb\n</rules>\n---\n';
  expect(sectionsOf('SKILL.md', text).map(({ name }) => name)).toEqual(['(introduction)', 'A', 'B']);
});

test('an error that comes only without some parts is told', async () => {
  const checks = { soup: ({ transcript }) => ({ passed: transcript.answer.match(/SOUP/).length > 0 }) };
  const root = menu([{ id: 'soup', prompt: 'soup', assertions: [{ custom: 'soup' }] }]);
  const { parts, notes } = await coverage('menu', { ...optionsFor(root), checks });
  expect(parts[0].result).toBe('unknown');
  expect(notes).toEqual([{ code: 'not-graded', message: expect.stringMatching(/^soup .*without 5 parts.*null/) }]);
});

test.each([
  ['a rule right under the text', '## A\nSOUP\n---\n## B\n\nBREAD\n---\n', [1, 3], [4, 8]],
  ['a rule before a subsection', '## A\n\nSOUP\n---\n### B\nBREAD', [2, 4], [5, 6]],
  ['a rule under a sentence', '## A\nSay SOUP.\n---\nmore\n## B\nb', [1, 4], [5, 6]],
  ['a rule under several lines', '## A\nSay\nSOUP\n---\nmore\n## B\nb', [1, 5], [6, 7]],
  ['a line of tags', '## A\n<details><summary>SOUP</summary>\n## B\nb', [1, 2], [3, 4]],
])('%s neither hides a section nor starts one', (_, text, a, b) => {
  expect(sectionsOf('SKILL.md', text).map(({ name, lines }) => [name, lines])).toEqual([
    ['A', a],
    ['B', b],
  ]);
});

const wine = (body: string): Files => ({
  '.claude-plugin/plugin.json': { name: 'kit' },
  'skills/wine/SKILL.md': skillFile('wine', 'Handles wine lists.', body),
  'skills/wine/evals/evals.json': suite(says('pour', 'Nobody')),
});

test.each([
  ['names a file of it', 'read ../menu/notes/old.md', 'unknown', ['other-skills']],
  ['names one from the root', `read \${CLAUDE_PLUGIN_ROOT}/skills/menu/notes/old.md`, 'unknown', ['other-skills']],
  ['calls it', 'First use the menu skill.', 'uncovered', ['other-skills']],
  ['has nothing to do with it', 'Pour.', 'uncovered', []],
])('where a skill beside it %s', async (_, body, old, codes) => {
  const found = await coverage('menu', optionsFor(menu(CASES.slice(0, 1), wine(body))));
  expect(resultsOf(found)).toMatchObject({ Soup: 'soup', History: 'uncovered', 'notes/old.md': old });
  expect(found.notes.filter(({ message }) => message.includes('wine')).map(({ code }) => code)).toEqual(codes);
});

test('a file that is read through a link is covered', async () => {
  const root = menu([says('old', 'Nobody')], {
    'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', 'read latest.md'),
  });
  symlinkSync('notes/old.md', join(root, 'skills/menu/latest.md'));
  expect(resultsOf(await coverage('menu', optionsFor(root)))).toMatchObject({
    'latest.md': 'old',
    'notes/old.md': 'old',
    'notes/bread.md': 'uncovered',
  });
});

test.each([
  '<pre><code>\n## Not one\n</code></pre>',
  '<!-- Kept for later:\n## Not one\n<example>x</example> -->',
  '<!-- never closed',
  '<pre> keeps spaces.',
  '<?php echo 1;',
])('HTML hides no section below it: %j', (html) => {
  const text = `## A\n\n${html}\n\n## B\nb\n\n## C\n<!-- c -->\n<pre>c</pre>\n`;
  for (const each of [text, text.replaceAll('\n', '\r\n')])
    expect(sectionsOf('SKILL.md', each).map(({ name }) => name)).toEqual(['A', 'B', 'C']);
});
