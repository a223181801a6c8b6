// The same work on the bundles of several commits, to show what a change costs.
//   npx tsx bench/builds.ts [--corpus FOLDER] [--wait MS] [COMMIT...]
// With no commit it compares the release with HEAD. `--corpus` times the routing of each repository in that folder instead.
// `--wait` is how long the model takes over each reply.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { isJudging, judge } from '../__tests__/servers/judge.js';
import { fire, say, startModel } from '../__tests__/servers/model.js';
import { git } from '../__tests__/support/folders.js';
import { AGENTS, PROJECT } from '../__tests__/support/paths.js';
import { folder, inSeconds, route, routingLibrary, sideBySide, timed } from './support/measure.js';

const RELEASE = 'e5db70c';
const { values, positionals } = parseArgs({
  options: { corpus: { type: 'string' }, wait: { type: 'string' } },
  allowPositionals: true,
});
const commits = positionals.length > 0 ? positionals : [RELEASE, 'HEAD'];
const bundles = commits.map((commit) => {
  const root = folder();
  const archive = join(root, 'bundle.tar');
  execFileSync('git', ['archive', '--output', archive, commit, 'dist', 'package.json'], { cwd: PROJECT });
  execFileSync('tar', ['-xf', archive], { cwd: root });
  return join(root, 'dist/cli.js');
});

const model = await startModel(async (request) => {
  if (values.wait) await sleep(Number(values.wait));
  if (isJudging(request)) return judge(request, () => true);
  if (!('report' in request.skills)) return route(request);
  return request.step === 0 ? fire('report') : say('Here is the report.');
});

const routing = folder(routingLibrary(4, 46).files);
const assertions = Array.from({ length: 5 }, (_, index) => `The report covers point ${index}.`);
const behavior = folder({
  'skills/report/SKILL.md': '---\nname: report\ndescription: Writes reports.\n---\nWrite it well.\n',
  'skills/report/evals/evals.json': {
    evals: Array.from({ length: 10 }, (_, id) => ({ id, prompt: `Task ${id}: write the report.`, assertions })),
  },
});
const large = folder(routingLibrary(1000, 10_000).files);
git(large, 'init', '-qb', 'main');
git(large, 'add', '-A');
git(large, 'commit', '-qm', 'Add the skills');
git(large, 'checkout', '-qb', 'change');
git(large, 'commit', '-q', '--allow-empty', '-m', 'Change nothing');

const run = (...args: string[]) => ['run', '--yes', '--quiet', '--no-journal', '--output', folder(), ...args];
const WORK = [
  { name: '46 routing cases', root: routing, args: () => run() },
  { name: 'The same from the cache', root: routing, args: () => run(), cached: true },
  { name: '10 behavior cases', root: behavior, args: () => run('--jobs', '4') },
  { name: 'A change that touches none of 1,000 skills', root: large, args: () => run('--base', 'main') },
  { name: '`validate` on 1,000 skills', root: large, args: () => ['validate'] },
];

/** The repositories that have routing cases. The scripted model gets them wrong, so the gate is off. */
function routingOf(corpus: string): typeof WORK {
  const repositories = readdirSync(corpus, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return repositories.flatMap(({ name }) => {
    const root = folder();
    cpSync(join(corpus, name), root, { recursive: true });
    execFileSync('chmod', ['-R', 'u+w', root]);
    const { stdout } = spawnSync(process.execPath, [bundles[0], 'plan', '--mode', 'routing', '--json'], { cwd: root });
    const count = JSON.parse(String(stdout) || '{}').cases;
    return count
      ? { name: `${name}, ${count} cases`, root, args: () => run('--mode', 'routing', '--gate', 'off') }
      : [];
  });
}

console.log(`| Work | ${commits.join(' | ')} |\n| --- |${' --: |'.repeat(commits.length)}`);
for (const { name, root, args, cached } of values.corpus ? routingOf(values.corpus) : WORK) {
  const sides = bundles.map((bundle) => {
    const env = { ...model.env, SKILL_EVALS_AGENTS: AGENTS, ...(cached && { SKILL_EVALS_CACHE: folder() }) };
    return async () => {
      model.requests.length = 0;
      const result = await timed(process.execPath, [bundle, ...args()], root, env);
      if (result.status !== 0) throw new Error(`${name} did not pass with ${bundle}:\n${result.output}`);
      return result;
    };
  });
  // The first round fills the caches.
  await sideBySide(sides, 1);
  console.log(`| ${name} | ${(await sideBySide(sides, 7)).map(inSeconds).join(' | ')} |`);
}
await model.close();
