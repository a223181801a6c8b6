import type { ModelAccess } from '../sandbox/gateway.js';
import type { SessionSetting } from './agent.js';
/** Writes an agent's settings, by their path in its home folder. An object is written as JSON. */
export declare function writeHome(home: string, files: Record<string, string | object | undefined>): Promise<void>;
export declare function gatewayOf(agent: string, { access }: SessionSetting): Extract<ModelAccess, {
    via: 'gateway';
}>;
