import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { say } from '../servers/model.js';
import { cli, run, scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { negative, skill, suite } from '../support/library.js';

const files = skill('changelog', suite(negative('near-miss')));

test.each([
  [['rnu'], 'Did you mean run?'],
  [['run', '--trails', '3'], 'Did you mean --trials?'],
  [['run', '--skill', 'changelgo'], 'changelog'],
  [['run', '--only', 'near-mis'], 'near-miss'],
  [['run', '--agent', 'claude'], 'Did you mean `claude-code`?'],
  [['run', '--base', 'main'], 'not in a git repository'],
  [['run'], 'Set ANTHROPIC_API_KEY'],
])('%j is status 2, with what to do', async (args, remedy) => {
  expect(await cli(folder(files), args)).toMatchObject({ status: 2, stderr: expect.stringContaining(remedy) });
});

test('--json leaves standard output to the record, and --summary gets the report', async () => {
  const model = await scriptedModel(() => say('Done.'));
  const summary = join(folder(), 'deep/summary.md');
  const { stdout, stderr, record } = await run(
    folder(),
    ['--json', '--root', folder(files), '--summary', summary],
    model.env,
  );
  expect(JSON.parse(stdout)).toEqual(record);
  expect(stderr).toContain('near-miss');
  expect(readFileSync(summary, 'utf8')).toMatch(/passed/);
});

test("the nearest .env gives a key, the shell's wins, and the file cannot send the shell's key elsewhere", async () => {
  const [ours, theirs] = [await scriptedModel(() => say('Done.')), await scriptedModel(() => say('Done.'))];
  const nested = Object.fromEntries(Object.entries(files).map(([path, content]) => [`repository/${path}`, content]));
  const dotEnv = `\uFEFF# Keys\r\nexport ANTHROPIC_API_KEY="made-up-in-file"\r\nANTHROPIC_BASE_URL=${theirs.url}\r\nHTTP_PROXY=${theirs.url}\r\nNO_PROXY=127.0.0.1`;
  const root = join(folder({ ...nested, '.env': dotEnv }), 'repository');
  await run(root, []);
  await run(root, [], ours.env);
  const keys = (model) => model.requests.map(({ headers }) => headers['x-api-key']);
  expect([keys(theirs), keys(ours)]).toEqual([['made-up-in-file'], [ours.env.ANTHROPIC_API_KEY]]);
});

test('the demo catches a broken description with no key, and prints the comment', async () => {
  const { status, stdout } = await cli(folder(), ['demo', '--output', folder()]);
  expect(stdout).toMatch(/^### .*failed \(offline estimate\)[\s\S]*base 6 of 6, this change 0 of 6/);
  expect(status).toBe(0);
});
