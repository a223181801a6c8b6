import type { Session, SessionSetting } from '../agent.js';
import { type AgentChoice, type CliAgent, onDemand } from '../install.js';
import { prepareCommand } from './command.js';
import { CODEX } from './package.js';
import { SKILLS_FOLDER } from './read-calls.js';
import { CodexSession } from './session.js';

export function codex(choice: AgentChoice): CliAgent {
  const { installation, ...cli } = onDemand(CODEX, choice);
  return {
    ...cli,
    name: 'codex',
    skillsFolder: SKILLS_FOLDER,
    takesServers: true,
    vendors: ['openai'],
    defaultModel: 'gpt-6.3-astra',
    callByName: (skill: string, prompt: string): string => `$${skill} ${prompt}`,
    async open(setting: SessionSetting): Promise<Session> {
      const { file, folder } = await installation();
      const command = await prepareCommand(file, setting);
      return new CodexSession(setting.launch({ ...command, readable: [folder] }), setting);
    },
  };
}
