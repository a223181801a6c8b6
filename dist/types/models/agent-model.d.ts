import type { Session } from '../agents/agent.js';
import type { Model } from './model.js';
/** Opens a session in `answer` mode with this system prompt. Its `close` also removes its folders. */
export type OpenSession = (system: string) => Promise<Session>;
/** A model behind an agent or a command. It has no structured output or tools, so both are asked for in words. */
export declare function agentModel(id: string, open: OpenSession): Model;
