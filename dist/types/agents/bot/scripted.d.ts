import type { Findings } from '../../conversation/findings.js';
import type { Script } from '../../suites/conversation.js';
import type { Call, CallSetting } from './call.js';
export declare function playScript(script: Script, call: Call, setting: CallSetting, cueMs: number): Promise<Findings>;
