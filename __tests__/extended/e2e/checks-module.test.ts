import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../../src/index.js';
import { MADE_UP_KEY } from '../../servers/model.js';
import { cleanEnv, cli, run } from '../../support/cli.js';
import { folder, writeFiles } from '../../support/folders.js';
import { skill, suite } from '../../support/library.js';
import { PROJECT } from '../../support/paths.js';
import { ECHO, echoes, hostedRepository } from '../../support/runner.js';

const MODULE = 'checks/index.mjs';
const MANUAL = /```js\n(\/\/ checks\/index.*?)```/s.exec(
  readFileSync(join(PROJECT, 'docs/writing-evals.md'), 'utf8'),
)?.[1];
const CAT = ['--cli', 'cat', '--mode', 'behavior'];

const uses = (id: string, custom = id, options?: unknown) => ({
  id,
  prompt: 'Say hello',
  assertions: [{ custom, options }],
});
const project = (code = '', cases: object[] = [uses('mine')], path = MODULE) => ({
  'skill-evals.yaml': `checks: ${path}\n`,
  [path]: code,
  ...skill('pdf', suite(...cases)),
});
const checksOf = (record) => Object.fromEntries(record.cases.map(({ id, trials }) => [id, trials.at(-1).checks[0]]));

test("the CLI grades with the manual's module", async () => {
  const cases = [uses('short', 'brief', { words: 50 }), uses('long', 'brief', { words: 1 })];
  const { status, record } = await run(folder(project(MANUAL, cases)), CAT);
  expect(checksOf(record)).toMatchObject({
    short: { outcome: 'passed' },
    long: { outcome: 'failed', reason: expect.stringMatching(/^The answer has \d+ words\.$/) },
  });
  expect(status).toBe(1);
});

test('a check that throws, hangs, exits, is unknown or returns another shape is errored', async () => {
  const code = `
    export function throws() { throw new Error('No device.'); }
    export const exits = () => process.exit(0);
    export const bare = () => true;
    export const word = () => ({ passed: 'yes' });
    export const reason = () => ({ passed: true, reason: { why: 1 } });
    export function hangs() { for (;;); }`;
  const shape = 'must return { passed: boolean, reason?: string }';
  const faults = {
    throws: `${MODULE}:2, in a custom check: Error: No device.`,
    exits: 'Its process ended (status 0)',
    bare: shape,
    word: shape,
    reason: shape,
    toString: 'exports no function named toString',
  };
  const root = folder(
    project(
      code,
      [...Object.keys(faults), 'hangs'].map((name) => uses(name)),
    ),
  );
  const { status, record } = await run(root, [...CAT, ...Object.keys(faults).flatMap((id) => ['--only', id])]);
  for (const [id, words] of Object.entries(faults)) {
    expect(checksOf(record)[id]).toMatchObject({ outcome: 'errored', reason: expect.stringContaining(words) });
  }
  expect([record.verdict, status]).toEqual(['inconclusive', 3]);

  const hung = await run(root, [...CAT, '--only', 'hangs', '--timeout', '1']);
  expect(checksOf(hung.record).hangs).toMatchObject({ outcome: 'errored', reason: expect.stringContaining('1 s') });
});

test('a module that does not load errors its checks, and only those', async () => {
  const { record, stdout } = await run(folder(project('export {', [uses('mine'), echoes('other')])), CAT);
  expect(checksOf(record)).toMatchObject({ mine: { outcome: 'errored' }, other: { outcome: 'passed' } });
  expect(stdout).toContain(`${MODULE}, in a custom check: SyntaxError`);
});

test.skipIf(process.platform === 'win32').each([
  ['gone.mjs', 'is not a file'],
  ['../checks.mjs', 'is outside the repository'],
  ['away.mjs', 'is outside the repository'],
  ['link.mjs', `leads to ${MODULE}`],
  ['checks/index.py', 'expected the path of an .mjs file'],
])('`checks: %s` stops the command', async (path, words) => {
  const root = folder({ ...project(), 'skill-evals.yaml': `checks: ${path}` });
  symlinkSync(join(folder({ 'checks.mjs': '' }), 'checks.mjs'), join(root, 'away.mjs'));
  symlinkSync(MODULE, join(root, 'link.mjs'));
  const { status, stdout, stderr } = await cli(root, ['validate']);
  expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(words)]);
});

/** A module that leaves a file when it is loaded, which needs a run with no sandbox. */
function leavingTrace() {
  const trace = join(folder(), 'loaded');
  const code = `import { writeFileSync } from 'node:fs';
    writeFileSync(${JSON.stringify(trace)}, '');
    export const mine = () => ({ passed: true });`;
  return { trace, files: { ...project(code), 'skill-evals.yaml': `checks: ./${MODULE}\nsandbox: none\n` } };
}

test('only a run loads the module', async () => {
  const { trace, files } = leavingTrace();
  const root = folder(files);
  for (const args of [['plan', ...CAT], ['validate'], ['list']]) expect((await cli(root, args)).status).toBe(0);
  expect(existsSync(trace)).toBe(false);
  expect([(await run(root, CAT)).status, existsSync(trace)]).toEqual([0, true]);
});

test.for([MODULE, 'checks.mjs'])('%s sees the workspace, and no key and no other file', async (path, { skip }) => {
  const code = `import { existsSync, writeFileSync } from 'node:fs';
    export function mine({ workspace }, root) {
      try { writeFileSync(workspace + '/new.txt', ''); } catch {}
      const paths = [workspace + '/in.txt', workspace + '/new.txt', root + '/.env', root + '/skills'];
      return { passed: true, reason: JSON.stringify([paths.map(existsSync), process.env.ANTHROPIC_API_KEY ?? 'no key']) };
    }`;
  const root = folder({ '.env': `ANTHROPIC_API_KEY=${MADE_UP_KEY}` });
  writeFiles(root, project(code, [uses('mine', 'mine', root)], path));
  const args = ['--cli', 'touch in.txt; echo Done', '--mode', 'behavior', '--sandbox', 'bubblewrap'];
  const { record, stderr } = await run(root, args, { ANTHROPIC_API_KEY: MADE_UP_KEY });
  skip(stderr.includes('sandbox cannot start'));
  expect(JSON.parse(checksOf(record).mine.reason)).toEqual([[true, false, false, false], 'no key']);
});

test("the library's functions join the module's, win by name, and get the same evidence", async () => {
  const code = `export const theirs = (evidence) => ({ passed: true, reason: JSON.stringify(evidence) });
    export default { both: () => ({ passed: false }) };`;
  const root = folder(project(code, [{ prompt: 'Go', assertions: [{ custom: 'theirs' }, { custom: 'both' }] }]));
  const checks = { both: (evidence) => ({ passed: true, reason: JSON.stringify(evidence) }) };
  const record = await evaluate({ root, cli: 'cat', mode: 'behavior', checks, env: cleanEnv(), output: folder() });
  const [theirs, both] = record.cases[0]?.trials[0]?.checks ?? [];
  expect([record.verdict, theirs?.reason]).toEqual(['pass', both?.reason]);
});

test('a cached trial is graded again when a file that the module imports changes', async () => {
  const root = folder(project("export { mine } from './more.mjs';"));
  let prompts = 0;
  const send = async () => ({ steps: [], answer: `Answer ${++prompts}.` });
  const agent = { name: 'counter', version: '1', open: async () => ({ send, close: async () => {} }) };
  const env = cleanEnv();
  for (const passed of [true, false]) {
    writeFiles(root, { 'checks/more.mjs': `export const mine = () => ({ passed: ${passed} });` });
    const record = await evaluate({ root, agent, env, mode: 'behavior', output: folder() });
    expect([record.verdict, prompts]).toEqual([passed ? 'pass' : 'fail', 1]);
  }
});

test("the Action runs the cases with custom checks when the module changes, and grades both arms by the head's", async () => {
  const says = (passed: boolean, reason: string) =>
    `export const mine = () => (${JSON.stringify({ passed, reason })});`;
  const { pullRequest, step } = await hostedRepository(project(says(true, 'old'), [uses('mine'), echoes('other')]));
  const { status, outputs, log } = await step(pullRequest({ [MODULE]: says(false, 'new') }), { inputs: ECHO });
  expect([status, outputs.verdict], log).toEqual([1, 'fail']);
  const { cases } = JSON.parse(readFileSync(join(outputs.output ?? '', 'run.json'), 'utf8'));
  expect(cases).toMatchObject([{ id: 'mine', change: 'edited', standing: 'new-failing' }]);
  const graded = new Set(cases[0].trials.map(({ arm, checks }) => `${arm} ${checks[0].reason}`));
  expect(graded).toEqual(new Set(['head new', 'base new']));
});

test("the Action does not load a fork's module where there are secrets", async () => {
  const { trace, files } = leavingTrace();
  const { pullRequest, step } = await hostedRepository(files);
  const event = pullRequest({ [MODULE]: `${files[MODULE]}\n` }, { from: 'fork/skills' });
  const refused = await step({ ...event, name: 'pull_request_target' }, { inputs: ECHO });
  expect([refused.log, existsSync(trace)]).toEqual([expect.stringContaining('nothing was run'), false]);
  await step(event, { inputs: ECHO });
  expect(existsSync(trace)).toBe(true);
});
