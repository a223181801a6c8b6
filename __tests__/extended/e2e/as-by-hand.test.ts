// What a plugin's hooks, servers and forked skills find in a trial. Claude Code is real, and the model is scripted.
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, fire, MADE_UP_KEY, type ModelReply, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { endings } from '../../support/errands.js';
import { commit, type Files, folder, git, repository, writeFiles } from '../../support/folders.js';
import { negative, positive, skill, suite } from '../../support/library.js';
import { NOTEBOOK, notesOf, trialOf, variable } from '../../support/mocks.js';
import { runs } from '../agents/open-with-plugin.js';

const MANIFEST = '.claude-plugin/plugin.json';
const plugin = (evals: object, files: Files = {}): Files => ({
  [MANIFEST]: { name: 'my.kitchen' },
  ...skill('menu', evals),
  ...files,
});
const hooks = (commands: Record<string, string>): Files => ({
  'hooks/hooks.json': {
    hooks: Object.fromEntries(Object.entries(commands).map(([event, command]) => [event, runs(command)])),
  },
});
const server = (more = {}, before = ''): Files => ({
  '.mcp.json': { notes: { command: 'node', args: [`${variable('CLAUDE_PLUGIN_ROOT')}/notes.mjs`], ...more } },
  'notes.mjs': before + NOTEBOOK,
});
const job = (assertions: object[] = [{ contains: 'Done' }], more = {}) => ({
  id: 'job',
  prompt: 'Cook.',
  assertions,
  ...more,
});
const shell = (command: string) => call('Bash', { command });
const notes = (tool: string, input = {}) => call(`mcp__plugin_my_kitchen_notes__${tool}`, input);
const inTurn = (...replies: ModelReply[]) => scriptedModel(({ results }) => replies[results.length] ?? say('Done.'));
const outputsOf = (result) => trialOf(result, 'job').calls.map(({ output }) => output?.trim());
const ONE_BY_ONE = ['--jobs', '1'];

describe('hooks', () => {
  test("read the session's transcript, and leave files for the checks as it ends", async () => {
    const Stop = `cp "$(sed 's/.*"transcript_path":"\\([^"]*\\)".*/\\1/')" seen.jsonl`;
    const checks = [{ file: 'seen.jsonl', contains: 'Cook.' }, { file: 'ended' }];
    const root = folder(plugin(suite(job(checks)), hooks({ Stop, SessionEnd: 'touch ended' })));
    const result = await run(root, [], (await inTurn(shell('sleep 1'))).env);
    expect([endings(result.record), notesOf(result, 'hook-failed')], result.stdout).toEqual([{ job: 'passed' }, []]);
  });

  test('are named when they fail, in each trial and from the cache, and not when they refuse a call', async () => {
    const failing = hooks({
      SessionStart: 'echo No oven >&2; exit 2',
      PreToolUse: 'echo Not that >&2; exit 2',
      SessionEnd: 'echo No broom >&2; exit 1',
    });
    const root = folder(plugin(suite(job(), negative('one'), negative('two')), failing));
    const model = await scriptedModel(({ prompt, step }) =>
      prompt.includes('Cook.') && step === 0 ? shell('true') : say('Done.'),
    );
    const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
    for (const cached of [undefined, true]) {
      const result = await run(root, ONE_BY_ONE, env);
      const failures = (id: string) =>
        trialOf(result, id).checks.flatMap(({ kind, reason }) => (kind === 'agent-hook' ? reason : []));
      const atStart = 'A SessionStart hook exited with 2: No oven';
      expect(['one', 'two', 'job'].map(failures)).toEqual([
        [atStart],
        [atStart],
        [atStart, 'A SessionEnd hook failed: No broom'],
      ]);
      expect([result.status, trialOf(result, 'job').cached]).toEqual([0, cached]);
      expect(result.stdout).toContain(atStart);
    }
  });

  test('get mocks and can write in routing, and no trial finds what another left', async () => {
    const commands = {
      SessionStart: 'mkdir .state "$CLAUDE_PLUGIN_ROOT/state" && echo "START-$(curl --version)"',
      UserPromptSubmit: 'mkdir .state/seen && echo FIRST-PROMPT',
    };
    const mocks = { commands: { curl: [{ stdout: 'MOCKED' }] } };
    const evals = { mocks, ...suite(negative('one'), negative('two'), negative('three')) };
    const model = await inTurn();
    const result = await run(folder(plugin(evals, hooks(commands))), ONE_BY_ONE, model.env);
    const seen = model.requests.map(({ raw }) => raw.match(/START-\w*|FIRST-PROMPT/g)?.sort());
    expect(seen).toEqual(Array(3).fill(['FIRST-PROMPT', 'START-MOCKED']));
    expect(notesOf(result, 'hook-failed')).toEqual([]);
  });

  test('that write only at the start leave a routing process warm', async () => {
    const SessionStart = 'mktemp -p . | tee name && echo "START-$(cat name)"';
    const model = await inTurn();
    await run(folder(plugin(suite(negative('one'), negative('two')), hooks({ SessionStart }))), ONE_BY_ONE, model.env);
    const [first, second] = model.requests.map(({ raw }) => /START-\.\/tmp\.\w+/.exec(raw)?.[0]);
    expect([first, second]).toEqual([expect.any(String), first]);
  });
});

describe('a forked skill that the prompt calls', () => {
  const forked = (evals: object): Files => ({
    ...plugin(evals),
    'skills/menu/SKILL.md': '---\nname: menu\ndescription: Cooks.\ncontext: fork\n---\nCook.\n',
  });

  test('has its tools in behavior', async () => {
    const root = folder(forked(suite(job([{ file: 'soup', not: true }], { prompt: '/menu now' }))));
    const result = await run(root, [], (await inTurn(shell('echo leek > soup'))).env);
    expect(trialOf(result, 'job')).toMatchObject({
      outcome: 'failed',
      files: ['soup'],
      calls: [{ name: 'skill' }, { name: 'shell', bySubagent: true }],
    });
  });

  test('has fired in routing before it does any work', async () => {
    const model = await scriptedModel(() => ({ ...shell('ls'), delayMs: 2000 }));
    const root = folder({ ...forked(suite(positive('typed', '/menu now'))), ...hooks({ SessionStart: 'true' }) });
    const result = await run(root, ['--max-tool-calls', '1'], model.env);
    expect(endings(result.record)).toEqual({ typed: 'passed' });
    expect(model.requests.length).toBeLessThanOrEqual(1);
  });
});

describe("a plugin's server", () => {
  test('has the folders of the hooks and the agent, and neither key nor token', async () => {
    const SessionStart =
      'echo "$CLAUDE_PLUGIN_DATA $HOME $TMPDIR" > "$CLAUDE_PLUGIN_DATA/store"; cp "$CLAUDE_PLUGIN_DATA/store" ~';
    const writes = "import fs from 'node:fs'; fs.writeFileSync(process.env.TMPDIR + '/export', 'EXPORTED');";
    const root = folder(plugin(suite(job()), { ...hooks({ SessionStart }), ...server({}, writes) }));
    const model = await scriptedModel(({ results }) => {
      if (results.length === 0) return notes('variables');
      const path = `${JSON.parse(results[0]).CLAUDE_PLUGIN_DATA}/store`;
      const inHome = 'grep -rlF "$ANTHROPIC_API_KEY" ~ | wc -l';
      return (
        [notes('read', { path }), shell('cat "$TMPDIR/export"'), shell(inHome)][results.length - 1] ?? say('Done.')
      );
    });
    const [variables = '', stored, exported, withToken] = outputsOf(await run(root, [], model.env));
    const { CLAUDE_PLUGIN_DATA, HOME, TMPDIR } = JSON.parse(variables);
    expect(stored).toBe(`${CLAUDE_PLUGIN_DATA}/store holds ${CLAUDE_PLUGIN_DATA} ${HOME} ${TMPDIR}`);
    expect([exported, withToken]).toEqual(['EXPORTED', '0']);
    expect(model.requests[1].results[0]).not.toMatch(new RegExp(`ANTHROPIC|${MADE_UP_KEY}`));
  });

  test('starts once the start hook has installed what it needs', async () => {
    const needs = "await import(process.env.CLAUDE_PLUGIN_DATA + '/package.mjs');";
    const files = {
      ...hooks({ SessionStart: 'sleep 1; touch "$CLAUDE_PLUGIN_DATA/package.mjs"' }),
      ...server({}, needs),
    };
    const root = folder(plugin(suite(job(), negative('quiet')), files));
    const result = await run(root, [], (await inTurn(notes('add', { note: 'Leeks' }))).env);
    expect([endings(result.record), outputsOf(result)]).toEqual([{ job: 'passed', quiet: 'passed' }, ['Added as 1']]);
  });

  test('may name the home folder and an optional setting, and keeps `alwaysLoad`, also as a mock', async () => {
    const userConfig = { team: { type: 'string', title: 'Team', description: 'Optional.' } };
    const env = { STORE: `${variable('HOME')}/store`, TEAM: `<${variable('user_config.team')}>` };
    const mocked = job(undefined, { id: 'mocked', mocks: { mcp: { notes: { variables: 'Mocked' } } } });
    const files = { [MANIFEST]: { name: 'my.kitchen', userConfig }, ...server({ env, alwaysLoad: true }) };
    const model = await inTurn(notes('variables'));
    const result = await run(folder(plugin(suite(job(), mocked), files)), [], model.env);
    const variables = JSON.parse(outputsOf(result)[0] ?? '');
    expect(variables).toMatchObject({ STORE: `${variables.HOME}/store`, TEAM: '<>' });
    const offered = model.requests.map(({ tools }) => tools.includes('mcp__plugin_my_kitchen_notes__variables'));
    expect(offered).toEqual([true, true, true, true]);
  });

  test('gets mocks in routing', async () => {
    const asks = "import cp from 'node:child_process'; if (!String(cp.execSync('git x')).includes('MOCKED')) throw 1;";
    const evals = { mocks: { commands: { git: [{ stdout: 'MOCKED' }] } }, ...suite(negative('quiet')) };
    const result = await run(folder(plugin(evals, server({}, asks))), [], (await inTurn()).env);
    expect(endings(result.record)).toEqual({ quiet: 'passed' });
  });
});

test('a plugin has each path that its manifest names', async () => {
  const files = {
    [MANIFEST]: { name: 'kitchen', commands: './commands/', workflows: './flows', experimental: { themes: './looks' } },
    ...Object.fromEntries(['commands', 'flows', 'looks'].map((name) => [`${name}/.gitkeep`, ''])),
  };
  const model = await inTurn(fire('kitchen:menu'));
  const result = await run(folder(plugin(suite(positive('one')), files)), [], model.env);
  expect(endings(result.record), result.stdout).toEqual({ one: 'passed' });
});

test("a plugin's program counts for `requires`, and a change cannot drop the case by removing it", async () => {
  const needs = job([{ file: 'bread' }], { requires: { programs: ['oven'] } });
  const root = repository({ ...plugin(suite(needs)), 'bin/oven': '#!/bin/sh\ntouch bread\n' });
  chmodSync(join(root, 'bin/oven'), 0o755);
  commit(root, { 'README.md': 'Kitchen.' });
  const { env } = await inTurn(shell('oven'));
  expect(endings((await run(root, [], env)).record)).toEqual({ job: 'passed' });
  git(root, 'checkout', '-qb', 'change');
  git(root, 'rm', '-q', 'bin/oven');
  commit(root, { 'README.md': 'No oven.' });
  expect(endings((await run(root, ['--base', 'main'], env)).record)).toEqual({ job: 'fixture' });
});

test('a `setup` of several lines fails with any of them', async () => {
  const cases = [
    job(undefined, { setup: 'true\nfalse\ntrue' }),
    job(undefined, { id: 'fine', setup: '# Go.\nfalse || true\ntrue' }),
  ];
  const result = await run(folder(skill('menu', suite(...cases))), [], (await inTurn()).env);
  expect(endings(result.record)).toEqual({ job: 'hook', fine: 'passed' });
});

test("a plugin's settings reach its skill, its hook and its server from their variables", async () => {
  const option = { type: 'string', title: 'A setting', description: 'A setting.' };
  const userConfig = { team: { ...option, required: true }, region: { ...option, default: 'eu' } };
  const both = `${variable('user_config.team')} in ${variable('user_config.region')}`;
  const files = {
    [MANIFEST]: { name: 'my.kitchen', userConfig },
    ...skill('menu', suite(job(undefined, { prompt: '/menu' })), `Cook for ${both}.`),
    ...hooks({ SessionStart: 'echo "The hook has $CLAUDE_PLUGIN_OPTION_TEAM"' }),
    ...server({ env: { FOR: both } }),
  };
  const model = await inTurn(notes('variables'));
  const given = { CLAUDE_PLUGIN_OPTION_TEAM: 'core', CLAUDE_PLUGIN_OPTION_REGION: 'us' };
  const flags = Object.keys(given).flatMap((name) => ['--pass-env', name]);
  const result = await run(folder(files), flags, { ...model.env, ...given });
  expect(model.requests[0].raw).toContain('Cook for core in us.');
  expect(model.requests[0].raw).toContain('The hook has core');
  expect(JSON.parse(outputsOf(result).at(-1) ?? '').FOR).toBe('core in us');
});

test("a hook gets a plugin's settings of each kind, in routing too, and a sensitive one is kept nowhere", async () => {
  const option = { type: 'string', title: 'A setting', description: 'A setting.' };
  const userConfig = {
    team: { ...option, required: true },
    region: { ...option, default: 'eu' },
    seats: { ...option, type: 'number', default: 2 },
    strict: { ...option, type: 'boolean', default: true },
    license: { ...option, sensitive: true, required: true },
  };
  const args = ['Given', ...Object.keys(userConfig).map((name) => variable(`user_config.${name}`))];
  const SessionStart = [
    { hooks: [{ type: 'command', command: 'echo', args }] },
    ...runs('echo "By default $CLAUDE_PLUGIN_OPTION_REGION"'),
  ];
  const files = {
    [MANIFEST]: { name: 'my.kitchen', userConfig },
    ...skill('menu', suite(job(), negative('one'))),
    'hooks/hooks.json': { hooks: { SessionStart } },
  };
  const model = await scriptedModel(() => say('Done with made-up-4f9d.'));
  const given = {
    CLAUDE_PLUGIN_OPTION_TEAM: 'core',
    CLAUDE_PLUGIN_OPTION_SEATS: '12',
    CLAUDE_PLUGIN_OPTION_STRICT: 'false',
    CLAUDE_PLUGIN_OPTION_LICENSE: 'made-up-4f9d',
  };
  const flags = Object.keys(given).flatMap((name) => ['--pass-env', name]);
  const result = await run(folder(files), flags, { ...model.env, ...given });
  expect([endings(result.record), notesOf(result, 'hook-failed')]).toEqual([{ job: 'passed', one: 'passed' }, []]);
  for (const { raw } of model.requests) {
    expect(raw).toContain('Given core eu 12 false made-up-4f9d');
    expect(raw).toContain('By default eu');
  }
  expect(JSON.stringify(result.record)).toContain('Done with [redacted].');
  expect(spawnSync('grep', ['-r', 'made-up-4f9d', result.output]).status).toBe(1);
});

test("a marketplace entry's settings count, unless the plugin has a manifest of its own", async () => {
  const market = (team: string) => {
    const userConfig = { team: { type: 'string', title: 'A setting', description: 'A setting.', default: team } };
    const plugins = [{ name: 'kitchen', source: './', strict: false, userConfig }];
    return { '.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Shop' }, plugins } };
  };
  const written = variable('user_config.team');
  const evals = suite(job([{ contains: 'blue' }], { prompt: '/menu' }));
  const root = repository({ ...market('blue'), ...skill('menu', evals, `Cook for ${written}.`) });
  const model = await scriptedModel(({ raw }) => say(/Cook for (\S+)\./.exec(raw)?.[1] ?? 'Nobody.'));
  writeFiles(root, market('red'));
  expect((await run(root, ['--base', 'main'], model.env)).record.verdict).toBe('fail');
  writeFiles(root, { [MANIFEST]: { name: 'kitchen' } });
  await run(root, [], model.env);
  expect(model.requests.at(-1)?.raw).toContain(`Cook for ${written}.`);
});

test('with no sandbox, what a trial puts beside its workspace is gone in the next', async () => {
  const model = await inTurn(shell('mkdir ../beside && touch made'));
  const root = folder(skill('menu', suite(job([{ file: 'made' }], { trials: 2 }))));
  const result = await run(root, ['--sandbox', 'none', ...ONE_BY_ONE], model.env);
  expect(result.record.cases[0].trials.map(({ outcome }) => outcome)).toEqual(['passed', 'passed']);
});
