import type { Problem } from '../../problem.js';
import type { BotConversation } from './call.js';
import { type Host } from './services.js';
export declare function needsModel(conversation: BotConversation): boolean;
/** One problem for each cause, with the scenarios that it stops. */
export declare function findRefusals(conversations: BotConversation[], host: Host, hasJudge: boolean): Problem[];
