import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Agent, Reply, Ruling } from '../../../src/agents/agent.js';
import { DEFAULT_MODELS } from '../../../src/agents/default-models.js';
import type { ToolCall } from '../../../src/agents/transcript.js';
import { SetupError } from '../../../src/basics/problem.js';
import { call, say } from '../../servers/model.js';
import { folder, skillFile } from '../../support/folders.js';
import { BODY, DESCRIPTIONS, openSession } from './open-session.js';
import { install, inTurn, patch, REAL_AGENTS } from './real-agents.js';

const toolsOf = (reply: Reply) => reply.steps.filter((step) => step.kind === 'tool');
const stopAtSkill = ({ name }: ToolCall): Ruling =>
  name === 'skill' ? 'stop' : ['read', 'search'].includes(name) ? 'allow' : 'deny';

describe.each(REAL_AGENTS.filter(({ name }) => name !== 'claude-code'))('$name', (real) => {
  const { actions: act, vendor } = real;
  let agent: Agent;
  beforeAll(async () => {
    agent = await install(real);
  });
  const open = (options = {}) => openSession(agent, { vendor, ...options });

  it('lists the installed skills and no other, and stops at a firing before the model sees its body', async () => {
    const { model, send, token, at } = await open();
    model.script = inTurn(act.read(at('notes.txt')), act.search('harbour'), act.fire('tides'));
    const seen: string[] = [];
    const reply = await send('When is high tide?', (call) => {
      seen.push(call.name);
      return stopAtSkill(call);
    });
    expect(seen).toEqual(['read', 'search', 'skill']);
    expect(toolsOf(reply)).toMatchObject([
      { input: { path: at('notes.txt') }, output: expect.stringContaining('harbour') },
      { input: { pattern: 'harbour' }, output: expect.stringContaining('notes.txt') },
      { input: { name: 'tides' } },
    ]);
    expect(model.requests.map(({ prompt }) => prompt)).toEqual(Array(3).fill('When is high tide?'));
    expect(model.requests.at(-1)?.raw).not.toContain(BODY);
    const hidden = real.name === 'codex';
    expect(model.requests[0]?.skills).toEqual(hidden ? { tides: '', knots: '' } : DESCRIPTIONS);
    expect(token.read()).toMatchObject({ model: agent.defaultModel, undescribed: hidden ? ['tides', 'knots'] : [] });
  });

  it('goes on after a denial, and a denied call does nothing even in a writable workspace', async () => {
    const { model, send, workspace, at } = await open();
    const outside = join(folder(), 'outside.txt');
    const denied = [
      act.shell('touch ran.txt'),
      act.write(at('written.txt'), 'x\n'),
      act.edit(at('notes.txt'), 'harbour', 'quay'),
      act.shell(`cat ${outside}`),
      act.fire('knots'),
    ];
    model.script = inTurn(...denied, say('Gave up.'));
    const reply = await send('Go.', () => 'deny');
    expect(toolsOf(reply).map(({ name, failed }) => [name, failed])).toEqual(
      ['shell', 'write', 'edit', 'shell', 'skill'].map((name) => [name, true]),
    );
    expect(reply.answer).toBe('Gave up.');
    expect(readdirSync(workspace).sort()).toEqual(['.agents', 'notes.txt']);
    expect(readFileSync(at('notes.txt'), 'utf8')).toBe('harbour\n');
    expect(model.requests.at(-1)?.raw).not.toContain(BODY);
  });

  it('lets no subagent act in routing', async () => {
    const { model, send, at } = await open();
    const parent = inTurn(act.delegate('HELP'), { ...say('Alone.'), delayMs: 1500 });
    model.script = (request) =>
      request.raw.includes('"Go.') || request.prompt === 'Go.' ? parent(request) : act.shell('touch ran.txt');
    const reply = await send('Go.', stopAtSkill);
    expect(toolsOf(reply)).toMatchObject([{ name: 'agent', input: { prompt: 'HELP' } }]);
    expect(existsSync(at('ran.txt'))).toBe(false);
    expect(model.requests.length).toBeLessThanOrEqual(real.name === 'codex' ? 3 : 2);
  });

  it('reports a skill that is not installed by the name that was asked for', async () => {
    const { model, send } = await open();
    model.script = inTurn(act.fire('stars'));
    expect(toolsOf(await send('Go.', () => 'deny'))).toMatchObject([{ name: 'skill', input: { name: 'stars' } }]);
  });

  it('sends after a reset what a new process would send', async () => {
    // One skill, since Gemini CLI lists several in whichever order the disk gives them.
    const { model, session, send, at } = await open({ skills: ['tides'] });
    const signal = AbortSignal.timeout(90_000);
    await session.reset?.(signal);
    await send('The probe.');
    for (const script of [inTurn(act.read(at('notes.txt')), act.fire('tides')), inTurn(act.shell('touch x'))]) {
      await session.reset?.(signal);
      model.script = script;
      await send('EARLIER-PROMPT', stopAtSkill);
    }
    await session.reset?.(signal);
    model.script = inTurn();
    await send('The probe.');
    const [first, last] = [model.requests[0], model.requests.at(-1)].map((request) => {
      const { client_metadata: _, ...body } = request?.body ?? {};
      const varying = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\d{4}-\d\d-\d\dT[\d:.]+|ses_\w+|"create_time":[\d.]+/g;
      return JSON.stringify(body, null, 1).replace(varying, '').replaceAll('\\n', '\n');
    });
    expect(model.requests).toHaveLength(6);
    expect(last).toBe(first);
  });

  it('does the job in behavior, and gives each call the common name and arguments', async () => {
    const { model, send, at } = await open({ mode: 'behavior' });
    model.script = inTurn(
      { ...act.fire('tides'), text: 'Loading it.' },
      act.write(at('table.txt'), 'high\n'),
      act.read(at('table.txt')),
      act.edit(at('table.txt'), 'high', 'low'),
      act.shell('echo $((6 * 7)); exit 3'),
    );
    const reply = await send('Make a table.');
    expect(reply.steps).toMatchObject([
      { kind: 'assistant', text: 'Loading it.' },
      { name: 'skill', input: { name: 'tides' } },
      { name: 'write', input: { path: at('table.txt'), content: 'high\n' } },
      { name: 'read', input: { path: at('table.txt') }, output: expect.stringContaining('high') },
      { name: 'edit', input: { path: at('table.txt') } },
      { name: 'shell', input: { command: 'echo $((6 * 7)); exit 3' }, output: expect.stringContaining('42') },
      { kind: 'assistant', text: 'Done.' },
    ]);
    expect(toolsOf(reply).map(({ failed }) => failed ?? false)).toEqual([false, false, false, false, true]);
    expect(readFileSync(at('table.txt'), 'utf8')).toBe('low\n');
    expect(model.requests[1]?.raw).toContain(BODY);
    expect(JSON.stringify(reply)).not.toContain(BODY);
    // OpenCode reports only a turn's last request, so the gateway's count is the only one.
    if (real.name !== 'opencode') expect(reply.usage).toMatchObject({ requests: 6, input: 6000, output: 120 });
  });

  it('rules on each of several calls in one reply', async () => {
    const { model, send, at } = await open();
    const together = [act.read(at('notes.txt')), act.shell('touch ran.txt'), act.fire('tides')];
    model.script = inTurn({ calls: together.flatMap(({ calls = [] }) => calls) });
    const reply = await send('Go.', stopAtSkill);
    // Codex starts them side by side, so the firing may come first and end the turn.
    const expected = real.name === 'codex' ? /^(read |shell )*skill$/ : /^read shell skill$/;
    expect(
      toolsOf(reply)
        .map(({ name }) => name)
        .join(' '),
    ).toMatch(expected);
    expect(existsSync(at('ran.txt'))).toBe(false);
    expect(model.requests).toHaveLength(1);
  });

  it('keeps a long file and a long answer whole', async () => {
    const { model, send, at } = await open({ mode: 'behavior' });
    const long = Array.from({ length: 10_000 }, (_, index) => `flöw 🌊 ${index ** 2}`).join(' ');
    model.script = inTurn(act.write(at('long.txt'), `${long}\n`), act.shell('seq 4000'), say(long));
    const reply = await send('Go.');
    expect(toolsOf(reply).map(({ name }) => name)).toEqual(['write', 'shell']);
    expect(toolsOf(reply)[1]?.output).toContain('4000');
    expect(toolsOf(reply)[0]?.input.content === `${long}\n`).toBe(true);
    expect(reply.answer === long).toBe(true);
  });

  it("lets a subagent work in behavior, and does not take its words for the agent's", async () => {
    const { model, send, at } = await open({ mode: 'behavior' });
    const parent = inTurn(
      { ...act.delegate('HELP'), text: 'Delegating.' },
      { ...say('Mine.'), delayMs: real.name === 'codex' ? 5000 : 0 },
    );
    const finish = (tools: string[]) =>
      tools.includes('complete_task') ? call('complete_task', { result: { response: 'Theirs.' } }) : say('Theirs.');
    let asked = 0;
    model.script = (request) => {
      if (model.requests.length === 1 || request.raw.includes('Delegating.')) {
        return parent({ ...request, step: Math.min(1, model.requests.length - 1) });
      }
      return asked++ === 0 ? act.shell('touch helped.txt') : finish(request.tools);
    };
    const reply = await send('Go.');
    expect(existsSync(at('helped.txt'))).toBe(true);
    expect(reply.steps.filter((step) => step.kind === 'assistant')).toMatchObject([
      { text: 'Delegating.' },
      { text: 'Mine.' },
    ]);
    expect(toolsOf(reply).flatMap(({ name, bySubagent }) => (bySubagent ? name : []))).toEqual(['shell']);
    expect(toolsOf(reply)[0]).not.toHaveProperty('bySubagent');
  });

  it('continues the conversation with a later send, and reports each turn alone', async () => {
    const { model, send } = await open({ mode: 'behavior' });
    model.script = ({ prompt, step }) => (step === 0 ? act.shell('true') : say(`Heard: ${prompt}`));
    await send('My boat is Petrel.');
    const reply = await send('What is it called?');
    expect(reply.steps).toMatchObject([{ name: 'shell' }, { text: 'Heard: What is it called?' }]);
    expect(model.requests.at(-1)?.raw).toContain('Heard: My boat is Petrel.');
  });

  it('answers with the given system prompt, no skills and no tool that acts', async () => {
    const { model, send, at } = await open({
      mode: 'answer',
      skills: [],
      system: 'You are THE-HARBOURMASTER {env:HOME}.',
    });
    model.script = inTurn(act.shell('touch ran.txt'), say('Aye.'));
    expect((await send('Hello.')).answer).toBe('Aye.');
    expect(model.requests[0]?.raw).toContain('You are THE-HARBOURMASTER {env:HOME}.');
    expect(model.requests[0]?.skills).toEqual({});
    // Codex always offers its JavaScript sandbox, which is then left with no tool to call.
    const harmless = real.name === 'codex' ? /^(exec|wait|\w+_user_\w*async)$/ : /^$/;
    expect(model.requests[0]?.tools.filter((tool) => !harmless.test(tool))).toEqual([]);
    expect(existsSync(at('ran.txt'))).toBe(false);
  });

  it('passes on the model and the effort', async () => {
    const model = { anthropic: 'claude-fable-5-1', openai: 'gpt-5.5', google: 'gemini-3.8-flash' }[vendor];
    const { send, token } = await open({ model, effort: 'low' });
    await send('Hello.');
    expect(token.read()).toMatchObject({ model, effort: 'low', usage: { requests: 1 } });
  });

  it('keeps a prompt that looks like a command as text', async () => {
    const { model, send } = await open();
    await send('/init');
    expect(model.requests.map(({ prompt }) => prompt.replace('\u200b', ''))).toEqual(['/init']);
  });

  it.runIf(real.name !== 'gemini')('sees a skill that the prompt calls by name', async () => {
    const { model, send } = await open({ mode: 'behavior' });
    const reply = await send(agent.callByName?.('tides', 'Go.') ?? '');
    expect(toolsOf(reply)).toMatchObject([{ name: 'skill', input: { name: 'tides', byUser: true } }]);
    expect(model.requests[0]?.raw).toContain(BODY);
  });

  it.runIf(real.name !== 'gemini')(
    "loads a skill that is called by its folder's name, and declares another",
    async () => {
      const { model, send } = await open({
        mode: 'behavior',
        aliases: new Map([
          ['tide-table', 'tides'],
          ['sea:tides', 'tides'],
        ]),
        files: { [`${agent.skillsFolder}/tides/SKILL.md`]: skillFile('tide-table', DESCRIPTIONS.tides, BODY) },
      });
      for (const [at, prompt] of [agent.callByName?.('tides', 'Go.') ?? '', '/tides Go.', '/sea:tides Go.'].entries()) {
        const reply = await send(prompt);
        expect(toolsOf(reply), prompt).toMatchObject([{ name: 'skill', input: { name: 'tides', byUser: true } }]);
        expect(model.requests[at]?.raw, prompt).toContain(BODY);
      }
    },
  );

  it.runIf(real.name !== 'gemini')('stops in routing at a skill that the prompt calls by name', async () => {
    const { model, send, at } = await open();
    model.script = inTurn(act.shell('touch ran.txt'));
    const reply = await send(agent.callByName?.('tides', 'Go.') ?? '', stopAtSkill);
    expect(toolsOf(reply)).toMatchObject([{ name: 'skill', input: { name: 'tides', byUser: true } }]);
    expect(existsSync(at('ran.txt'))).toBe(false);
    expect(model.requests.length).toBeLessThanOrEqual(1);
  });

  it.runIf(real.name !== 'copilot')('lists its own skills when asked to, and marks a firing of one', async () => {
    const { model, send, home } = await open({ bundledSkills: true });
    let own = '';
    model.script = ({ skills }) => {
      own = Object.keys(skills).find((name) => !(name in DESCRIPTIONS)) ?? '';
      return real.name === 'codex' ? act.read(join(home, '.codex/skills/.system', own, 'SKILL.md')) : act.fire(own);
    };
    const reply = await send('Go.', () => 'stop');
    expect(toolsOf(reply)).toMatchObject([{ name: 'skill', input: { name: own, bundled: true } }]);
  });

  it('lists an installed skill that has the name of one of its own', async () => {
    const name = { copilot: 'discover-resources', opencode: 'customize-opencode' }[real.name] ?? 'skill-creator';
    const { model, send } = await open({ skills: [name] });
    await send('Go.');
    expect(model.requests[0]?.skills).toEqual({ [name]: real.name === 'codex' ? '' : 'Our own version.' });
  });

  it.each([
    ['a refusal', { status: 400 }],
    ['an overload', { status: 503, headers: { 'x-should-retry': 'false' } }],
  ])('fails after %s with no retry of its own', async (_, failure) => {
    const { model, send } = await open();
    model.script = () => failure;
    await expect(send('Go.')).rejects.toMatchObject({ kind: 'model' });
    expect(model.requests).toHaveLength(1);
  });

  it('ends with the reason of its signal', async () => {
    const { model, send } = await open();
    const abort = new AbortController();
    model.script = () => {
      abort.abort(new Error('Out of time.'));
      return { hang: true };
    };
    await expect(send('Go.', undefined, abort.signal)).rejects.toThrow('Out of time.');
  });

  it('makes a set-up error of a rejected flag', async () => {
    const flag = real.name === 'opencode' ? '--log-level=nonsense' : '--no-such-flag';
    const { send } = await open({ alter: (command) => ({ ...command, args: [...command.args, flag] }) });
    await expect(send('Go.')).rejects.toThrow(SetupError);
  });
});

it('knows a tool that OpenCode runs although the model wrote its name with a capital', async () => {
  const [, , , , opencode] = REAL_AGENTS;
  const { model, send } = await openSession(await install(opencode), { vendor: 'anthropic', mode: 'behavior' });
  model.script = inTurn(call('Skill', { name: 'tides' }), call('Bash', { command: 'echo $((6 * 7))' }));
  const calls = toolsOf(await send('Go.'));
  expect(model.requests[1]?.raw).toContain(BODY);
  expect(calls).toMatchObject([
    { name: 'skill', input: { name: 'tides' } },
    { name: 'shell', output: '42\n' },
  ]);
});

describe("another vendor's model", () => {
  const [, , , copilot, opencode] = REAL_AGENTS;
  const added = patch('*** Add File: a.txt', '+a');
  it.each([
    [copilot, 'openai', undefined, '/v1/responses', () => call('apply_patch', added)],
    [copilot, 'openai', 'qwen3:8b', '/v1/chat/completions', (path) => copilot.actions.write(path, 'a\n')],
    [opencode, 'openai', undefined, '/v1/responses', () => call('apply_patch', { patchText: added })],
    [opencode, 'openai', 'qwen3:8b', '/v1/chat/completions', (path) => opencode.actions.write(path, 'a\n')],
    [opencode, 'google', undefined, ':streamGenerateContent', (path) => opencode.actions.write(path, 'a\n')],
  ] as const)('runs in $0.name from $1 through $3', async (real, vendor, id, route, write) => {
    const { model, send, at, token } = await openSession(await install(real), { vendor, model: id, mode: 'behavior' });
    model.script = inTurn(real.actions.fire('tides'), write(at('a.txt')));
    expect(toolsOf(await send('Go.'))).toMatchObject([
      { name: 'skill', input: { name: 'tides' } },
      { name: 'write', input: { path: at('a.txt'), content: 'a\n' } },
    ]);
    expect(readFileSync(at('a.txt'), 'utf8')).toBe('a\n');
    expect(model.requests[0]?.url).toContain(route);
    expect(token.read()).toMatchObject({ model: id ?? DEFAULT_MODELS[vendor], usage: { requests: 3, input: 3000 } });
  });
});
