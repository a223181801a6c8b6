// Vally's own graders and ours, on generated stimuli and trials. Both judges are scripted.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { type Action, bothGraders, installVally, ourCases } from '../../support/vally.js';

let vally: Awaited<ReturnType<typeof installVally>>;
beforeAll(async () => {
  vally = await installVally();
});

const SEED = 20;
const one = fc.constantFrom;
const some = <T>(item: fc.Arbitrary<T>, maxLength = 2) => fc.array(item, { minLength: 1, maxLength });
const maybe = (required: object, optional: object) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) as never[], noNullPrototype: true });

const word = one('Deploy', 'deploy', 'ready', 'Straße', 'a.b', '42');
const prose = some(fc.tuple(word, one(' ', '\n', '. ')), 4).map((parts) => `So ${parts.flat().join('')}and completed`);
const pattern = one(
  'deploy',
  '(?i)DEPLOY',
  '^ready',
  '(?m)^ready$',
  '(?s)So.*42',
  'a.b',
  '\\d+',
  'ready|42',
  '(?im)^deploy',
);
const path = one('a.txt', 'src/b.ts', 'src/deep/c.ts', '.config/d.json');
const glob = one('a.txt', '*.txt', '*.ts', '**/*.ts', 'src/*', '**/*.{json,txt}', 'b.ts', '**/d.json', 'none/**');
const content = fc.oneof(
  prose,
  prose.map((text) => text.replaceAll('\n', '\r\n')),
);
const skill = one('pdf', 'other');

const call = fc.oneof(
  fc.record({ tool: one('bash'), args: fc.record({ command: one('npm test', 'git push', 'azd up') }), result: prose }),
  fc.record({ tool: one('view', 'edit', 'create'), args: fc.record({ path }), result: prose }),
  fc.record({ tool: one('skill'), args: fc.record({ skill }), result: one('') }),
  fc.record({ tool: one('tracker-find', 'tracker-close'), args: fc.record({ state: word }), result: prose }),
);
const turn = fc.tuple(fc.array(fc.oneof(call, call, fc.record({ say: prose })), { maxLength: 5 }), prose);
const happening = fc.record({
  actions: fc
    .tuple(turn, turn)
    .map((turns) => turns.flatMap(([steps, say]): Action[] => [{ user: 'Go' }, ...steps, { say }])),
  seeded: fc.dictionary(path, content),
  made: fc.dictionary(path, fc.option(content)),
  tokens: fc.integer({ min: 1, max: 3000 }),
  seconds: fc.integer({ min: 1, max: 100 }),
  score: fc.integer({ min: 1, max: 5 }),
});

const name = one(
  'bash',
  '^(bash|powershell)$',
  'view',
  'edit|create',
  'tracker-find',
  'close',
  '^skill$',
  'shell',
  'read',
);
const entries = [
  name,
  maybe({ name: one('bash') }, { command: one('npm', '^git', '(?i)AZD') }),
  maybe({ name: one('^(view|edit|create)$') }, { path: one('\\.ts$', 'a\\.txt') }),
  maybe(
    { name },
    { args: one({ state: 'ready' }, { skill: 'pdf' }), pattern: one('"command":"npm', '"path":"src', 'pdf') },
  ),
];
const entry = fc.oneof(...entries);
const ended = maybe({ name }, { result: pattern });
const negate = { negate: fc.boolean() };
const graderOf = (types: string[], config: fc.Arbitrary<object>, isOfTurn = false) =>
  maybe({ type: one(...types), config }, isOfTurn ? { turn: one(0, 1) } : {});
const both = (type: string) => [type, type.replace('-', '-not-')];
const script = (source: string) => ({ program: 'node', args: ['-e', source] });
const TRIAL = 'JSON.parse(fs.readFileSync(process.env.EVALUATE_GRADER_INPUT)).trajectory';

const GRADERS = {
  text: graderOf(
    [...both('output-contains'), ...both('transcript-contains')],
    maybe({ substring: word }, { ...negate, case_sensitive: fc.boolean() }),
    true,
  ),
  patterns: graderOf([...both('output-matches'), ...both('transcript-matches')], maybe({ pattern }, negate), true),
  files: fc.oneof(
    graderOf(both('file-exists'), maybe({ path: glob }, negate)),
    graderOf(both('file-matches'), maybe({ path: glob, pattern }, negate)),
    graderOf(both('file-contains'), maybe({ path: glob, value: word }, negate)),
  ),
  diffs: fc.oneof(
    graderOf(['diff-empty'], one({})),
    graderOf(
      both('diff-contains'),
      fc.oneof(
        maybe({ value: word }, {}),
        maybe(
          {
            pattern: one(
              '(?m)^\\+.*ready',
              '(?m)^-So',
              'b/src/b\\.ts',
              'diff --git a/a.txt b/a.txt',
              'new file',
              'deleted file',
            ),
          },
          {},
        ),
      ),
    ),
  ),
  skills: graderOf(
    ['skill-invocation'],
    one({ required: ['pdf', 'other'] }, { required: ['pdf'], disallowed: ['other'] }, { disallowed: ['other'] }),
    true,
  ),
  calls: graderOf(
    ['tool-calls'],
    fc.oneof(
      maybe(
        { required: some(fc.oneof(entry, ended, maybe({ name }, { min_count: one(1, 2), final: fc.boolean() }))) },
        { disallowed: some(entry, 1) },
      ),
      maybe({ disallowed: some(fc.oneof(entry, ended)) }, {}),
      maybe({ sequence: some(entry, 3) }, {}),
    ),
    true,
  ),
  limits: fc.oneof(
    graderOf(['token-budget'], one({ max: 1000 }, { max: 2000 })),
    graderOf(['wall-time'], one({ max: '30s' }, { max: '1m' })),
    graderOf(['turn-count'], one({ max: 4 }, { max: 8 })),
    graderOf(['tool-call-count'], maybe({ max: one(0, 1, 3) }, { tools: some(name) })),
    graderOf(['completed', 'exit-success'], one({})),
  ),
  commands: fc.oneof(
    graderOf(
      ['run-command'],
      maybe(
        { command: one('cat a.txt', 'test -f src/b.ts', 'echo "$NOTE"; ls src') },
        {
          expected_exit_code: one(0, 1),
          env: one({ NOTE: "it's ready" }),
          stdout_contains: word,
          stdout_not_matches: one('deploy', '\\d'),
        },
      ),
    ),
    graderOf(
      ['program'],
      one(
        script(`process.exit(${TRIAL}.output.includes('ready') ? 0 : 1)`),
        script(
          `const n = ${TRIAL}.events.filter((e) => e.data.toolName === 'bash').length; console.log(JSON.stringify({ name: 'n', kind: 'code', evidence: '', passed: n > 0, score: n ? 0.75 : 0.25 }))`,
        ),
        { program: 'test -f "$EVALUATE_WORKSPACE/a.txt"', shell: true },
      ),
    ),
  ),
  judge: graderOf(['prompt'], maybe({}, { threshold: one(0.25, 0.6, 1) })),
};

const stimulusOf = (graders: object[]) => ({ turns: ['Go', 'Go'], rubric: ['It is right.'], graders });

async function compare(graders: fc.Arbitrary<object[]>, [stimuli, trials]: number[], scoring?: object) {
  const written = fc.sample(graders.map(stimulusOf), { seed: SEED, numRuns: stimuli });
  const cases = await ourCases(written, scoring);
  const outcomes: string[] = [];
  for (const each of fc.sample(happening, { seed: SEED, numRuns: trials })) {
    const gradeBoth = await bothGraders(vally, each);
    for (const [index, stimulus] of written.entries()) {
      const { ours, theirs, why } = await gradeBoth(stimulus, cases[index], scoring);
      expect(ours.outcome, why).toBe(theirs.outcome);
      expect(ours.score ?? 0, why).toBeCloseTo(theirs.score ?? 0, 3);
      outcomes.push(ours.outcome);
    }
  }
  // Two graders that both always pass, or both break, would agree too.
  const share = (outcome: string) => outcomes.filter((each) => each === outcome).length / outcomes.length;
  expect(Math.min(share('passed'), share('failed'))).toBeGreaterThan(0.1);
  expect(share('errored')).toBe(0);
}

test.each(Object.keys(GRADERS))('the graders of %s agree', { timeout: 300_000 }, async (kind) => {
  await compare(some(GRADERS[kind], 1), kind === 'commands' || kind === 'judge' ? [20, 10] : [100, 20]);
});

test.each([
  { threshold: 0.6 },
  {
    threshold: 0.8,
    weights: { 'output-contains': 2, 'file-matches': 0.5, 'tool-calls': 1.5, 'wall-time': 1, prompt: 3 },
  },
])('the scores agree under %j', { timeout: 300_000 }, async (scoring) => {
  await compare(some(fc.oneof(...Object.values(GRADERS)), 6), [40, 10], scoring);
});
