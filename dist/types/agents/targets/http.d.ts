import { type TargetOf } from '../../suites/target.js';
import type { Session } from '../agent.js';
/** An `http` target's session. Throws `SetupError` if the proxy's address is bad. */
export declare function openEndpoint(target: TargetOf<'http'>, env: NodeJS.ProcessEnv): Promise<Session>;
