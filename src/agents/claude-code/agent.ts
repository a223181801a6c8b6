import type { Child } from '../../sandbox/sandbox.js';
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
    pluginManifests: ['.claude-plugin/plugin.json'],
    pluginPrograms: 'bin',
    takesServers: true,
    vendors: ['anthropic'],
    defaultModel: 'claude-opus-5-6',
    callByName: (skill: string, prompt: string): string => `/${skill} ${prompt}`,
    async open(setting: SessionSetting): Promise<Session> {
      const { file, folder } = await installation();
      const launch = async (): Promise<Child> =>
        setting.launch({ ...(await prepareCommand(file, setting)), readable: [folder] });
      return new ClaudeSession(await launch(), launch, setting);
    },
  };
}
