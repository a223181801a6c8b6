// `coverage`, `improve` and `regrade` on a real model, with this repository's own skills. A small model gets much wrong,
// so these tests ask only for results that hold together, and print them.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { cli, run } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { NO_MODEL, startLlama, startRecorder } from '../support/llama.js';
import { PROJECT } from '../support/paths.js';

vi.setConfig({ testTimeout: 90 * 60_000 });

const SKILL = 'run-skill-evals';
const AGENT = ['--agent', 'opencode'];

let server: { url: string };
beforeAll(async () => {
  if (NO_MODEL) return;
  const llama = await startLlama(32768, '--n-predict', '600');
  // With one name for every trial's folders, the server reads the agent's long opening once for each description.
  const recorder = await startRecorder(llama.url);
  server = recorder;
  return () => {
    recorder.stop();
    llama.stop();
  };
});
beforeEach(({ skip }) => skip(NO_MODEL !== undefined, NO_MODEL));

function ourSkills() {
  const root = folder();
  cpSync(join(PROJECT, 'skills'), join(root, 'skills'), { recursive: true });
  return { root, env: { OPENAI_BASE_URL: `${server.url}/v1` } };
}

async function resultOf({ root, env }, args: string[]) {
  const { stdout, stderr } = await cli(root, [...args, ...AGENT, '--yes', '--json'], env);
  expect(stdout, stderr).not.toBe('');
  console.log(stdout);
  return JSON.parse(stdout);
}

test('coverage calls no part uncovered unless some case passes', async () => {
  const { parts, cases } = await resultOf(ourSkills(), ['coverage', SKILL, '--only', 'invents-no-result']);
  expect(parts.length).toBeGreaterThan(2);
  expect(cases.some(({ used }) => used) || parts.every(({ result }) => result === 'unknown')).toBe(true);
});

test('regrade asks only the judge', async () => {
  const ours = ourSkills();
  const { output, record } = await run(
    ours.root,
    [...AGENT, '--mode', 'behavior', '--only', 'invents-no-result'],
    ours.env,
  );
  const { regraded, skipped, usage } = await resultOf(ours, ['regrade', output, '--no-cache']);
  expect(regraded + skipped.length).toBe(1);
  expect(usage.requests).toBeLessThan(record.usage.requests);
});

test('improve writes a description only if it is confirmed', async () => {
  const ours = ourSkills();
  const read = () => readFileSync(join(ours.root, 'skills', SKILL, 'SKILL.md'), 'utf8');
  const before = read();
  const { confirmation } = await resultOf(ours, ['improve', SKILL, '--write', '--max-tool-calls', '0']);
  expect(read() !== before).toBe(confirmation?.confirmed ?? false);
});
