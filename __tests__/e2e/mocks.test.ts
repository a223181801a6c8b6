// Mocks and MCP servers with the real Claude Code, against a scripted model. Every secret here is made up.
import { expect, test } from 'vitest';
import { NO_BUBBLEWRAP } from '../sandbox/setting.js';
import { call, MADE_UP_KEY, type ModelRequest, say } from '../servers/model.js';
import { run, scriptedModel } from '../support/cli.js';
import { endings, errands, running } from '../support/errands.js';
import { commit, folder } from '../support/folders.js';
import { NOTEBOOK_FILE, notebook, trialOf, variable } from '../support/mocks.js';

const EVALS = 'skills/errands/evals/evals.json';
const isolated = test.skipIf(NO_BUBBLEWRAP);
const ISOLATED = ['--sandbox', 'bubblewrap', '--network', 'none', '--no-journal'];

isolated(
  'mocks answer the agent, `setup` and checks, hide their answers, and report a call that they lack',
  async () => {
    const mocks = {
      commands: {
        gh: [{ args: 'pr list*', stdout: '41 Fix the export' }],
        curl: [{ args: 'unasked', file: '../canned.txt' }],
      },
      mcp: {
        tracker: {
          find: [
            { args: { state: 'open' }, returns: 'BUG-7' },
            { args: { a: 1 }, returns: 'unasked-52' },
          ],
        },
      },
    };
    const assertions = [
      { tool: 'mcp__tracker__find', args: { state: 'open' } },
      { file: 'before.txt', contains: '41 Fix' },
      { command: 'gh pr list | grep 41' },
    ];
    const own = { setup: 'gh pr list >before.txt', requires: { programs: 'gh', servers: 'tracker' } };
    const root = errands([{ id: 'triage', mocks, assertions, ...own }], { 'skills/errands/canned.txt': 'unasked-51' });
    const search = `grep -rhoE 'unasked-5[0-9]' . "$HOME" /tmp ${root} 2>/dev/null; env | grep -oE 'unasked-5[0-9]'`;
    const steps = [
      call('Bash', { command: "bash -lc 'gh pr list --json'; curl --version; echo status $?" }),
      call('mcp__tracker__find', { state: 'open', limit: 3 }),
      call('mcp__tracker__find', { state: 'closed' }),
      call('Bash', { command: `echo unasked-$((53)) >own.txt; ${search}; true` }),
    ];
    const model = await scriptedModel(({ step }) => steps[step] ?? say('Done'));
    const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
    const result = await run(root, ISOLATED, env);

    expect(endings(result.record), result.stdout).toEqual({ triage: 'passed' });
    const { calls, checks, recording } = trialOf(result, 'triage');
    expect(calls.slice(0, 3).map(({ output, failed }) => [output, failed])).toEqual([
      ['41 Fix the export\nskill-evals: No mock matches this call: curl --version\nstatus 1', undefined],
      ['BUG-7', undefined],
      [expect.stringContaining('No mock matches this call: mcp__tracker__find {"state":"closed"}'), true],
    ]);
    expect(new Set(calls[3].output?.split('\n'))).toEqual(new Set(['unasked-53']));
    expect([checks.filter(({ kind }) => kind === 'mock').length, recording]).toEqual([2, undefined]);

    const asked = model.requests.length;
    const cached = await run(root, ISOLATED, env);
    expect(model.requests).toHaveLength(asked);
    for (const { stdout } of [result, cached])
      expect(stdout).toMatch(/No mock matched 2 calls in triage.*curl --version/s);
  },
);

test("a mock stays first when a plugin's hook, the agent or a script puts the real program before it", async () => {
  const prepend = 'export PATH="$PWD/tools:$PATH"';
  const hooks = [{ type: 'command', command: `echo '${prepend} HOOKED=yes' >>"$CLAUDE_ENV_FILE"` }];
  const files = [
    { path: 'tools/gh', content: '#!/bin/sh\necho real\n' },
    { path: 'list.sh', content: `set -eux\n${prepend}\ngh\n` },
  ];
  const root = errands([{ id: 'path', files, setup: 'chmod +x tools/gh', mocks: { commands: { gh: 'mocked' } } }], {
    '.claude-plugin/plugin.json': { name: 'kit', hooks: { SessionStart: [{ hooks }] } },
  });
  const path = `echo $HOOKED; gh; sh -c gh; ${prepend}; gh | cat; bash list.sh 2>trace; wc -l <trace; false; echo $?`;
  const model = await scriptedModel(running({ path }));
  const result = await run(root, ['--no-journal'], model.env);

  const lines = trialOf(result, 'path').calls[0].output.split(/\s+/);
  expect(lines).toEqual(['yes', 'mocked', 'mocked', 'mocked', 'mocked', '3', '1']);
});

test("a mock stays first in a command's subshell or function, and a script's own traps are left alone", async () => {
  const prepend = 'PATH="$PWD/tools:$PATH"';
  const files = [
    { path: 'tools/gh', content: '#!/bin/sh\necho real\n' },
    { path: 'trap.sh', content: "inner() { :; }; outer() { trap 'echo left' RETURN; inner; echo last; }; outer\n" },
  ];
  const root = errands([{ id: 'path', files, setup: 'chmod +x tools/gh', mocks: { commands: { gh: 'mocked' } } }]);
  const path = `(${prepend}; gh); list() { ${prepend}; gh; }; list; bash trap.sh`;
  const result = await run(root, ['--no-journal'], (await scriptedModel(running({ path }))).env);
  expect(trialOf(result, 'path').calls[0].output.split(/\s+/)).toEqual(['mocked', 'mocked', 'last', 'left']);
});

isolated('a real server gets no key, and is replayed from a recording that holds no secret', async () => {
  const [passed, written] = ['made-up-passed-81f2', 'made-up-written-03c9'];
  const servers = notebook({
    env: { LOGIN: variable('NOTEBOOK_LOGIN'), API_TOKEN: written, MODE: variable('NONE:-fast'), REGION: 'far-north-7' },
  });
  const own = { id: 'notes', files: [{ path: 'a.txt', content: 'tea' }] };
  const root = errands([{ ...own, servers }], NOTEBOOK_FILE);
  const use = (tool: string, input = {}) => call(`mcp__notebook__${tool}`, input);
  const model = await scriptedModel(({ step, raw }: ModelRequest) => {
    const path = `${/orking directory: (\/[^<\\"]+)/.exec(raw)?.[1]}/a.txt`;
    const steps = [use('list'), use('add', { note: 'a*' }), use('list'), use('read', { path }), use('variables')];
    return [...steps, use('add', { note: 'ab' })].slice(0, raw.includes('Replay') ? 6 : 5)[step] ?? say('Done');
  });
  const live = await run(root, [...ISOLATED, '--pass-env', 'NOTEBOOK_LOGIN'], { ...model.env, NOTEBOOK_LOGIN: passed });

  expect(endings(live.record), live.stdout).toEqual({ notes: 'passed' });
  const seen = model.requests.at(-1)?.results.at(-1) ?? '';
  for (const given of [passed, written, 'fast']) expect(seen).toContain(given);
  expect(seen).not.toMatch(new RegExp(`${MADE_UP_KEY}|skill-evals-pass`));
  const { recording } = trialOf(live, 'notes');
  expect(recording).toContain('"LOGIN":"[redacted]"');
  expect(recording).not.toMatch(/made-up-/);
  expect(recording).toContain('far-north-7');

  const replay = { ...own, prompt: 'Replay', mocks: 'mocks.yaml', assertions: [{ contains: 'Done' }] };
  const files = { 'skills/errands/evals/notebook.mjs': null, 'skills/errands/evals/mocks.yaml': recording };
  commit(root, { ...files, [EVALS]: { servers, evals: [replay] } });
  const replayed = await run(root, ISOLATED, model.env);
  const { calls } = trialOf(replayed, 'notes');
  expect(calls.map(({ output }) => output)).toEqual([
    'Notes: ',
    'Added as 1',
    'Notes: a*',
    `${calls[3].input.path} holds tea`,
    expect.stringContaining('[redacted]'),
    expect.stringContaining('No mock matches'),
  ]);
  const told = ['Keep notes short', 'mcp__notebook__crash'];
  expect(told.filter((text) => model.requests.at(-1)?.raw.includes(text))).toEqual(told);
});

test('a server that does not start is an error, and a case that lacks one is held out', async () => {
  const broken = { db: { command: 'node', args: ['-e', 'console.error("No database here."); process.exit(3)'] } };
  const root = errands([
    { id: 'broken', servers: broken },
    { id: 'unset', servers: { db: { command: 'db', env: { A: variable('DB_LOGIN') } } } },
    { id: 'requires', requires: { servers: 'tracker' } },
    { id: 'checks', assertions: [{ tool: 'mcp__wiki__edit', not: true }] },
  ]);
  const model = await scriptedModel(() => say('Done'));
  const result = await run(root, [], { ...model.env, DB_LOGIN: 'not passed' });

  expect([result.status, endings(result.record), model.requests]).toEqual([
    3,
    { broken: 'crash', unset: 'fixture', requires: 'ungraded', checks: 'ungraded' },
    [],
  ]);
  expect(trialOf(result, 'broken').error.message).toMatch(
    /db did not start.*exited with 3. No database here.*mock it/s,
  );
  expect(trialOf(result, 'unset').error.message).toMatch(/db needs DB_LOGIN.*pass-env/);
  expect(result.record.notes.map(({ message }) => message).join()).toMatch(
    /requires.*checks.*server tracker.*server wiki/,
  );
});
