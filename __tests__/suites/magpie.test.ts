import { expect, it } from 'vitest';
import { readSection } from '../../src/suites/section.js';
import { type Files, folder, skillFile } from '../support/folders.js';
import { load } from './load.js';

const STEP = 'tools/evals/triage/step-1/fixtures';
const SECTION = '## Classify\n\nPick one.\n\n````md\n```\n## Not a heading\n````\n\n### Detail\n\nMore.';
const skill = (section: string) => ({
  'skills/triage/SKILL.md': skillFile('triage', 'Triages.', `# T\n\n${section}\n\n## Next\n\nNo.`),
});

async function loadStep(files: Files = {}, step = STEP) {
  const inStep: Files = {
    'step-config.json': { skill_md: 'skills/triage/SKILL.md', step_heading: '## Classify' },
    'case-1/report.md': 'It {broke} $&',
    'case-1/expected.json': { label: 'bug' },
    ...files,
  };
  const entries = Object.entries(inStep).map(([name, content]) => [`${step}/${name}`, content]);
  const project = await load({ ...skill(SECTION), ...Object.fromEntries(entries) });
  return { ...project, first: project.suites[0]?.cases[0] };
}

it("reads a step as a suite whose journal lies above the skill's steps", async () => {
  const { suites, problems } = await loadStep({
    'case-1/case-meta.json': { tags: ['smoke'] },
    'grading-schema.json': { prose_fields: ['why'] },
  });
  expect(problems).toEqual([]);
  expect(suites).toMatchObject([
    {
      path: STEP,
      dialect: 'magpie',
      skill: { name: 'triage' },
      journal: 'tools/evals/triage/runs.jsonl',
      owns: [STEP],
      cases: [
        {
          id: 'step-1/case-1',
          tags: ['smoke'],
          checks: [{ kind: 'answer', expected: { label: 'bug' }, proseFields: ['why'] }],
        },
      ],
    },
  ]);
});

it("takes the system prompt from each tree's own section, past fenced headings", async () => {
  const { root, first } = await loadStep({ 'output-spec.md': 'Reply in JSON.', 'case-1/trusted-context.md': 'Fact.' });
  const { section, suffix } = first.system as { section: { file: string; heading: string }; suffix: string };
  const read = (tree: string) => readSection(tree, section.file, section.heading);
  expect(suffix).toBe('Reply in JSON.\n\n## Trusted repository context\n\nFact.');
  expect(read(root)).toBe(SECTION);
  expect(read(folder(skill('## Classify\nOld.')))).toBe('## Classify\nOld.');
  expect(() => read(folder(skill('## Renamed')))).toThrow('has no heading "## Classify"');
});

it('uses system-prompt.md where there is no step-config.json', async () => {
  const { first } = await loadStep({ 'step-config.json': null, 'system-prompt.md': 'Be brief.' });
  expect(first.system).toEqual({ text: 'Be brief.' });
});

it('finds the skill through step-config.json where no folder is named after it', async () => {
  expect((await loadStep({}, 'evals/other/step-1/fixtures')).suites).toMatchObject([{ skill: { name: 'triage' } }]);
});

it("fills the template once, with the case's corpus before the step's", async () => {
  const { first } = await loadStep({
    'user-prompt-template.md': '{{"a": 1}} {report}\n{corpus}\n{roster}',
    'corpus.json': [{ number: 9, title: 'Unused', body: '' }],
    'case-1/corpus.json': [
      { number: 1, title: 'One', body: 'B1' },
      { number: 2, title: "It's two", body: 'B2' },
    ],
    'reporter-roster.json': { 1: 'a@example.invalid' },
  });
  expect(first.prompt).toBe(
    `{"a": 1} It {broke} $&\n#1 | 'One'\nBody: B1\n\n#2 | "It's two"\nBody: B2\n\n#1: a@example.invalid`,
  );
  expect((await loadStep()).first.prompt).toBe('It {broke} $&\n\nReturn JSON only.\n');
});

it('reads every predicate, and marks a key that has none', async () => {
  const assertions = {
    has_a: { type: 'regex', field: 'x.y', pattern: 'a.b', flags: 'is', negate: true },
    has_b: { type: 'contains', field: 'x', substring: 's', flags: 'i' },
    has_c: { type: 'contains_all', field: 'x', substrings: ['s', 't'] },
    has_d: { type: 'empty', field: 'x' },
    has_e: { type: 'non_empty', field: 'x' },
    has_f: { type: 'field_true', field: 'x' },
    has_g: { type: 'max_length', field: 'x', max: 0 },
    mention_h: { type: 'judge', rubric: 'R' },
  };
  const expected = Object.fromEntries([...Object.keys(assertions), 'has_none'].map((key) => [key, true]));
  const { first } = await loadStep({ 'assertions.json': assertions, 'case-1/expected.json': expected });
  expect(first.checks[0]).toMatchObject({
    predicates: {
      has_a: { test: 'matches', field: 'x.y', negate: true, all: [{ pattern: 'a.b', flags: 'is' }] },
      has_b: { all: [{ contains: 's', ignoreCase: true }] },
      has_c: { all: [{ contains: 's', ignoreCase: false }, { contains: 't' }] },
      has_d: { test: 'empty' },
      has_e: { test: 'non-empty' },
      has_f: { test: 'true' },
      has_g: { test: 'max-length', max: 0 },
      mention_h: { test: 'judged', rubric: 'R' },
      has_none: null,
    },
  });
});

it('leaves a structural case with no assertions.json to a person', async () => {
  expect((await loadStep({ 'case-1/expected.json': { has_title: true } })).first.checks).toMatchObject([
    { kind: 'manual' },
  ]);
});

it.each([
  [{ 'case-1/expected.json': null }, 'expected.json is missing'],
  [{ 'case-1/expected.json': { has_a: true }, 'assertions.json': { has_a: { type: 'novel' } } }, '"novel"'],
])('lets %j cost only its case', async (files, fault) => {
  expect((await loadStep(files)).first.fault).toContain(fault);
});

it.each([
  [{ 'step-config.json': { skill_md: 'skills/triage/SKILL.md', step_heading: '## Gone' } }, 'missing-section'],
  [{ 'step-config.json': { skill_md: '../SKILL.md', step_heading: '## A' } }, 'outside-repository'],
  [{ 'step-config.json': null }, 'missing-file'],
  [{ 'case-1/expected.json': '{"a" 1}' }, 'syntax'],
  [{ 'assertions.json': { has_a: { type: 'regex' } } }, 'missing-key'],
])('does not load a step with %j', async (files, code) => {
  const { broken } = await loadStep(files);
  expect(broken).toMatchObject([{ path: STEP, skill: { name: 'triage' }, problems: [{ level: 'error', code }] }]);
});
