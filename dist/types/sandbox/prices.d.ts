import type { Settings } from '../options/schema.js';
import type { Usage } from '../record/usage.js';
export type Tokens = Pick<Usage, 'input' | 'output' | 'cacheRead' | 'cacheWrite'>;
/** The dollars that one request costs, or null where the price is unknown. */
export type Tariff = (tokens: Tokens) => number | null;
/** The configured price, else the listed one. */
export declare function tariffOf(model: string, prices: Settings['prices']): Promise<Tariff>;
/** What tokens of no known price count for under a cap. It is never shown as their cost. */
export declare function atHighPrice(tokens: Tokens): number;
/** The price of any number of requests together, so at the rates for prompts of ordinary length. */
export declare function priceOf(model: string, tokens: Tokens, prices: Settings['prices']): Promise<number | null>;
