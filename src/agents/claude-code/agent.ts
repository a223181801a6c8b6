import type { Agent, Session, SessionSetting } from '../agent.js';
import { type AgentChoice, onDemand } from '../install.js';
import { prepareCommand } from './command.js';
import { CLAUDE_CODE } from './package.js';
import { ClaudeSession } from './session.js';

export function claudeCode(choice: AgentChoice): Agent {
  const { version, prepare, installation } = onDemand(CLAUDE_CODE, choice);
  return {
    name: 'claude-code',
    version,
    skillsFolder: '.claude/skills',
    vendors: ['anthropic'],
    defaultModel: 'claude-opus-5-6',
    prepare,
    callByName: (skill: string, prompt: string): string => `/${skill} ${prompt}`,
    async open(setting: SessionSetting): Promise<Session> {
      const { file, folder } = await installation();
      const command = await prepareCommand(file, setting);
      return new ClaudeSession(() => setting.launch({ ...command, readable: [folder] }), setting);
    },
  };
}
