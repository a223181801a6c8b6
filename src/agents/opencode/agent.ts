import { AcpSession } from '../acp/session.js';
import type { Session, SessionSetting } from '../agent.js';
import { DEFAULT_MODELS } from '../default-models.js';
import { type AgentChoice, type CliAgent, installAgent, onDemand } from '../install.js';
import { prepareCommand } from './command.js';
import { opencodeEvents } from './events.js';
import { OPENCODE, RIPGREP } from './package.js';

export function opencode(choice: AgentChoice): CliAgent {
  const { installation, ...cli } = onDemand(OPENCODE, choice);
  return {
    ...cli,
    name: 'opencode',
    skillsFolder: '.agents/skills',
    takesServers: true,
    vendors: ['anthropic', 'openai', 'google'],
    defaultModel: DEFAULT_MODELS.anthropic,
    async prepare(progress: (text: string) => void, signal: AbortSignal): Promise<void> {
      await cli.prepare(progress, signal);
      await installAgent(RIPGREP, choice.env, progress, signal);
    },
    callByName: (skill: string, prompt: string): string => `/${skill} ${prompt}`,
    async open(setting: SessionSetting): Promise<Session> {
      const [own, ripgrep] = await Promise.all([installation(), installAgent(RIPGREP, choice.env, () => {})]);
      const events = await opencodeEvents(setting);
      const command = await prepareCommand(own.file, ripgrep.file, setting);
      const child = setting.launch({ ...command, readable: [own.folder, ripgrep.folder] });
      return new AcpSession(events, child, setting);
    },
  };
}
