import { AcpSession } from '../acp/session.js';
import type { Session, SessionSetting, Turn } from '../agent.js';
import { DEFAULT_MODELS } from '../default-models.js';
import { type AgentChoice, type CliAgent, onDemand } from '../install.js';
import { prepareCommand } from './command.js';
import { copilotEvents } from './events.js';
import { COPILOT, unpack } from './package.js';
import { PLUGIN_MANIFESTS } from './plugins.js';

export function copilot(choice: AgentChoice): CliAgent {
  const { installation, ...cli } = onDemand(COPILOT, choice);
  let unpacking: Promise<string> | undefined;
  const unpacked = (): Promise<string> => {
    unpacking ??= installation().then(({ file }) => unpack(file, cli.version, choice.env));
    return unpacking;
  };
  return {
    ...cli,
    name: 'copilot',
    skillsFolder: '.agents/skills',
    pluginManifests: PLUGIN_MANIFESTS,
    takesServers: true,
    vendors: ['anthropic', 'openai'],
    defaultModel: DEFAULT_MODELS.anthropic,
    async prepare(progress: (text: string) => void, signal: AbortSignal): Promise<void> {
      await cli.prepare(progress, signal);
      await unpacked();
    },
    callByName: (skill: string, prompt: string): string => `/${skill} ${prompt}`,
    async open(setting: SessionSetting): Promise<Session> {
      const [{ file, folder }, program] = await Promise.all([installation(), unpacked()]);
      const events = await copilotEvents(setting);
      const command = await prepareCommand(file, program, setting);
      const child = setting.launch({ ...command, readable: [folder, program, process.execPath] });
      const session = new AcpSession(events, child, setting);
      // A plugin's hook may remember one trial in the next, so such a process serves only one.
      if (!setting.plugins?.some(({ hasHooks }) => hasHooks)) return session;
      return { send: (turn: Turn) => session.send(turn), close: () => session.close() };
    },
  };
}
