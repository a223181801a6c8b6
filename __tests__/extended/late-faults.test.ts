// Faults that come after an agent has been paid for. The agent is in this process, and the judge is scripted.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { evaluate, SetupError } from '../../src/index.js';
import { mergeRecords } from '../../src/merge/merge-records.js';
import { isJudging, judge } from '../servers/judge.js';
import { call, type Script, say } from '../servers/model.js';
import { cleanEnv, run, scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { byId, skill, suite } from '../support/library.js';

const judged = (id: string) => ({ id, prompt: id, assertions: ['It is done', { file: 'out.txt' }] });
const REVOKED = { status: 401, message: 'invalid x-api-key' };
const REFUSAL = { body: { content: [], stop_reason: 'refusal', stop_details: null, usage: { input_tokens: 9 } } };

async function project(script: Script, ...cases: object[]) {
  const model = await scriptedModel(script);
  const root = folder(skill('pdf', suite(...cases)));
  const env = cleanEnv(model.env);
  const prompts: string[] = [];
  const agent = {
    name: 'writer',
    version: '1',
    open: async ({ workspace }) => ({
      async send({ prompt }) {
        if (prompt === 'unlicensed') {
          await sleep(500);
          throw SetupError.of('licence', 'The licence has run out.', 'Renew it.');
        }
        prompts.push(prompt);
        writeFileSync(join(workspace, 'out.txt'), prompt);
        return { steps: [], answer: 'Done.' };
      },
      close: async () => {},
    }),
  };
  async function evaluated(options = {}) {
    const output = folder();
    const settings = { root, agent, env, output, mode: 'behavior', sandbox: 'none', jobs: 1, ...options } as const;
    const thrown = await evaluate(settings).then(
      () => undefined,
      (error) => error,
    );
    const file = join(output, 'run.json');
    return { thrown, output, record: existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined };
  }
  return { model, root, prompts, evaluated };
}

/** Answers the first request, and refuses the key once that answer has had time to be kept. */
function revokedAfterOne(): Script {
  let asked = 0;
  return (request) => (asked++ ? { ...REVOKED, delayMs: 500 } : judge(request));
}

test('a key that is revoked mid-run rejects, and leaves the record, the reports, the journal and the cache', async () => {
  const { model, root, prompts, evaluated } = await project(revokedAfterOne(), judged('a'), judged('b'));
  const { thrown, record, output } = await evaluated();
  expect(thrown).toBeInstanceOf(SetupError);
  expect(record).toMatchObject({
    verdict: 'inconclusive',
    stopped: { cause: 'interrupted', fault: 'set-up', message: thrown.message },
    usage: { requests: 1 },
  });
  expect(Object.values(byId(record)).sort()).toEqual(['errored', 'passed']);
  for (const name of ['report.md', 'report.html']) {
    expect(readFileSync(join(output, name), 'utf8')).toContain('refused the key');
  }
  const line = JSON.parse(readFileSync(join(root, 'skills/pdf/evals/runs.jsonl'), 'utf8'));
  expect(line).toMatchObject({ cases: 1, passed: 1 });

  model.script = (request) => judge(request);
  expect((await evaluated()).record).toMatchObject({ verdict: 'pass', usage: { requests: 1 } });
  expect(prompts.sort()).toEqual(['a', 'b']);
});

test("an agent's own set-up error leaves a record only where something was paid for", async () => {
  const plain = (id: string) => ({ id, prompt: id, assertions: [{ contains: 'Done' }] });
  const { evaluated } = await project(() => REVOKED, plain('a'), plain('unlicensed'));
  const early = await evaluated({ only: 'unlicensed' });
  expect([early.thrown instanceof SetupError, early.record]).toEqual([true, undefined]);

  const late = await evaluated({ jobs: 2 });
  expect(late.thrown).toBeInstanceOf(SetupError);
  expect(late.record.stopped).toEqual({
    cause: 'interrupted',
    fault: 'set-up',
    message: 'The licence has run out. Renew it.',
  });
  expect(byId(late.record)).toEqual({ a: 'passed', unlicensed: 'errored' });
});

test('a shard that a set-up error stopped makes the merge inconclusive, and gives it its cause', async () => {
  const { model, evaluated } = await project((request) => judge(request), judged('a'), judged('b'));
  const { record: first } = await evaluated({ shard: '1/2' });
  model.script = () => REVOKED;
  const { record: second } = await evaluated({ shard: '2/2' });
  expect(first.verdict).toBe('pass');
  for (const stopped of [undefined, { cause: 'no-key', message: 'No key.' }]) {
    const merged = mergeRecords([{ ...first, stopped }, second]);
    expect(merged).toMatchObject({ verdict: 'inconclusive', stopped: { cause: 'interrupted', fault: 'set-up' } });
  }
});

test('the command line ends a late set-up error with status 2, and prints the record', async () => {
  const model = await scriptedModel(() => REVOKED);
  const root = folder(skill('pdf', suite({ id: 'a', prompt: 'Go', assertions: ['It is done'] })));
  const { status, stdout, stderr, record } = await run(
    root,
    ['--cli', 'cat', '--mode', 'behavior', '--json'],
    model.env,
  );
  expect([status, record.stopped.fault], stderr).toEqual([2, 'set-up']);
  expect(JSON.parse(stdout)).toEqual(record);
  expect(stderr).toMatch(/^error: .*refused the key/m);
});

test.each([
  ['refusal', REFUSAL, '`refusal`'],
  ['outage', { status: 500, headers: { 'x-should-retry': 'false' } }, 'HTTP 500'],
  ['unreadable reply', say('Looks fine to me.'), 'Looks fine'],
])("a judge's %s runs the agent once, and the next run only grades", async (_, reply, words) => {
  const { model, prompts, evaluated } = await project(() => reply, judged('a'));
  for (const _run of [1, 2]) {
    const { record } = await evaluated();
    expect(record.verdict).toBe('inconclusive');
    expect(record.cases[0].trials).toMatchObject([
      { outcome: 'errored', error: { kind: 'judge', message: expect.stringContaining(words) } },
    ]);
  }
  model.script = (request) => judge(request, (_, { evidence }) => evidence.includes('out.txt'));
  expect((await evaluated()).record.verdict).toBe('pass');
  expect(prompts).toEqual(['a']);
});

test("a check that breaks by itself is not the judge's fault, and is tried again", async () => {
  const { prompts, evaluated } = await project(() => REVOKED, { id: 'a', prompt: 'a', assertions: [{ custom: 'x' }] });
  const { record } = await evaluated({ checks: { x: () => JSON.parse('{') } });
  expect(record.cases[0].trials.map(({ error }) => error.kind)).toEqual(['crash', 'crash', 'crash']);
  expect(prompts).toHaveLength(3);
});

const SIMULATED = { id: 'a', persona: 'A clerk', goal: 'A form', success: 'It is done' };

test("a simulated user's refusal is an error that does not run the agent again", async () => {
  const script: Script = ({ prompt }) => (prompt === 'Done.' ? REFUSAL : say('Go'));
  const { prompts, evaluated } = await project(script, SIMULATED);
  expect((await evaluated()).record.cases[0].trials).toMatchObject([
    { outcome: 'errored', error: { kind: 'judge', message: expect.stringMatching(/simulated user.*`refusal`/) } },
  ]);
  expect(prompts).toEqual(['Go']);
});

test("a slow judge in a conversation is not the agent's time-out", async () => {
  const script: Script = (request) => {
    if (isJudging(request)) return { ...judge(request), delayMs: 1_300 };
    return request.prompt === 'Done.' ? call('end_call', { success: true, reason: '' }) : say('Go');
  };
  const { prompts, evaluated } = await project(script, SIMULATED);
  expect((await evaluated({ timeout: 1 })).record.verdict).toBe('pass');
  expect(prompts).toEqual(['Go']);
});
