import type { AcpAgent } from '../acp/session.js';
import type { SessionSetting } from '../agent.js';
export declare function copilotEvents(setting: SessionSetting): AcpAgent;
