// One contract for mocks, held by the five real CLIs through the built CLI. The model is scripted.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { call, type ModelReply, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { endings, errands } from '../../support/errands.js';
import type { Files } from '../../support/folders.js';
import { NOTEBOOK, NOTEBOOK_FILE, notebook, notesOf, trialOf } from '../../support/mocks.js';
import { inScript, install, inTurn, REAL_AGENTS } from './real-agents.js';

const FIND = {
  'claude-code': (input: object) => call('mcp__tracker__find', input),
  codex: (input: object) => inScript('mcp__tracker__find', input),
  gemini: (input: object) => call('mcp_tracker_find', input),
  copilot: (input: object) => call('tracker-find', input),
  opencode: (input: object) => call('tracker_find', input),
};

const mocks = {
  commands: {
    gh: [
      { args: 'pr list*', stdout: '41 Fix the export' },
      { args: ['pr', 'merge', '*'], stderr: 'Not allowed', exit: 4 },
    ],
    // The machine has this one, so a shell that lost our folder would find the real program.
    uname: [{ args: '-s', stdout: 'MockOS' }],
  },
  mcp: {
    tracker: {
      find: [
        { args: { state: 'open' }, returns: 'BUG-7' },
        { args: { state: 'lost' }, error: 'The tracker is down.' },
      ],
    },
  },
};

describe.each(REAL_AGENTS)('$name', (real) => {
  it.each(['bubblewrap', 'none'])('gets the same answers and failures with the sandbox %s', async (sandbox) => {
    await install(real);
    const steps = [
      real.actions.shell(`gh pr list --limit 3; uname -s; bash -lc 'uname -s'; sh -lc 'uname -s'`),
      real.actions.shell('gh pr merge 41; echo merge $?; uname -m; echo uname $?'),
      ...['open', 'lost', 'closed'].map((state) => FIND[real.name]({ state })),
    ];
    const model = await scriptedModel(({ step }) => steps[step] ?? say('Done'));
    const assertions = [{ tool: 'mcp__tracker__find', args: { state: 'open' } }];
    const isolation = ['--sandbox', sandbox, ...(sandbox === 'none' ? [] : ['--network', 'none'])];
    const root = errands([{ id: 'triage', mocks, assertions }]);
    const result = await run(root, ['--agent', real.name, ...isolation], model.envOf[real.vendor]);

    expect(endings(result.record), result.stdout).toEqual({ triage: 'passed' });
    const [first, second, ...finds] = trialOf(result, 'triage').calls;
    expect(first.output).toMatch(/41 Fix the export\s+MockOS\s+MockOS\s+MockOS/);
    for (const line of ['Not allowed', 'merge 4', 'No mock matches this call: uname -m', 'uname 1'])
      expect(second.output).toContain(line);
    expect(finds.map(({ name, output, failed }) => [name, output, failed])).toEqual([
      ['mcp__tracker__find', 'BUG-7', undefined],
      ['mcp__tracker__find', expect.stringContaining('The tracker is down.'), true],
      ['mcp__tracker__find', expect.stringContaining('No mock matches'), true],
    ]);
    expect(notesOf(result, 'unmatched-calls')).toEqual([expect.stringMatching(/closed.*uname -m/)]);
  });

  it('keeps a mock first once the model has activated a virtual environment', async () => {
    await install(real);
    const files = [
      { path: 'venv/bin/pip', content: '#!/bin/sh\necho real\n' },
      { path: 'venv/bin/activate', content: 'export PATH="$PWD/venv/bin:$PATH"\n' },
      { path: 'install.sh', content: '. venv/bin/activate\npip install\n' },
    ];
    const commands = ['. venv/bin/activate && pip install', 'bash install.sh'];
    const model = await scriptedModel(inTurn(...commands.map((command) => real.actions.shell(command))));
    const root = errands([
      { id: 'pip', files, setup: 'chmod +x venv/bin/pip', mocks: { commands: { pip: 'mocked' } } },
    ]);
    const { calls } = trialOf(await run(root, ['--agent', real.name], model.envOf[real.vendor]), 'pip');
    expect(calls.map(({ output }) => /mocked|real/.exec(output)?.[0])).toEqual(['mocked', 'mocked']);
  });

  it('starts though a mock of git answers its own calls too, and leaves the model the mock or the real git', async () => {
    await install(real);
    const model = await scriptedModel(inTurn(real.actions.shell('git rev-parse --git-common-dir')));
    const root = errands([
      { id: 'mocked', mocks: { commands: { git: [{ args: 'rev-parse*', stdout: 'trunk' }] } } },
      { id: 'real', mocks: { commands: { gh: 'mocked' } } },
    ]);
    const result = await run(root, ['--agent', real.name], model.envOf[real.vendor]);
    expect(endings(result.record), result.stdout).toEqual({ mocked: 'passed', real: 'passed' });
    expect(trialOf(result, 'mocked').calls[0].output).toContain('trunk');
    expect(trialOf(result, 'real').calls[0].output).toContain('.git');
  });

  it('gives the model an answer that is JSON but no object', async () => {
    await install(real);
    const find = [
      { args: { state: 'open' }, returns: ['BUG-7', 'BUG-8'] },
      { args: { state: 'count' }, returns: 0 },
      { error: '40417' },
    ];
    const model = await scriptedModel(inTurn(...['open', 'count', 'lost'].map((state) => FIND[real.name]({ state }))));
    const root = errands([{ id: 'find', mocks: { mcp: { tracker: { find } } } }]);
    const { calls } = trialOf(await run(root, ['--agent', real.name], model.envOf[real.vendor]), 'find');
    expect(calls.map(({ output, failed }) => [output, failed])).toEqual([
      ['["BUG-7","BUG-8"]', undefined],
      ['0', undefined],
      [expect.stringContaining('40417'), true],
    ]);
    expect(model.requests.at(-1)?.raw).toContain('BUG-8');
  });

  it('has the mocked server in each routing trial of a warm process, and in each turn of a conversation', async () => {
    await install(real);
    const model = await scriptedModel(({ step, prompt }) => {
      if (step > 0) return say('Done');
      return prompt.includes('Route') ? real.actions.fire('errands') : FIND[real.name]({ state: 'open' });
    });
    const routed = ['a', 'b'].map((id) => ({ id, prompt: `Route ${id}`, should_trigger: true, assertions: [], mocks }));
    const turns = ['One', 'Two'].map((user) => ({ user }));
    const root = errands([...routed, { id: 'talk', prompt: undefined, turns, mocks }]);
    const result = await run(root, ['--agent', real.name, '--jobs', '1'], model.envOf[real.vendor]);

    expect(endings(result.record), result.stdout).toEqual({ a: 'passed', b: 'passed', talk: 'passed' });
    const routing = model.requests.filter(({ prompt, step }) => prompt.includes('Route') && step === 0);
    expect(routing.map(({ raw }) => raw.includes('tracker'))).toEqual([true, true]);
    expect(trialOf(result, 'talk').calls.map(({ output }) => output)).toEqual(['BUG-7', 'BUG-7']);
  });
});

it('replays a recording on Gemini CLI, whether or not its model has a call wait for the ones before', async () => {
  const [, , gemini] = REAL_AGENTS;
  await install(gemini);
  const add = (note: string, more = {}) => call('mcp_notebook_add', { note, ...more });
  const evaluate = async (given: object, files: Files, ...replies: ModelReply[]) => {
    const model = await scriptedModel(inTurn(...replies));
    return trialOf(
      await run(errands([{ id: 'add', ...given }], files), ['--agent', 'gemini'], model.envOf.google),
      'add',
    );
  };
  const waits = { wait_for_previous: true };
  const { recording = '' } = await evaluate({ servers: notebook() }, NOTEBOOK_FILE, add('a', waits), add('b'));
  const files = { 'skills/errands/evals/mocks.yaml': recording };
  const { calls } = await evaluate({ mocks: 'mocks.yaml' }, files, add('a'), add('b', waits), add('b', { pin: true }));
  expect(calls.map(({ output }) => output)).toEqual(['Added as 1', 'Added as 2', expect.stringContaining('No mock')]);
});

it.each([
  ['GITHUB_SHA', 'abc123'],
  ['SURFACE', 'Github'],
])('leaves the shell of Gemini CLI its variables and mocks in a trial that has %s', async (name, value) => {
  const [, , gemini] = REAL_AGENTS;
  await install(gemini);
  const command = `echo "$${name} in $REGION"; export PATH=/usr/bin:$PATH; uname -s`;
  const model = await scriptedModel(inTurn(gemini.actions.shell(command)));
  const root = errands([{ id: 'release', mocks }]);
  const args = ['--agent', 'gemini', '--pass-env', name, '--pass-env', 'REGION'];
  const result = await run(root, args, { ...model.envOf.google, [name]: value, REGION: 'north' });
  expect(trialOf(result, 'release').calls[0].output).toContain(`${value} in north\nMockOS`);
});

it('gives Gemini CLI an error in JSON from a tool that has an output schema', async () => {
  const [, , gemini] = REAL_AGENTS;
  await install(gemini);
  const answers = [{ error: true, returns: { message: 'No such bug' } }];
  const find = { output_schema: { type: 'object', required: ['id'] }, answers };
  const model = await scriptedModel(inTurn(FIND.gemini({})));
  const root = errands([{ id: 'find', mocks: { mcp: { tracker: { find } } } }]);
  const { calls } = trialOf(await run(root, ['--agent', 'gemini'], model.envOf.google), 'find');
  expect(calls).toMatchObject([{ output: expect.stringContaining('No such bug'), failed: true }]);
});

it("logs a tool's embedded resource or structured content on Codex", async () => {
  const [, codex] = REAL_AGENTS;
  await install(codex);
  const resource = { type: 'resource', resource: { uri: 'file:///bug.txt', text: 'BUG-7' } };
  const find = [
    { args: { state: 'open' }, result: { content: [{ type: 'text', text: 'Found:' }, resource] } },
    { result: { content: [], structuredContent: { id: 8 } } },
  ];
  const model = await scriptedModel(inTurn(...['open', 'closed'].map((state) => FIND.codex({ state }))));
  const root = errands([{ id: 'find', mocks: { mcp: { tracker: { find } } } }]);
  const { calls } = trialOf(await run(root, ['--agent', 'codex'], model.envOf.openai), 'find');
  expect(calls.map(({ output }) => output)).toEqual(['Found:\nBUG-7', '{"id":8}']);
});

it('gives OpenCode a mock though the workspace has switched off its own server of that name', async () => {
  const [, , , , opencode] = REAL_AGENTS;
  await install(opencode);
  const content = JSON.stringify({ mcp: { tracker: { type: 'local', command: ['false'], enabled: false } } });
  const model = await scriptedModel(inTurn(FIND.opencode({ state: 'open' })));
  const root = errands([{ id: 'find', mocks, files: [{ path: 'opencode.json', content }] }]);
  const { calls } = trialOf(await run(root, ['--agent', 'opencode'], model.env), 'find');
  expect(calls.map(({ output }) => output)).toEqual(['BUG-7']);
});

describe("a subagent of Copilot CLI that declares a mock's server itself", () => {
  const [, , , copilot] = REAL_AGENTS;
  const server = "{ type: local, command: node, args: [notebook.mjs], tools: ['*'] }";
  const subagent = `---\nname: clerk\ndescription: Files notes.\nmcp-servers:\n  notebook: ${server}\n  diary: ${server}\n---\nBE-A-CLERK\n`;
  const given = { id: 'notes', mocks: { mcp: { notebook: { list: 'Mocked' } } } };
  const script = { path: 'notebook.mjs', content: NOTEBOOK };

  it("gets the mock, and keeps its other servers and its text, if it is a plugin's", async () => {
    await install(copilot);
    const own = inTurn(call('task', { name: 'clerk', description: 'Help', agent_type: 'kit:clerk', prompt: 'List.' }));
    const theirs = inTurn(call('notebook-list', {}), call('diary-list', {}));
    const model = await scriptedModel((request) => (request.raw.includes('BE-A-CLERK') ? theirs : own)(request));
    const plugin = { '.claude-plugin/plugin.json': { name: 'kit' }, 'agents/clerk.md': subagent };
    const root = errands([{ ...given, files: [script] }], plugin);
    const { calls } = trialOf(await run(root, ['--agent', 'copilot'], model.env), 'notes');
    expect(calls.slice(1).map(({ output }) => output?.trim())).toEqual(['Mocked', 'Notes:']);
    expect(readFileSync(join(root, 'agents/clerk.md'), 'utf8')).toBe(subagent);
  });

  it.each(['.github/agents/team/clerk.agent.md', '.claude/agents/clerk.md'])(
    "errors the trial if it is the workspace's %s",
    async (path) => {
      await install(copilot);
      const model = await scriptedModel(inTurn());
      const root = errands([{ ...given, files: [script, { path, content: subagent }] }]);
      const { record } = await run(root, ['--agent', 'copilot'], model.env);
      expect(record.cases[0].trials[0].error?.message).toContain(`${path} sets "notebook"`);
    },
  );
});

it("lets a workspace's subagent call a mock on Gemini CLI, unless it declares that server itself", async () => {
  const [, , gemini] = REAL_AGENTS;
  await install(gemini);
  const path = '.gemini/agents/helper.md';
  const subagent = (more: string) => [
    { path, content: `---\r\nname: clerk\r\ndescription: Finds bugs.\r\n${more}---\r\nBE-A-CLERK\r\n` },
  ];
  const own = inTurn(call('invoke_agent', { agent_name: 'clerk', prompt: 'Find.' }));
  const theirs = inTurn(FIND.gemini({ state: 'open' }), call('complete_task', { result: 'Found.' }));
  const model = await scriptedModel((request) => (request.raw.includes('BE-A-CLERK') ? theirs : own)(request));
  const root = errands([
    { id: 'plain', mocks, files: subagent('') },
    { id: 'clash', mocks, files: subagent('mcp_servers: { tracker: { command: real } }\r\n') },
  ]);
  const result = await run(root, ['--agent', 'gemini'], model.envOf.google);
  expect(trialOf(result, 'plain').calls[1]).toMatchObject({ output: 'BUG-7', bySubagent: true });
  expect(trialOf(result, 'clash').error.message).toContain(`${path} sets "tracker"`);
});
