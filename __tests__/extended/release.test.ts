// Programs and workflows written against release 0.1.0 keep working, and the files that it wrote keep opening.
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { COMMANDS } from '../../src/cli/commands/index.js';
import { readJournal, readRunRecord } from '../../src/index.js';
import { loadSettings } from '../../src/options/load.js';
import { cleanEnv, cli, startNode } from '../support/cli.js';
import { commandsOf } from '../support/commands.js';
import { folder, repository, writeFiles } from '../support/folders.js';
import { skill, suite } from '../support/library.js';
import { PROJECT } from '../support/paths.js';
import { RELEASE, releaseRepository } from '../support/release.js';
import { ECHO, echoes, hostedRepository, touch } from '../support/runner.js';

const text = (...path: string[]) => readFileSync(join(...path), 'utf8');
const json = (...path: string[]) => JSON.parse(text(...path));

describe('the command line', () => {
  const program = new Command();
  for (const register of COMMANDS) register(program);

  test.each(Object.entries(json(RELEASE, 'commands.json')))('`%s` has its arguments and flags', (name, released) => {
    const today = commandsOf(program)[name];
    expect(today?.arguments).toBe(released.arguments);
    expect(released.flags.filter((flag) => !today.flags.includes(flag))).toEqual([]);
  });

  test.each([
    ['list', []],
    ['validate', []],
    ['plan', ['--model', 'offline', '--mode', 'routing']],
  ])('`%s --json` prints every key that it did', async (name, flags) => {
    const released = json(RELEASE, `${name}.json`);
    // A forecast may get better, and the agent's version may move.
    if (name === 'plan') Object.assign(released, { tokens: expect.any(Number), columns: [expect.any(String)] });
    expect(JSON.parse((await cli(releaseRepository(), [name, '--json', ...flags])).stdout)).toMatchObject(released);
  });

  test.each([
    [0, 'a pass', ['--cli', 'cat']],
    [0, 'nothing to evaluate', ['--cli', 'cat', '--base', 'main']],
    [1, 'a fail', ['--cli', 'echo goodbye']],
    [2, 'bad input', ['--cli', 'cat', '--trials', 'many']],
    [3, 'an inconclusive run', ['--cli', 'false']],
  ])('`run` exits with %i for %s', async (expected, _what, flags) => {
    const root = repository(skill('greet', suite(echoes('hello'))));
    const { status, stdout, stderr } = await cli(root, ['run', '--mode', 'behavior', '--sandbox', 'none', ...flags]);
    expect(status, stdout + stderr).toBe(expected);
  });
});

describe('the Action', () => {
  const [released, today] = [RELEASE, PROJECT].map((root) => parseYaml(text(root, 'action.yml')));

  test('it has every input with the same default, requires none, and declares every output', () => {
    const defaults = ({ inputs }) => Object.entries(inputs).map(([name, input]) => [name, input.default ?? null]);
    expect(Object.fromEntries(defaults(today))).toMatchObject(Object.fromEntries(defaults(released)));
    expect(Object.keys(today.inputs).filter((name) => today.inputs[name].required)).toEqual([]);
    expect(Object.keys(released.outputs).filter((name) => !today.outputs[name])).toEqual([]);
  });

  test('`plan` and `run` between them set every output', async () => {
    const { pullRequest, step } = await hostedRepository(skill('greet', suite(echoes('hello'))));
    const event = pullRequest(touch('greet'));
    const planned = await step(event, { inputs: { ...ECHO, command: 'plan' } });
    const ran = await step(event, { inputs: ECHO, services: true });
    expect([planned.status, ran.status, ran.outputs.verdict, planned.outputs.jobs]).toEqual([0, 0, 'pass', '1']);
    expect(Object.keys(released.outputs).filter((name) => !(name in { ...planned.outputs, ...ran.outputs }))).toEqual(
      [],
    );
  });
});

describe('the library', () => {
  /** Compiles the release's two programs against a copy of the built package, whose types `edit` may change. */
  async function compile(edit = (types: string) => types) {
    const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', types: ['node'] };
    const root = folder({
      'package.json': { type: 'module' },
      'tsconfig.json': { compilerOptions, files: ['program.ts', 'members.ts'] },
      'node_modules/skill-evals/package.json': text(PROJECT, 'package.json'),
      'node_modules/skill-evals/dist/types/index.d.ts': edit(text(PROJECT, 'dist/types/index.d.ts')),
    });
    for (const name of ['program.ts', 'members.ts', 'types.d.ts']) cpSync(join(RELEASE, name), join(root, name));
    mkdirSync(join(root, 'node_modules/@types'));
    for (const name of ['zod', '@types/node']) {
      symlinkSync(join(PROJECT, 'node_modules', name), join(root, 'node_modules', name), 'junction');
    }
    return { root, ...(await startNode(join(PROJECT, 'node_modules/typescript/bin/tsc'), [], root, cleanEnv()).done) };
  }

  test('a program with its own agent, check and reporter type-checks and runs, and every type holds', async () => {
    const { root, status, stdout } = await compile();
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });

    cpSync(join(PROJECT, 'dist'), join(root, 'node_modules/skill-evals/dist'), { recursive: true });
    const checked = (id, options) => ({ id, prompt: 'When?', assertions: [{ custom: 'brief', options }] });
    const routed = { id: 'routed', prompt: 'When is high tide?', should_trigger: true };
    writeFiles(root, skill('tides', suite(routed, checked('short', 100), checked('long', 1))));
    const ran = await startNode('program.js', [], root, cleanEnv()).done;
    expect(ran.stderr).toBe('');
    expect(JSON.parse(ran.stdout)).toMatchObject({
      status: 1,
      retry: false,
      cases: expect.arrayContaining(['long-', 'routed+', 'short+']),
      events: ['planned', 'trial-started', 'trial-finished', 'finished'],
      problems: ['no-match'],
    });
  });

  test('that comparison sees a lost optional member, a new required one and a wider union', async () => {
    const { stdout } = await compile((types) =>
      types
        .replace(/^ *skillLoaded: .*\n/gm, '')
        .replace('export declare interface Session {', '$& pause(): void;')
        .replace('export declare type Ruling =', "$& 'ask' |"),
    );
    expect(stdout).toContain('".skillLoaded"');
    expect(stdout).toMatch(/members\.ts.*\n?.*'pause' is missing/);
    expect(stdout).toContain('"ask"');
  });
});

describe('the files that the release wrote', () => {
  test('its configuration loads, and each key that it took still takes the same choices', async () => {
    expect((await loadSettings({ root: releaseRepository() })).model).toEqual(['claude-opus-5-6']);
    const today = json(PROJECT, 'schemas/config.schema.json').properties;
    for (const [key, released] of Object.entries(json(RELEASE, 'config.schema.json').properties)) {
      expect(today, key).toHaveProperty([key]);
      expect(today[key].enum ?? [], key).toEqual(expect.arrayContaining(released.enum ?? []));
    }
  });

  test('its journal is read, and gives the table that the release made from it', async () => {
    const root = releaseRepository();
    const { records, problems } = await readJournal(join(root, 'skills/tides/evals/runs.jsonl'));
    expect({ records, problems }).toMatchObject({ records: [{ skill: 'tides', passed: 2, failed: 1 }], problems: [] });
    expect(await cli(root, ['journal', 'render', '--check'])).toMatchObject({ status: 0, stderr: '' });
  });

  test('its run record is read with no key lost', async () => {
    expect(await readRunRecord(join(RELEASE, 'run/run.json'))).toEqual(json(RELEASE, 'run/run.json'));
  });

  test("its shards' records merge to the verdict of its whole run", async () => {
    const output = folder();
    const { status } = await cli(releaseRepository(), ['merge', join(RELEASE, 'shards'), '--output', output]);
    const outcomes = ({ verdict, cases }) => [verdict, cases.map(({ id, outcome }) => [id, outcome])];
    expect([status, outcomes(json(output, 'run.json'))]).toEqual([1, outcomes(json(RELEASE, 'run/run.json'))]);
  });

  test('its exported marks apply to its run', async () => {
    const run = folder({ 'run.json': text(RELEASE, 'run/run.json') });
    const { status, stdout } = await cli(run, ['review', join(RELEASE, 'marks.json'), run]);
    expect([status, stdout]).toEqual([0, expect.stringContaining('Verdict as run: fail. As reviewed: pass.')]);
    expect(json(run, 'reviewed.json').cases[2].trials[0].review.note).toBe('Noon is a time of day.');
  });
});
