// One suite of each dialect through the built CLI and the real agent, against a scripted model.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { isJudging, judge } from '../../servers/judge.js';
import { call, fire, type ModelReply, type ModelRequest, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { type Files, folder, repository, skillFile } from '../../support/folders.js';
import { PROJECT } from '../../support/paths.js';

const SKILL = {
  'skills/pdf/SKILL.md': skillFile('pdf', 'Fills in forms.', '## Classify\n\nSECTION\n\n## Other\n\nELSEWHERE'),
};
const MAGPIE = 'evals/pdf/step-1/fixtures';
const shell = (command: string) => call('Bash', { command });
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

/** The judge passes a sentence only if the agent's work holds the word GOOD. */
const verdictOn = (request: ModelRequest) => judge(request, (_, { evidence }) => evidence.includes('GOOD'));

interface Example {
  dialect: string;
  files: Files;
  /** A good agent, which can answer well only if the suite was staged as its dialect says. */
  good(request: ModelRequest): ModelReply;
  /** The outcomes with an agent that does nothing. A good one passes them all. */
  idle: string[];
}

const EXAMPLES: Example[] = [
  {
    dialect: 'standard',
    files: {
      'skills/pdf/evals/files/in.txt': 'GOOD',
      'skills/pdf/evals/evals.yaml': `evals:
  - prompt: Copy it
    files: [evals/files/in.txt]
    assertions:
      - It is copied
      - {file: out.txt, contains: GOOD}
      - {file: debug.log, not: true}
      - {matches: (?i)DONE}
      - {json: {done: true}}
      - {tool: shell, args: {command: cp}}
      - {command: test -s out.txt}
      - {max_tokens: 1000000}
`,
    },
    good: ({ step }) => (step === 0 ? shell('cp evals/files/in.txt out.txt') : say('{"done": true}')),
    idle: ['behavior failed'],
  },
  {
    dialect: 'nvidia',
    files: {
      'skills/pdf/evals/evals.json': { question: 'Fill it', expected_skill: 'pdf', ground_truth: 'It is filled' },
    },
    good: ({ step }) => (step === 0 ? fire('pdf') : say('GOOD')),
    idle: ['behavior failed', 'routing failed'],
  },
  {
    dialect: 'triggers',
    files: { 'skills/pdf/evals/triggers.csv': 'prompt;should_trigger\nFill it;yes\nSing;no\n' },
    good: ({ prompt }) => (prompt.includes('Fill') ? fire('pdf') : say('La')),
    idle: ['routing failed', 'routing passed'],
  },
  {
    dialect: 'amd',
    files: {
      'skills/pdf/evals/app/in.txt': 'x',
      'skills/pdf/evals/evals.json': {
        evaluations: [
          {
            id: 'a',
            prompt: 'Fill it',
            skill_should_trigger: true,
            workspace: 'evals/app',
            files_exist: ['out.txt'],
            logs_contain: ['good'],
          },
        ],
      },
    },
    good: ({ step }) => [fire('pdf'), shell('cp in.txt out.txt')][step] ?? say('GOOD'),
    idle: ['behavior failed', 'routing failed'],
  },
  {
    dialect: 'standard',
    files: {
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [name, 'project '])),
      'dist/built': 'x',
      'evals/pdf/setup/b': 'base ',
      'evals/pdf/setup/c': 'base ',
      'evals/pdf/A1/setup/c': 'case ',
      'evals/pdf/files/d': 'fixture',
      'evals/pdf/evals.json': {
        evals: [{ id: 'A1', prompt: 'Look', files: ['evals/pdf/files/d'], expectations: ['It looked'] }],
      },
    },
    good: ({ step, results }) =>
      step === 0
        ? shell('test ! -e dist && test ! -e evals/pdf/evals.json && cat a b c evals/pdf/files/d')
        : say(results[0].includes('project base case fixture') ? 'GOOD' : 'Badly staged'),
    idle: ['behavior failed'],
  },
  {
    dialect: 'bmad',
    files: { 'evals/pdf/cases.json': [{ id: 'a', input: 'Go on', state_prefix: 'So far.', rubric: ['It goes on'] }] },
    good: ({ prompt }) => say(prompt.includes('So far.\n\nGo on') ? 'GOOD' : 'Lost'),
    idle: ['behavior failed'],
  },
  {
    dialect: 'magpie',
    files: {
      [`${MAGPIE}/step-config.json`]: { skill_md: 'skills/pdf/SKILL.md', step_heading: '## Classify' },
      [`${MAGPIE}/assertions.json`]: { has_note: { type: 'non_empty', field: 'note' } },
      [`${MAGPIE}/case-1/report.md`]: 'It broke',
      [`${MAGPIE}/case-1/expected.json`]: { label: 'bug', reason: 'It broke', has_note: true },
    },
    good: ({ raw }) =>
      say(
        raw.includes('SECTION') && !raw.includes('ELSEWHERE')
          ? '{"label": "Bug", "reason": "GOOD", "note": "n"}'
          : '{}',
      ),
    idle: ['behavior failed'],
  },
];

it.each(EXAMPLES)(
  'passes a good agent and fails an idle one on $dialect suite %#',
  async ({ dialect, files, good, idle }) => {
    const root = repository({ ...SKILL, ...files });
    const model = await scriptedModel(good);
    const runWith = async (agent: Example['good']) => {
      model.script = (request) => (isJudging(request) ? verdictOn(request) : agent(request));
      const { status, record, stdout, stderr } = await run(root, [], model.env);
      expect(record, stdout + stderr).toMatchObject({ suites: [{ dialect }] });
      const cases: { mode: string; outcome: string; implied: boolean }[] = record.cases;
      const outcomes = cases.filter(({ implied }) => !implied).map(({ mode, outcome }) => `${mode} ${outcome}`);
      return { status, outcomes: outcomes.sort(), record, stdout };
    };

    const passing = await runWith(good);
    expect(passing, passing.stdout).toMatchObject({
      status: 0,
      outcomes: idle.map((each) => each.replace('failed', 'passed')),
    });
    const failing = await runWith(() => say('{}'));
    expect(failing, failing.stdout).toMatchObject({ status: 1, outcomes: idle });

    const schemas = new Ajv({ strict: false });
    schemas.validate(readJson(join(PROJECT, 'schemas/run.schema.json')), failing.record);
    expect(schemas.errors).toBeNull();
  },
);

it("runs Magpie's steps by tag, exactly or not, with manual cases ungraded and one journal above them", async () => {
  const step = (name: string, expected: object, tags: string[]) => ({
    [`evals/pdf/${name}/fixtures/system-prompt.md`]: 'Classify.',
    [`evals/pdf/${name}/fixtures/case-1/report.md`]: 'It broke',
    [`evals/pdf/${name}/fixtures/case-1/expected.json`]: expected,
    [`evals/pdf/${name}/fixtures/case-1/case-meta.json`]: { tags },
  });
  const root = repository({
    ...SKILL,
    ...step('a', { label: 'bug' }, ['smoke']),
    ...step('b', { has_title: true }, []),
  });
  const model = await scriptedModel(() => say('{"label": "BUG"}'));
  const outcomes = async (...args: string[]) =>
    (await run(root, args, model.env)).record.cases.map(
      ({ id, outcome }: Record<string, string>) => `${id} ${outcome}`,
    );

  expect(await outcomes()).toEqual(['a/case-1 passed', 'b/case-1 ungraded']);
  const lines = readFileSync(join(root, 'evals/pdf/runs.jsonl'), 'utf8').trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { passed: 1, manual: 0 },
    { passed: 0, manual: 1 },
  ]);
  expect(await outcomes('--tag', 'smoke', '--exact')).toEqual(['a/case-1 failed']);
});

it('runs a file from outside the repository against one skill, with its fixture', async () => {
  const evals = [{ id: 'a', prompt: 'Read it', files: ['in.txt'], assertions: [{ contains: 'GOOD' }] }];
  const outside = folder({ 'try.json': { evals }, 'in.txt': 'GOOD' });
  const root = repository({ ...SKILL, 'skills/csv/SKILL.md': skillFile('csv', 'Reads tables.') });
  const model = await scriptedModel(({ step, results }) => (step === 0 ? shell('cat in.txt') : say(results[0])));
  const { record } = await run(
    root,
    ['skills/csv', '--evals', join(outside, 'try.json'), '--mode', 'behavior'],
    model.env,
  );
  expect(record.cases).toMatchObject([{ skill: 'csv', id: 'a', outcome: 'passed' }]);
});
