import type { Session, SessionSetting } from '../agent.js';
import { type AgentChoice, type CliAgent, onDemand } from '../install.js';
import { prepareCommand } from './command.js';
import { CLAUDE_CODE } from './package.js';
import { ClaudeSession } from './session.js';

export function claudeCode(choice: AgentChoice): CliAgent {
  const { installation, ...cli } = onDemand(CLAUDE_CODE, choice);
  return {
    ...cli,
    name: 'claude-code',
    skillsFolder: '.claude/skills',
    vendors: ['anthropic'],
    defaultModel: 'claude-opus-5-6',
    callByName: (skill: string, prompt: string): string => `/${skill} ${prompt}`,
    async open(setting: SessionSetting): Promise<Session> {
      const { file, folder } = await installation();
      const command = await prepareCommand(file, setting);
      return new ClaudeSession(() => setting.launch({ ...command, readable: [folder] }), setting);
    },
  };
}
