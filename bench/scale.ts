// A change that touches no skill in a large repository, and a long run against a short one.
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startModel } from '../__tests__/servers/model.js';
import { folder, inSeconds, ours, route, routingLibrary, row, sideBySide } from './support/measure.js';

const model = await startModel((request) => {
  model.requests.length = 0;
  return route(request);
});

const large = folder({ ...routingLibrary(1000, 10_000).files, 'README.md': 'One.\n' });
const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', ...args], { cwd: large });
git('init', '-qb', 'main');
git('add', '-A');
git('commit', '-qm', 'Add the skills');
git('checkout', '-qb', 'change');
writeFileSync(join(large, 'README.md'), 'Two.\n');
git('commit', '-qam', 'Edit the README');
const agents = folder();
const [idle] = await sideBySide(
  [() => ours(large, ['--base', 'main'], { ...model.env, SKILL_EVALS_AGENTS: agents })],
  5,
);
const installed = readdirSync(agents).length;
row(
  'A change that touches no skill, among 1,000 skills',
  `${inSeconds(idle)}, ${installed} agents installed`,
  'under 1 s, none installed',
  idle.seconds < 1 && installed === 0,
);

const sized = (trials: number) => () => ours(folder(routingLibrary(10, trials).files), [], model.env);
const [short, long] = await sideBySide([sized(500), sized(5000)]);
const growth = long.seconds / short.seconds;
row(
  '5,000 routing trials against 500',
  `${inSeconds(long)} against ${inSeconds(short)}: ${growth.toFixed(1)} times as long`,
  'linear: at most 11 times',
  growth <= 11,
);
row(
  'Peak memory of our own process in those',
  `${long.megabytes.toFixed(0)} MB and ${short.megabytes.toFixed(0)} MB`,
  'under 300 MB',
  long.megabytes < 300,
);
await model.close();
