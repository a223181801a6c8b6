import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { CLAUDE_CODE } from '../../../src/agents/claude-code/package.js';
import type { RunRecord } from '../../../src/record/run-record.js';
import { fire, type ModelReply, type Script, say } from '../../servers/model.js';
import { cleanEnv, run, scriptedModel, startNode } from '../../support/cli.js';
import { endings, errandOf, errands, running } from '../../support/errands.js';
import { folder, repository, skillFile, writeFiles } from '../../support/folders.js';
import { AGENTS, CLI } from '../../support/paths.js';
import { processesIn } from '../../support/traces.js';
import { runInside } from '../sandbox/inside.js';

const INSTALLED = `${CLAUDE_CODE.command}-${CLAUDE_CODE.version}`;

/** An installation whose Claude Code starts as usual and then, for some prompts, prints without end. */
function floodingAgent() {
  const agents = folder();
  const real = realpathSync(join(AGENTS, INSTALLED));
  const file = CLAUDE_CODE.locate(join(agents, INSTALLED, 'node_modules'));
  const script = `#!/bin/sh
    read -r first
    case "$first" in *'"initialize"'*) read -r prompt; first=$(printf '%s\\n' "$first" "$prompt");; esac
    start='{"type":"system","subtype":"init","model":"m"}'
    case "$first" in
      *endless-line*) echo "$start"; exec cat /dev/zero;;
      *endless-events*) exec yes '{"type":"assistant","message":{"content":[{"type":"text","text":"${'x'.repeat(2000)}"}]}}';;
      *endless-errors*) echo "$start"; head -c 1G /dev/zero >&2; exit 1;;
    esac
    { printf '%s\\n' "$first"; cat; } | '${CLAUDE_CODE.locate(join(real, 'node_modules'))}' "$@"`;
  writeFiles(agents, { [relative(agents, file)]: script });
  chmodSync(file, 0o755);
  return { env: { SKILL_EVALS_AGENTS: agents }, flags: ['--mount', real] };
}

test('endless output costs its trial, in bounded memory', { timeout: 600_000 }, async () => {
  const model = await scriptedModel(running({ gigabyte: 'head -c 1G /dev/zero | tr "\\0" x' }));
  const agent = floodingAgent();
  const [TMPDIR, probe] = [folder(), folder()];
  const peak = join(probe, 'peak');
  writeFiles(probe, {
    'peak.cjs': `process.on('exit', () => require('fs').writeFileSync('${peak}', String(process.resourceUsage().maxRSS)))`,
  });
  const root = errands(['first', 'endless-line', 'endless-events', 'endless-errors', 'gigabyte', 'last']);
  const env = { ...model.env, ...agent.env, TMPDIR, NODE_OPTIONS: `--require ${probe}/peak.cjs` };
  const { status, stderr, record } = await run(root, ['--sandbox', 'bubblewrap', ...agent.flags], env);
  expect(status, stderr).toBe(3);
  expect(endings(record)).toEqual({
    first: 'passed',
    'endless-line': 'crash',
    'endless-events': 'crash',
    'endless-errors': 'crash',
    gigabyte: 'passed',
    last: 'passed',
  });
  expect(Number(readFileSync(peak, 'utf8')) / 1024).toBeLessThan(500);
  expect([processesIn(TMPDIR), readdirSync(TMPDIR)]).toEqual([[], []]);
});

const smallDisk = (path: string, bytes: number) => ['--size', String(bytes), '--tmpfs', path];

test('a trial that fills the disk costs at most itself', async () => {
  const model = await scriptedModel(running({ fill: 'cat /dev/zero > big; head -c 100 big | wc -c' }));
  const TMPDIR = folder();
  const root = errands(['first', 'fill', 'next', 'last']);
  const { stderr, record } = await runInside(smallDisk(TMPDIR, 8e6), root, ['--jobs', '1'], { ...model.env, TMPDIR });
  expect(endings(record), stderr).toMatchObject({ first: 'passed', next: 'passed', last: 'passed' });
  expect(model.requests.flatMap((request) => request.results).join()).toMatch(/No space left|ENOSPC/i);
});

test('with no room for any workspace the trials are errored, and the run is inconclusive', async () => {
  const model = await scriptedModel(running({}));
  const TMPDIR = folder();
  const root = errands(['first', 'last'], { 'skills/errands/large.txt': 'x'.repeat(50_000) });
  const { status, stderr, record } = await runInside(smallDisk(TMPDIR, 4096), root, [], { ...model.env, TMPDIR });
  expect([status, endings(record)], stderr).toEqual([3, { first: 'crash', last: 'crash' }]);
  expect(record.cases[0].trials[0].error.message).toContain('no space left');
});

test("a full disk under the run's folder and the cache changes no verdict", async () => {
  const model = await scriptedModel(running({}));
  const disk = folder();
  const env = { ...model.env, SKILL_EVALS_CACHE: join(disk, 'cache') };
  const { status, stdout, stderr } = await runInside(
    smallDisk(disk, 4096),
    errands(['first', 'last']),
    ['--output', join(disk, 'run')],
    env,
  );
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/could not be written.*no space left/);
});

test('when our own process is killed, no agent goes on', async () => {
  const model = await scriptedModel(running({ stuck: 'tail -f /dev/null' }));
  for (const sandbox of ['bubblewrap', 'none']) {
    const TMPDIR = folder();
    const { child } = startNode(
      CLI,
      ['run', '--yes', '--sandbox', sandbox],
      errands(['stuck']),
      cleanEnv({ ...model.env, TMPDIR }),
    );
    await expect.poll(() => processesIn(TMPDIR), { timeout: 60_000 }).toContain('tail');
    child.kill('SIGKILL');
    await expect.poll(() => processesIn(TMPDIR), { timeout: 20_000 }).toEqual([]);
  }
});

const FAULTS: ModelReply[] = [
  { status: 429, headers: { 'retry-after-ms': '50' } },
  { status: 529 },
  { status: 500 },
  { status: 503 },
  { cut: true },
];

/** Whether a request fails depends on the seed, its case and its number, and so not on the order of the workers. */
function faulty(script: Script, seed: number): Script {
  const asked = new Map<string, number>();
  return (request) => {
    const id = errandOf(request);
    asked.set(id, (asked.get(id) ?? 0) + 1);
    const draw = createHash('sha256')
      .update(`${seed} ${id} ${asked.get(id)}`)
      .digest()
      .readUInt32BE();
    return FAULTS[draw % (FAULTS.length * 5)] ?? script(request);
  };
}

test('500 trials with one request in five failing give the outcomes of a clean run', {
  timeout: 1_200_000,
}, async () => {
  const evals = Array.from({ length: 500 }, (_, id) => ({ id, prompt: `Errand ${id}`, should_trigger: id % 2 === 0 }));
  const root = repository({
    'skills/errands/SKILL.md': skillFile('errands', 'Use to run an errand.'),
    'skills/errands/evals/evals.json': { evals },
  });
  // It fires for a third of the prompts, so that all four results of routing occur.
  const script: Script = (request) =>
    Number(errandOf(request)) % 3 === 0 && request.step === 0 ? fire('errands') : say('Done');
  const resultsOf = ({ cases }: RunRecord) =>
    cases.map(({ id, outcome, trials }) => [id, outcome, trials.at(-1)?.routing?.result]);
  const flags = ['--jobs', '4', '--no-cache', '--no-journal'];
  const clean = await run(root, flags, (await scriptedModel(script)).env);
  expect(new Set(resultsOf(clean.record).map(([, , result]) => result)).size, clean.stderr).toBe(4);

  let failures = 0;
  const withFaults = faulty(script, 5);
  const model = await scriptedModel(async (request) => {
    const reply = await withFaults(request);
    if (FAULTS.includes(reply)) failures++;
    return reply;
  });
  const TMPDIR = folder();
  const { record, status } = await run(root, flags, { ...model.env, TMPDIR });
  expect(failures / model.requests.length).toBeCloseTo(0.2, 1);
  expect(resultsOf(record)).toEqual(resultsOf(clean.record));
  expect([status, processesIn(TMPDIR), readdirSync(TMPDIR)]).toEqual([clean.status, [], []]);
});
