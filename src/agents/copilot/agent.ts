import { AcpSession } from '../acp/session.js';
import type { Session, SessionSetting } from '../agent.js';
import { DEFAULT_MODELS } from '../default-models.js';
import { type AgentChoice, type CliAgent, onDemand } from '../install.js';
import { prepareCommand } from './command.js';
import { copilotEvents } from './events.js';
import { COPILOT, unpack } from './package.js';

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
      return new AcpSession(events, child, setting);
    },
  };
}
