import { type Protocol } from './protocol.js';
/** Chat Completions, since that is what the compatible servers speak. */
export declare const askOpenAi: Protocol;
