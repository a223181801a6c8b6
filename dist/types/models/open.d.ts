import type { Session } from '../agents/agent.js';
import type { Gateway, ModelAccess } from '../sandbox/gateway.js';
import type { ModelChoice } from './choice.js';
import type { Model } from './model.js';
export { chooseJudge, type ModelChoice } from './choice.js';
/** Opens the vendor's own agent in `answer` mode, for a sign-in that only it can use. The session charges the run. */
export type OpenSignedIn = (setting: {
    system: string;
    model: string;
    access: ModelAccess;
}) => Promise<Session>;
/**
 * Throws `SetupError` at once if there is no credential for the model, so that no trial is paid for first.
 * Each question gets a pass of its own, which keeps the usage of concurrent questions apart.
 */
export declare function openModel(choice: ModelChoice, gateway: Gateway, openSignedIn?: OpenSignedIn): Model;
