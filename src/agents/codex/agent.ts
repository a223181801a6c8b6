import type { Agent, Session, SessionSetting } from '../agent.js';
import { type AgentChoice, onDemand } from '../install.js';
import { prepareCommand } from './command.js';
import { CODEX } from './package.js';
import { SKILLS_FOLDER } from './read-calls.js';
import { CodexSession } from './session.js';

export function codex(choice: AgentChoice): Agent {
  const { version, prepare, installation } = onDemand(CODEX, choice);
  return {
    name: 'codex',
    version,
    skillsFolder: SKILLS_FOLDER,
    vendors: ['openai'],
    defaultModel: 'gpt-6.3-astra',
    prepare,
    callByName: (skill: string, prompt: string): string => `$${skill} ${prompt}`,
    async open(setting: SessionSetting): Promise<Session> {
      const { file, folder } = await installation();
      const command = await prepareCommand(file, setting);
      return new CodexSession(setting.launch({ ...command, readable: [folder] }), setting);
    },
  };
}
