import type { ModelChoice } from './choice.js';
import type { Answer, Question } from './model.js';
export declare const DEFAULT_MAX_TOKENS = 4096;
/** The gateway, and one request's token for it. */
export interface Route {
    baseUrl: string;
    token: string;
    signal: AbortSignal;
}
/** One vendor's API. It rejects with any error, whose message starts with the HTTP status where there is one. */
export type Protocol = (question: Question, choice: ModelChoice, route: Route) => Promise<Omit<Answer, 'usage'>>;
export declare function awaitAnswer<T>(id: string, signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
export declare function post(route: Route, path: string, headers: Record<string, string>, body: object): Promise<unknown>;
/** The system prompt for a model that may not enforce the schema, or never be shown it. */
export declare function systemWithSchema({ system, schema }: Question): string;
