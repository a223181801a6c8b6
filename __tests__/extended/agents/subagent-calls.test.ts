// Gemini CLI and OpenCode send no events for what a subagent does. The CLIs are real, and the model is scripted.
import { describe, expect, it, onTestFinished } from 'vitest';
import { callsOf } from '../../../src/agents/transcript.js';
import { startTracker } from '../../servers/mcp.js';
import { call, type ModelReply, type ModelRequest, type Script, say } from '../../servers/model.js';
import { BODY, openSession } from './open-session.js';
import { install, patch, REAL_AGENTS } from './real-agents.js';

const [claude, codex, gemini, , opencode] = REAL_AGENTS;

/** Gives each prompt its replies, whether a user or an agent wrote it, and then ends. */
const byPrompt =
  (plays: Record<string, ModelReply[]>): Script =>
  ({ prompt, step, tools }) =>
    plays[prompt]?.[step] ??
    (tools.includes('complete_task') ? call('complete_task', { result: { response: 'Done.' } }) : say('Done.'));

describe.each([gemini, opencode])('$name', (real) => {
  const { actions: act, vendor } = real;

  it("logs a subagent's calls as it does the agent's own, and where they were made", async () => {
    const tracker = await startTracker();
    onTestFinished(tracker.close);
    const servers = [{ name: 'tracker', url: tracker.url }];
    const { model, send, at } = await openSession(await install(real), { vendor, mode: 'behavior', servers });
    const find = (state: string) => call(real === gemini ? 'mcp_tracker_find' : 'tracker_find', { state });
    const work = [
      act.fire('tides'),
      act.write(at('table.txt'), 'high\n'),
      act.edit(at('table.txt'), 'high', 'low'),
      act.read(at('table.txt')),
      act.read(at('missing.txt')),
      act.search('harbour'),
      call('glob', { pattern: 'notes.*' }),
      act.shell('rm table.txt; exit 3'),
      find('open'),
      // OpenCode fails a subagent whose last call failed.
      find('broken'),
    ];
    model.script = byPrompt({ 'Alone.': work, 'Go.': [act.delegate('HELP'), act.shell('true')], HELP: work });
    const own = callsOf((await send('Alone.')).steps);
    const reply = await send('Go.');
    const [first, ...rest] = callsOf(reply.steps);

    expect(own).toHaveLength(work.length);
    expect([first, rest.pop()].map((step) => [step?.name, step?.bySubagent])).toEqual([
      ['agent', undefined],
      ['shell', undefined],
    ]);
    const shapeOf = ({ name, nativeName, failed, input: { cwd: _, ...input } }) => [name, nativeName, failed, input];
    expect(rest.map(shapeOf)).toEqual(own.map(shapeOf));
    expect(rest.every(({ bySubagent }) => bySubagent)).toBe(true);
    expect(rest.at(-2)).toMatchObject({ name: 'mcp__tracker__find', output: 'BUG-7 is open' });
    expect(JSON.stringify(reply)).not.toContain(BODY);
    expect(reply.answer).toBe('Done.');
  });

  it('logs the calls of subagents that work side by side, each in its own turn only', async () => {
    const { model, send } = await openSession(await install(real), { vendor, mode: 'behavior' });
    const both = { calls: ['A', 'B'].flatMap((prompt) => act.delegate(prompt).calls ?? []) };
    model.script = byPrompt({ 'Go.': [both], A: [act.shell('echo A')], B: [act.shell('echo B')] });
    const calls = callsOf((await send('Go.')).steps).filter(({ bySubagent }) => bySubagent);
    expect(calls.map(({ input }) => input.command).sort()).toEqual(['echo A', 'echo B']);
    expect(callsOf((await send('Thanks.')).steps)).toEqual([]);
  });
});

it('logs only the new calls of a subagent that OpenCode takes up again', async () => {
  const { model, send, at } = await openSession(await install(opencode), { vendor: 'openai', mode: 'behavior' });
  const { delegate, shell } = opencode.actions;
  model.script = byPrompt({ 'Go.': [delegate('HELP')], HELP: [shell('true')] });
  const [first] = callsOf((await send('Go.')).steps);
  const task_id = /ses_\w+/.exec(first.output ?? '')?.[0];
  model.script = byPrompt({
    'Again.': [call('task', { description: 'Help', subagent_type: 'general', prompt: 'MORE', task_id })],
    MORE: [call('apply_patch', { patchText: patch('*** Add File: a.txt', '+a') })],
  });
  expect(callsOf((await send('Again.')).steps)).toMatchObject([
    { name: 'agent', output: expect.stringContaining(String(task_id)) },
    { name: 'write', input: { path: at('a.txt') }, bySubagent: true },
  ]);
});

it("logs the calls and results of a subagent's own subagent on Claude Code, and not its words", async () => {
  const { model, send, at } = await openSession(await install(claude), { vendor: 'anthropic', mode: 'behavior' });
  const { delegate, read, shell } = claude.actions;
  model.script = byPrompt({
    'Go.': [delegate('OUTER')],
    OUTER: [delegate('INNER')],
    // Only the second asks for permission.
    INNER: [read(at('notes.txt')), shell('echo low | tee table.txt'), say('Theirs.')],
  });
  const { steps } = await send('Go.');
  expect(callsOf(steps).slice(2)).toMatchObject([
    { name: 'read', output: expect.stringContaining('harbour'), bySubagent: true },
    { name: 'shell', output: 'low', bySubagent: true },
  ]);
  expect(steps.filter(({ kind }) => kind === 'assistant')).toEqual([{ kind: 'assistant', text: 'Done.' }]);
});

it('ends a turn of Claude Code only once its workflow has, and the model has heard of that', async () => {
  const { model, send } = await openSession(await install(claude), { vendor: 'anthropic', mode: 'behavior' });
  const script = "export const meta = { name: 'help', description: 'Helps.' };\nreturn await agent('HELP');";
  model.script = ({ prompt, step, raw }) => {
    if (prompt === 'Thanks.') return say('Welcome.');
    if (!raw.includes('"Go.')) return step ? say('THEIRS') : { ...claude.actions.shell('touch a'), delayMs: 1500 };
    if (raw.includes('THEIRS')) return say('It is over.');
    return step ? say('It has begun.') : call('Workflow', { script });
  };
  const { steps, answer, usage } = await send('Go.');
  expect(callsOf(steps).map(({ name }) => name)).toEqual(['Workflow', 'shell']);
  expect([answer, usage?.requests]).toEqual(['It is over.', 3]);
  expect((await send('Thanks.')).answer).toBe('Welcome.');
});

it.each([undefined, '1'])(
  'starts a subagent of Codex with the conversation if fork_turns is %s',
  async (fork_turns) => {
    const { model, send } = await openSession(await install(codex), { vendor: 'openai', mode: 'behavior' });
    const isSubagent = ({ headers }: ModelRequest) => 'x-codex-parent-thread-id' in headers;
    const parent = [
      codex.actions.shell('echo mine'),
      call('collaboration.spawn_agent', { task_name: 'help', message: 'HELP', fork_turns }),
      call('collaboration.wait_agent', { timeout_ms: 10_000 }),
      say('Mine.'),
    ];
    const subagent = [codex.actions.shell('echo theirs'), say('Theirs.')];
    model.script = (request) => (isSubagent(request) ? subagent : parent).shift() ?? say('One too many.');
    const { steps, answer, usage } = await send('Chart the harbour.');
    const commands = callsOf(steps).filter(({ name }) => name === 'shell');
    expect(commands.map(({ output, bySubagent }) => [output, bySubagent])).toEqual([
      ['mine\n', undefined],
      ['theirs\n', true],
    ]);
    expect(model.requests.find(isSubagent)?.raw).toContain('Chart the harbour.');
    expect([answer, usage?.requests]).toEqual(['Mine.', model.requests.length]);
  },
);
