// The whole product on a real model, with this repository's own skills. `npm run test:real` sets up what it needs.
// A small model gets much wrong, so these tests hold what we record to what its server sent, and not to right answers.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { actRunner, exampleWorkflow } from '../support/act.js';
import { cli, run } from '../support/cli.js';
import { engineEnv, IMAGE } from '../support/containers.js';
import { type Files, folder, git } from '../support/folders.js';
import { byId } from '../support/library.js';
import { countedTokens, MODEL, NO_MODEL, reportedTokens, startLlama, startRecorder } from '../support/llama.js';
import { PROJECT } from '../support/paths.js';
import { hostedRepository } from '../support/runner.js';

vi.setConfig({ testTimeout: 90 * 60_000 });

const FOLDER = 'skills/review-eval-failures';
const SKILL = `${FOLDER}/SKILL.md`;
/** Few, since two cores take minutes over a trial. */
const CASES = ['explains-a-red-check', 'not-a-build-failure'];
const OURS: Record<string, string> = Object.fromEntries(
  git(PROJECT, 'ls-files', 'skills')
    .split('\n')
    .map((path) => [path, readFileSync(join(PROJECT, path), 'utf8')]),
);
const only = (ids: string[]) => ids.flatMap((id) => ['--only', id]);
const show = (title: string, value: unknown) => console.log(`${title}: ${JSON.stringify(value)}`);

let server: { url: string; stop?(): void };
beforeAll(async () => {
  // A server that is already running keeps the agent's prompt in its cache from one run to the next.
  const url = process.env.MODEL_SERVER_URL;
  if (!NO_MODEL) server = url ? { url } : await startLlama(32768);
});
afterAll(() => server?.stop?.());
beforeEach(({ skip }) => skip(NO_MODEL !== undefined, NO_MODEL));

async function recording() {
  const recorder = await startRecorder(server.url);
  onTestFinished(recorder.stop);
  return recorder;
}

/** The skills that the server's streamed replies asked for, in conversations with this prompt. */
function skillsCalled(exchanges, prompt: string): string[] {
  return exchanges
    .filter(({ body }) => JSON.stringify(body.messages).includes(prompt))
    .flatMap(({ reply }) => {
      const input = [...reply.matchAll(/"partial_json":("(?:[^"\\]|\\.)*")/g)].map(([, part]) => JSON.parse(part));
      return [...input.join('').matchAll(/"skill":\s*"\/?([^"]*)"/g)].map(([, name]) => name);
    });
}

function expectFiringsAsSent({ cases }, exchanges) {
  for (const { prompt, trials } of cases) {
    expect(trials.filter(({ error }) => error)).toEqual([]);
    const named = trials.some(({ routing }) => routing.fired || routing.unknown);
    expect(Boolean(named), prompt).toBe(skillsCalled(exchanges, prompt).length > 0);
  }
}

/** Runs the Action under act, with Claude Code in Podman, on a pull request with this change. */
async function pullRequest(change: Files, cases = CASES) {
  const { url, exchanges } = await recording();
  const hosted = await hostedRepository(OURS);
  const act = await actRunner(hosted);
  const { status, record, comments, log } = await act(hosted.pullRequest(change), {
    workflow: exampleWorkflow('single-job.yml'),
    inputs: { sandbox: 'docker', 'sandbox-image': IMAGE ?? '', mode: 'routing', only: cases.join('\n') },
    env: { ...engineEnv(), ANTHROPIC_BASE_URL: url },
  });
  expect(record, log).toMatchObject({ sandbox: 'docker', columns: [{ model: MODEL }], usage: { costUsd: 0 } });
  console.log(comments[0]);
  expect(comments).toEqual([expect.stringContaining(MODEL)]);
  expectFiringsAsSent(record, exchanges);
  return { status, verdict: record?.verdict, exchanges };
}

const describedAs = (text: string) => OURS[SKILL].replace(/(?<=^description: ).*/m, text);
const UNRELATED = 'Convert a recipe from cups to grams.';

test('the Action passes a harmless pull request', async () => {
  const ended = await pullRequest({ [SKILL]: OURS[SKILL].replace('Diagnose', 'Find out') });
  expect(ended).toMatchObject({ status: 0, verdict: 'pass' });
});

// This model goes by a skill's name, and so may call it whatever its description says.
test('the Action passes a broken description only if the model was shown it and called the skill all the same', async () => {
  const { verdict, exchanges } = await pullRequest({ [SKILL]: describedAs(UNRELATED) });
  const onHead = exchanges.filter(({ body }) => JSON.stringify(body).includes(UNRELATED));
  expect(onHead).not.toEqual([]);
  expect(verdict).toBe(skillsCalled(onHead, 'went red').includes('review-eval-failures') ? 'pass' : 'fail');
});

test('the Action fails a pull request that breaks the description and the name', async () => {
  const renamed = Object.entries({ ...OURS, [SKILL]: describedAs(UNRELATED) })
    .filter(([path]) => path.startsWith(FOLDER))
    .map(([path, text]) => [path, text].map((each) => each.replaceAll('review-eval-failures', 'units')));
  expect(await pullRequest({ [FOLDER]: null, ...Object.fromEntries(renamed) }, [CASES[0]])).toMatchObject({
    status: 1,
    verdict: 'fail',
  });
});

test('warm and cold processes get the same decisions, and tokens are counted as the server reports them', async () => {
  const root = folder(OURS);
  const flags = [
    '--mode',
    'routing',
    ...only([CASES[0], 'not-starting-a-run', 'measures-a-change', 'adds-near-misses']),
  ];
  const decisions = [];
  for (const more of [[], ['--cold']]) {
    const { url, exchanges } = await recording();
    const env = { ANTHROPIC_BASE_URL: url };
    const plan = await cli(root, ['plan', '--json', ...flags], env);
    const { record } = await run(root, [...flags, ...more], env);
    decisions.push(byId(record, ({ trials }) => trials.map(({ routing }) => routing)));
    const forecast = /"tokens":\s*(\d+)/.exec(plan.stdout)?.[1];
    const [counted, reported] = [countedTokens(record.usage), reportedTokens(exchanges)];
    show(more[0] ?? 'warm', { decisions: decisions.at(-1), forecast, counted, reported });
    expectFiringsAsSent(record, exchanges);
    expect(counted).toEqual(reported);
  }
  expect(decisions[0]).toEqual(decisions[1]);
});

test('OpenCode routes over Chat Completions, and does a behavior case that the same model judges', async () => {
  const { url, exchanges } = await recording();
  const env = { OPENAI_BASE_URL: `${url}/v1` };
  const { record, stderr } = await run(folder(OURS), ['--agent', 'opencode', ...only(['invents-no-result'])], env);
  show(
    'opencode',
    record?.cases.map(({ mode, outcome, trials }) => [mode, outcome, trials[0].checks, trials[0].error]),
  );

  const [routing, behavior] = ['routing', 'behavior'].map((mode) => record.cases.find((each) => each.mode === mode));
  expect(routing.trials[0].routing, stderr).toBeDefined();
  const judgments = exchanges
    .filter(({ body }) => 'response_format' in body)
    .map(({ reply }) => JSON.parse(reply).choices[0].message.content);
  show('judgments', judgments);
  expect(judgments.length, stderr).toBeGreaterThan(0);
  const passedByJudge = judgments.flatMap((text) =>
    JSON.parse(text).checks.flatMap(({ id, passed }) => (passed ? id : [])),
  );
  const passedByUs = behavior.trials[0].checks.flatMap(({ outcome }, index) => (outcome === 'passed' ? index + 1 : []));
  expect(passedByJudge).toEqual(expect.arrayContaining(passedByUs));
});
