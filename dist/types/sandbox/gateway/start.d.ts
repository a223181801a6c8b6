import type { Settings } from '../../options/schema.js';
import { type Credentials } from '../credentials.js';
import type { Gateway, Halt } from '../gateway.js';
import { type Limits } from './ledger.js';
interface GatewayOptions {
    credentials: Credentials;
    settings: Limits & Pick<Settings, 'network'>;
    /** For `HTTPS_PROXY` and `NO_PROXY`. */
    env: NodeJS.ProcessEnv;
    /** Called once at most. Every later request is refused. */
    onHalt(halt: Halt): void;
    debug(text: string): void;
}
export declare function startGateway(options: GatewayOptions): Promise<Gateway & {
    port: number;
}>;
export {};
