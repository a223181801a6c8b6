import type { Vendor } from '../sandbox/gateway.js';
/** For the agents that have no model of their own once they are given a vendor's key. */
export declare const DEFAULT_MODELS: Record<Vendor, string>;
/** OpenAI's models need its Responses API. A compatible server for other models may speak only Chat Completions. */
export declare function isOpenAisOwn(model: string): boolean;
