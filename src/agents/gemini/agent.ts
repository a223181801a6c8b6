import { AcpSession } from '../acp/session.js';
import type { Agent, Session, SessionSetting } from '../agent.js';
import { type AgentChoice, onDemand } from '../install.js';
import { ChatFile } from './chat-file.js';
import { BUNDLED_SKILLS, DEFAULT_MODEL, prepareCommand, TITLE } from './command.js';
import { GEMINI } from './package.js';

export function gemini(choice: AgentChoice): Agent {
  const { version, prepare, installation } = onDemand(GEMINI, choice);
  return {
    name: 'gemini',
    version,
    skillsFolder: '.agents/skills',
    vendors: ['google'],
    defaultModel: DEFAULT_MODEL,
    prepare,
    async open(setting: SessionSetting): Promise<Session> {
      const { file, folder } = await installation();
      const command = await prepareCommand(file, setting);
      const child = setting.launch({ ...command, readable: [folder, process.execPath] });
      const recording = new ChatFile(setting);
      return new AcpSession(
        { title: TITLE, bundled: BUNDLED_SKILLS, listen: (turnLog, { id }) => recording.listen(turnLog, id) },
        child,
        setting,
      );
    },
  };
}
