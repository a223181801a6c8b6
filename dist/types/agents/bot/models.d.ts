import type { Grade } from '../../conversation/findings.js';
import type { Grading } from '../../grade/evidence.js';
import type { Model } from '../../models/model.js';
import { type ModelChoice } from '../../models/open.js';
import type { Gateway } from '../../sandbox/gateway.js';
import type { ModelService } from '../../suites/conversation.js';
import type { BotConversation } from './call.js';
/** A vendor's key never goes to an address that a scenario chose. */
export declare function choiceOf({ service, model, endpoint, extra }: ModelService, env: NodeJS.ProcessEnv): ModelChoice;
/** The judge and the simulated user, where the conversation needs them. Throws `SetupError` without a key. */
export declare function castOf(conversation: BotConversation, { judge: given, gateway, env }: {
    judge?: Model;
    gateway: Gateway;
    env: NodeJS.ProcessEnv;
}): {
    judge?: Model;
    persona?: Model;
};
/** A bot has no workspace, so its transcript is all the evidence. */
export declare function gradeWith(judge: Model | undefined, { folder, ...grading }: Pick<Grading, 'votes' | 'redact' | 'signal'> & {
    folder: string;
}): Grade;
