// Another version of an agent may speak otherwise. A script stands in for that version.
import { describe, expect, it, onTestFinished } from 'vitest';
import { AcpSession } from '../../src/agents/acp/session.js';
import type { SessionSetting } from '../../src/agents/agent.js';
import { CodexSession } from '../../src/agents/codex/session.js';
import { copilotEvents } from '../../src/agents/copilot/events.js';
import { ChatFile } from '../../src/agents/gemini/chat-file.js';
import { opencodeEvents } from '../../src/agents/opencode/events.js';
import { hostSandbox } from '../../src/sandbox/open-sandbox.js';
import type { Child } from '../../src/sandbox/sandbox.js';
import { folder } from '../support/folders.js';

const SESSIONS = {
  codex: (child: Child, setting: SessionSetting) => new CodexSession(child, setting),
  copilot: async (child: Child, setting: SessionSetting) =>
    new AcpSession(await copilotEvents(setting), child, setting),
  opencode: async (child: Child, setting: SessionSetting) =>
    new AcpSession(await opencodeEvents(setting), child, setting),
  gemini: (child: Child, setting: SessionSetting) => {
    const listen = (ledger, { id }) => new ChatFile(setting, {}).listen(ledger, id);
    return new AcpSession({ title: 'Gemini CLI', bundled: [], listen }, child, setting);
  },
};

const GREETING = { protocolVersion: 1, agentCapabilities: {}, sessionId: 's', thread: { id: 't' }, model: 'm' };
const answering = (body: string) => `
  const send = (message) => console.log(JSON.stringify(message));
  require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method } = JSON.parse(line);
    const greet = () => send({ id, result: ${JSON.stringify(GREETING)} });
    if (id) { ${body} }
  });`;
const RENAMED = `
  send({ method: 'session/update', params: { update: { sessionUpdate: 'renamed' } } });
  greet();
  if (method === 'turn/start') send({ method: 'turn/completed', params: { threadId: 't', turn: { id: 'u', status: 'completed' } } });`;

describe.each(Object.entries(SESSIONS))('%s', (_, open) => {
  async function send(script: string) {
    const home = folder();
    const sandbox = hostSandbox({ passEnv: [] }, {});
    onTestFinished(() => sandbox.close());
    const launch = { file: process.execPath, args: ['-e', script], cwd: home, home, writable: [], readable: [] };
    const setting = { mode: 'routing', workspace: home, home, skills: [], bundledSkills: false } as never;
    const session = await open(sandbox.launch(launch), setting);
    return session.send({ prompt: 'Go.', signal: AbortSignal.timeout(60_000), log() {} });
  }

  it.each([
    ['prints something else', `console.log('{"type":"hello"}')`, /printed no event/],
    ['refuses the handshake', answering(`send({ id, error: { message: 'Gone.' } })`), /refused initialize: Gone/],
    ['answers in another form', answering('send({ id, result: {} })'), /in a form that we do not know/],
    ['finishes a turn with events of other names', answering(RENAMED), /no event that we know/],
  ])('makes a set-up error of a version that %s', async (_, script, message) => {
    await expect(send(script)).rejects.toMatchObject({ name: 'SetupError', message: expect.stringMatching(message) });
  });

  it('loses one trial to a crash in the middle of a turn', async () => {
    const script = answering(`if (/prompt|turn/.test(method)) process.exit(1); greet()`);
    await expect(send(script)).rejects.toMatchObject({ name: 'TrialError', kind: 'crash' });
  });
});
