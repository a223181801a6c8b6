import { serverTable } from '../acp/server-table.js';
import { AcpSession } from '../acp/session.js';
import type { Session, SessionSetting } from '../agent.js';
import { type AgentChoice, type CliAgent, onDemand } from '../install.js';
import { ChatFile, spellServerTool } from './chat-file.js';
import { BUNDLED_SKILLS, DEFAULT_MODEL, prepareCommand, TITLE } from './command.js';
import { GEMINI } from './package.js';

export function gemini(choice: AgentChoice): CliAgent {
  const { installation, ...cli } = onDemand(GEMINI, choice);
  return {
    ...cli,
    name: 'gemini',
    skillsFolder: '.agents/skills',
    takesServers: true,
    vendors: ['google'],
    defaultModel: DEFAULT_MODEL,
    async open(setting: SessionSetting): Promise<Session> {
      const { file, folder } = await installation();
      const serverTools = await serverTable(TITLE, setting, spellServerTool);
      const command = await prepareCommand(file, setting);
      const child = setting.launch({ ...command, readable: [folder, process.execPath] });
      const recording = new ChatFile(setting, serverTools);
      return new AcpSession(
        { title: TITLE, bundled: BUNDLED_SKILLS, listen: (turnLog, { id }) => recording.listen(turnLog, id) },
        child,
        setting,
      );
    },
  };
}
