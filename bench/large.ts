// A small change in a large repository.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { startModel } from '../__tests__/servers/model.js';
import { AGENTS, CLI } from '../__tests__/support/paths.js';
import { folder, inSeconds, ours, route, routingLibrary, row, sideBySide, timed } from './support/measure.js';

type Files = Record<string, string | object>;

let firstRequest: number | undefined;
const model = await startModel((request) => {
  firstRequest ??= performance.now();
  model.requests.length = 0;
  return route(request);
});

const SKILL = 'skills/skill-0/SKILL.md';
const ENDINGS = ['ts', 'py', 'go', 'md', 'c', 'h', 'java', 'png', 'json', 'yaml'];

/** Fifty to a folder. One in five is JSON or YAML. */
function filler(count: number, under = 'src'): Files {
  const path = (at: number) =>
    `${under}/part-${Math.floor(at / 2500)}/unit-${Math.floor(at / 50) % 50}/file-${at}.${ENDINGS[at % 10]}`;
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [path(at), `${at}\n`]));
}

/** One skill with `cases` behavior cases and `files` reference files. */
function oneSkill(cases: number, files: number): Files {
  const evals = Array.from({ length: cases }, (_, id) => ({
    id,
    prompt: `Case ${id}`,
    assertions: [{ type: 'contains', value: 'Done' }],
  }));
  return {
    [SKILL]: routingLibrary(1, 0).files[SKILL],
    'skills/skill-0/evals/evals.json': { evals },
    ...filler(files, 'skills/skill-0/references'),
  };
}

/** A checkout of a branch that adds one line to the skill's body. */
async function pullRequest(files: Files) {
  const root = folder();
  const git = (args: string[], input?: string) => execFileSync('git', args, { cwd: root, input });
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (branch: string, from: string, written: Files) =>
    `commit refs/heads/${branch}\ncommitter bench <bench@example.invalid> 0 +0000\n${data('Change')}${from}` +
    Object.entries(written)
      .map(([path, text]) => `M 644 inline ${path}\n${data(typeof text === 'string' ? text : JSON.stringify(text))}`)
      .join('');
  git(['init', '-qb', 'change']);
  const edit = commit('change', 'from refs/heads/main\n', { [SKILL]: `${files[SKILL]}One more line.\n` });
  git(['fast-import', '--quiet'], commit('main', '', files) + edit);
  git(['reset', '-q', '--hard']);
  // Git reads every file that was written in the same second as its index, until the index is written again.
  await setTimeout(1100);
  git(['status', '--porcelain']);
  return root;
}

async function plan(root: string) {
  const args = [CLI, 'plan', '--base', 'main'];
  const result = await timed(process.execPath, args, root, { SKILL_EVALS_AGENTS: AGENTS, ...model.env });
  if (result.status !== 0 || !result.output.includes('skill-0')) throw new Error(`No plan:\n${result.output}`);
  return result;
}

async function untilFirstRequest(root: string) {
  firstRequest = undefined;
  const started = performance.now();
  await ours(root, ['--base', 'main'], model.env);
  if (firstRequest === undefined) throw new Error('No trial ran.');
  return { seconds: (firstRequest - started) / 1000 };
}

async function measure(work: (root: string) => Promise<{ seconds: number }>, sides: Files[], rounds = 5) {
  const roots: string[] = [];
  for (const files of sides) roots.push(await pullRequest(files));
  const times = await sideBySide(
    roots.map((root) => () => work(root)),
    rounds,
  );
  for (const root of roots) rmSync(root, { recursive: true });
  return times;
}

type Time = { seconds: number };
const times = (a: Time, b: Time) =>
  `${inSeconds(a)} against ${inSeconds(b)}: ${(a.seconds / b.seconds).toFixed(1)} times`;
const small = oneSkill(1, 0);

const [alone, crowded] = await measure(untilFirstRequest, [small, { ...small, ...filler(200_000) }]);
row(
  "A one-line edit among 200,000 unrelated files, until its first trial's request",
  `${inSeconds(crowded)}, and ${inSeconds(alone)} without them`,
  'under 3 s',
  crowded.seconds < 3,
);

const [bare, among, heavy, many] = await measure(plan, [
  small,
  { ...small, ...filler(30_000) },
  oneSkill(1, 5000),
  { ...routingLibrary(1000, 10_000).files, ...small },
]);
row('Its plan among 30,000, against none', times(among, bare), 'at most 2 times', among.seconds <= 2 * bare.seconds);
row('Its plan in a skill of 5,000 files, against one', times(heavy, bare));
row('Its plan among 1,000 skills with 10,000 cases, against one', times(many, bare));

const [less, more] = await measure(plan, [oneSkill(500, 1250), oneSkill(2000, 5000)], 3);
row(
  'A plan of 2,000 cases in a skill of 5,000 files, against a quarter of both',
  times(more, less),
  'linear: at most 4 times',
  more.seconds <= 4 * less.seconds,
);
await model.close();
