// Warm routing against a fresh Claude Code process for each case, and the same run again from the cache.
import { startModel } from '../__tests__/servers/model.js';
import {
  folder,
  freshAgents,
  inSeconds,
  ours,
  route,
  routingLibrary,
  row,
  sideBySide,
  versus,
} from './support/measure.js';

const CASES = 46;
const { files, prompts } = routingLibrary(4, CASES);
const root = folder(files);
const model = await startModel(route);

/** The plain way, at its best: one turn, no sandbox, no gateway, no report. */
function freshProcesses(atOnce: number) {
  const skills = Object.fromEntries(Object.entries(files).filter(([path]) => path.endsWith('.md')));
  const args = ['--output-format', 'stream-json', '--verbose', '--max-turns', '1', '--permission-mode', 'dontAsk'];
  return freshAgents(skills, prompts, { args, atOnce, env: model.env });
}

const counted = (side: () => Promise<{ seconds: number }>) => async () => {
  model.requests.length = 0;
  const { seconds } = await side();
  if (new Set(model.requests.map(({ prompt }) => prompt)).size !== CASES) throw new Error('Not every case was asked.');
  const prefixes = new Set(model.requests.map(({ body }) => JSON.stringify([body.tools, body.system]))).size;
  return { seconds, requests: model.requests.length, prefixes };
};
const warm = (...args: string[]) => counted(() => ours(root, ['--no-journal', ...args], model.env));

const [quick, quickPlain] = await sideBySide([warm(), counted(() => freshProcesses(4))], 5);
row(
  `${CASES} routing cases, instant model, against a process per case, four at a time`,
  versus(quick, quickPlain),
  '3× faster',
  quickPlain.seconds >= 3 * quick.seconds,
);
row(
  'Its requests and prompt prefixes',
  `${quick.requests} and ${quick.prefixes}, against ${quickPlain.requests} and ${quickPlain.prefixes}`,
  'at most 47 and 1',
  quick.requests <= 47 && quick.prefixes === 1,
);

model.script = (request) => ({ ...route(request), delayMs: 2000 });
const [slow, slowPlain, four, sixteenPlain] = await sideBySide([
  warm(),
  counted(() => freshProcesses(4)),
  warm('--jobs', '4'),
  counted(() => freshProcesses(16)),
]);
row(
  'The same with 2 s per reply, on our defaults',
  versus(slow, slowPlain),
  '2× faster',
  slowPlain.seconds >= 2 * slow.seconds,
);
row('With both sides four at a time', versus(four, slowPlain));
row('With both sides sixteen at a time', versus(slow, sixteenPlain));

model.script = route;
const cached = { ...model.env, SKILL_EVALS_CACHE: folder() };
await ours(root, [], cached);
model.requests.length = 0;
const [again] = await sideBySide([() => ours(root, [], cached)], 5);
row(
  'An unchanged run again',
  `${inSeconds(again)}, ${model.requests.length} requests`,
  'under 1 s, no request',
  again.seconds < 1 && model.requests.length === 0,
);
await model.close();
