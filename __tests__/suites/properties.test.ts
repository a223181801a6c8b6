import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lintProject } from '../../src/lint/lint.js';
import { settingsSchema } from '../../src/options/schema.js';
import { loadProject } from '../../src/suites/project.js';
import { type Files, folder, skillFile, writeFiles } from '../support/folders.js';

const STEP = 'evals/pdf/step/fixtures';
const check = { text: 'S', type: 'regex', pattern: 'a', file: 'a', json: { a: 1 }, tool: 't', args: {}, not: false };
const files = ['SKILL.md', { path: 'a', content: 'b' }];

/** A good file of every reader. */
const SAMPLES: Record<string, object> = {
  'pdf/evals/evals.json': {
    skill_name: 'pdf',
    purpose: 'regression',
    workspace: 'evals',
    evals: [
      { id: 1, prompt: 'P', should_trigger: true, files, tags: ['t'], trials: 2, assertions: ['S', check] },
      { turns: ['Hi', { user: 'U', expect: [{ text_contains: 'x' }] }] },
    ],
  },
  'pdf/evals/varied.json': {
    common_assertions: ['It is done'],
    negative: ['N'],
    tests: [
      {
        user_prompt: 'P',
        context: { a: 1 },
        fixture: { path: 'evals' },
        expected: { contains: ['a'] },
        follow_up: 'F',
      },
      { messages: [{ role: 'user', content: 'U' }], checks: [{ type: 'contains_any', values: ['a'] }], timeout_ms: 9 },
    ],
  },
  'pdf/evals/one/criteria.json': { context: 'C', checklist: [{ name: 'n', description: 'D' }] },
  'pdf/evals/one/scenario.json': { include: ['task.md'] },
  'pdf/evals/amd.json': {
    evaluations: [{ id: 'a', prompt: 'P', skill_should_trigger: true, files_exist: ['a'], workspace: 'evals' }],
  },
  'pdf/evals/nvidia.json': { skill: 'pdf', cases: [{ question: 'Q', expected_skill: 'pdf', expected_script: 's' }] },
  'pdf/evals/hosted.json': { skills: ['pdf'], platforms: ['cpu'], expects: [{ query: 'Q', checks: ['S'] }] },
  'pdf/evals/cases.json': [{ id: 'A', input: 'I', rubric: ['S'], state_prefix: 'S' }],
  'pdf/evals/triggers.json': { should_trigger: ['A'], should_not_trigger: ['B'] },
  'pdf/evals/queries.yaml': [{ query: 'Q', should_trigger: true }],
  'scenarios/a.yaml': { name: 'a', turns: [{ user: 'U', expect: [{ event: 'response', text_contains: 'x' }] }] },
  'outputs/eval-a.yaml': {
    target: { type: 'http', url: 'http://127.0.0.1:1' },
    metrics: [{ name: 'm', type: 'score', pass_bar: '>=4' }],
    test_cases: [{ id: 'a', input: 'I', severity: 'P0', metrics: ['m'] }],
  },
  [`${STEP}/step-config.json`]: { skill_md: 'pdf/SKILL.md', step_heading: '## A', also_include: ['pdf/SKILL.md'] },
  [`${STEP}/assertions.json`]: { has_a: { type: 'regex', field: 'a', pattern: 'a', flags: 'i' } },
  [`${STEP}/corpus.json`]: [{ number: 1, title: 'T', body: 'B' }],
  [`${STEP}/case/expected.json`]: { has_a: true },
  '.claude-plugin/marketplace.json': { plugins: [{ name: 'p', source: './', skills: ['./pdf'] }] },
};
const TEXTS: Record<string, string> = {
  ...Object.fromEntries(Object.entries(SAMPLES).map(([path, value]) => [path, JSON.stringify(value, null, 1)])),
  'pdf/SKILL.md': skillFile('pdf', 'Forms.', '## A\n\n[a](evals/evals.json)'),
  'pdf/evals/evals.yaml': 'evals:\n  - &a\n    prompt: A: b\n    assertions:\n      - S\n  - <<: *a\n    id: 2\n',
  'pdf/evals/one/task.md': 'T',
  'pdf/evals/prompts.csv': 'id,should_trigger,prompt\na,true,"A, b"\n',
  [`${STEP}/case/report.md`]: 'R',
};

async function loadAndLint(root: string, changes: Files) {
  writeFiles(root, changes);
  const settings = settingsSchema.parse({ root, paths: ['outputs'], minimums: { positive: 1 } });
  const project = await loadProject(root, settings, { committed: true });
  const problems = lintProject(project, settings);
  for (const { cases } of project.suites) expect(new Set(cases.map(({ id }) => id)).size).toBe(cases.length);
  for (const broken of project.broken) expect(broken.problems).not.toEqual([]);
  return { project, problems };
}

const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    null,
    '',
    '.',
    '..',
    '\0',
    '__proto__',
    'constructor',
    '(',
    [],
    [null],
    [[]],
    {},
    { toString: 1 },
    'x'.repeat(300),
  ),
);

function pointersIn(value: unknown): string[][] {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [[], ...children.flatMap(([key, child]) => pointersIn(child).map((rest) => [key, ...rest]))];
}

function replaced(value: unknown, [key, ...rest]: string[], by: unknown): unknown {
  if (key === undefined) return by;
  return Object.assign(structuredClone(value) as object, {
    [key]: replaced(Reflect.get(value as object, key), rest, by),
  });
}

function holdsFor(changes: fc.Arbitrary<Files>) {
  const root = folder(TEXTS);
  return fc.assert(
    fc.asyncProperty(changes, async (each) => void (await loadAndLint(root, each))),
    { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 50), endOnFailure: true },
  );
}

it('starts from samples that all load', async () => {
  const { project, problems } = await loadAndLint(folder(TEXTS), {});
  expect(problems.filter(({ level }) => level === 'error')).toEqual([]);
  expect(project.suites).toHaveLength(14);
});

it('never throws, whatever value stands anywhere in a file', () => {
  const changes = Object.entries(SAMPLES).map(([path, sample]) => [
    path,
    fc.tuple(fc.constantFrom(...pointersIn(sample)), odd).map(([at, by]) => JSON.stringify(replaced(sample, at, by))),
  ]);
  return holdsFor(fc.record(Object.fromEntries(changes)));
});

it('never throws, whatever is typed into a file or cut from it', () => {
  const typed = fc.oneof(fc.string({ unit: 'binary', maxLength: 4 }), fc.constantFrom(...'"\':,[]{}\n\t*&!#%\\-?|'));
  const changes = Object.entries(TEXTS).map(([path, text]) => [
    path,
    fc
      .tuple(fc.nat(text.length), fc.nat(8), typed)
      .map(([at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut)),
  ]);
  return holdsFor(fc.record(Object.fromEntries(changes)));
});

it('never throws on arbitrary bytes', () =>
  holdsFor(
    fc.record(Object.fromEntries([...Object.keys(TEXTS), '.gitignore'].map((path) => [path, fc.uint8Array()]))),
  ));
