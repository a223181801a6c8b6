import type { Problem } from '../../problem.js';
import type { Case } from '../case.js';
import { type BotScenario, type Conversation } from '../conversation.js';
import type { Dialect } from '../dialect.js';
export type BotCase = Case & {
    conversation: Conversation & {
        bot: BotScenario;
    };
};
interface Scenarios {
    cases: BotCase[];
    problems: Problem[];
    /** Included files, images and recordings. */
    owns: string[];
}
/** Stands for a scenario that did not load, so that it is listed as an error while the others run. */
export declare function unloadedScenario(name: string, fault: string): BotCase;
/** Reads the file afresh, since its tags and its integers are Pipecat's own. `suite` is it, or its manifest. */
export declare function readScenarios(root: string, path: string, suite: string): Scenarios;
export declare const pipecatScenario: Dialect;
export {};
