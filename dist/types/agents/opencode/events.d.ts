import type { AcpAgent } from '../acp/session.js';
import type { SessionSetting } from '../agent.js';
export declare function opencodeEvents(setting: SessionSetting): AcpAgent;
