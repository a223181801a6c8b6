import { memoize } from '../basics/memoize.js';
import type { Settings } from '../options/schema.js';
import type { Usage } from '../record/usage.js';

export type TokenCounts = Pick<Usage, 'input' | 'output' | 'cacheRead' | 'cacheWrite'>;
/** The dollars that one request costs, or null where the price is unknown. */
export type CostFunction = (tokens: TokenCounts) => number | null;

interface Price {
  /** Dollars per million tokens, for prompts of ordinary length. */
  rates: TokenCounts;
  /** Some models cost more once a prompt has this many tokens. */
  long?: { from: number; costOf: CostFunction };
}

/** At Anthropic and at OpenAI alike, for every model in the list that can search. */
export const WEB_SEARCH_USD = 0.01;
const MILLION = 1_000_000;
/** Small enough for the lowest tier of any price. */
const SAMPLE = 1000;
const NO_TOKENS: TokenCounts = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
/** What the pinned Claude Code charges for its models that the price list lacks. A test compares them. */
const UNLISTED = new Map<string, Price>([
  ['claude-fable-5-2', { rates: { input: 8, output: 40, cacheRead: 0.2, cacheWrite: 10 } }],
  ['claude-opus-5-6', { rates: { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 } }],
  ['claude-sonnet-5-6', { rates: { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5 } }],
]);
const HIGH_RATES: TokenCounts = { input: 10, output: 50, cacheRead: 1, cacheWrite: 12.5 };
/** The library takes about half a millisecond to price a request, which the gateway does three times for each. */
const listedPrice = memoize(lookUp);

const promptOf = (tokens: TokenCounts): number => tokens.input + tokens.cacheRead + tokens.cacheWrite;

function atRates(rates: TokenCounts, { input, output, cacheRead, cacheWrite }: TokenCounts): number {
  return (
    (input * rates.input + output * rates.output + cacheRead * rates.cacheRead + cacheWrite * rates.cacheWrite) /
    MILLION
  );
}

/** From the bundled list, which is never fetched. */
async function lookUp(model: string): Promise<Price | undefined> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const found = calcPrice({ input_tokens: SAMPLE }, model);
  if (!found) return UNLISTED.get(model);
  const costOf: CostFunction = (tokens) => {
    const usage = {
      input_tokens: promptOf(tokens),
      output_tokens: tokens.output,
      cache_read_tokens: tokens.cacheRead,
      cache_write_tokens: tokens.cacheWrite,
    };
    return calcPrice(usage, model)?.total_price ?? null;
  };
  const rate = (kind: keyof TokenCounts): number =>
    (costOf({ ...NO_TOKENS, [kind]: SAMPLE }) ?? 0) * (MILLION / SAMPLE);
  const tiers = Object.values(found.model_price).flatMap((price) => (typeof price === 'object' ? price.tiers : []));
  return {
    rates: {
      input: rate('input'),
      output: rate('output'),
      cacheRead: rate('cacheRead'),
      cacheWrite: rate('cacheWrite'),
    },
    long: { from: Math.min(...tiers.map((tier) => tier.start)), costOf },
  };
}

/** Claude Code marks a long context with a suffix, as in `[1m]`, that it leaves out of its requests. */
const idOf = (model: string): string => model.replace(/\[\w+\]$/, '');

function configuredRates(model: string, prices: Settings['prices']): TokenCounts | undefined {
  const given = Object.entries(prices).find(([name]) => name === model || name === idOf(model))?.[1];
  if (!given) return undefined;
  const { input, output, 'cache-read': cacheRead = input, 'cache-write': cacheWrite = input } = given;
  return { input, output, cacheRead, cacheWrite };
}

/** Nothing, unless `prices` has one of the names that the model goes by. */
export function selfHostedPriceOf(names: string[], tokens: TokenCounts, prices: Settings['prices']): number {
  return atRates(names.map((name) => configuredRates(name, prices)).find(Boolean) ?? NO_TOKENS, tokens);
}

async function findPrice(model: string, prices: Settings['prices']): Promise<Price | undefined> {
  const rates = configuredRates(model, prices);
  return rates ? { rates } : listedPrice(idOf(model));
}

/** The configured price, else the listed one. */
export async function costFunctionOf(model: string, prices: Settings['prices']): Promise<CostFunction> {
  const price = await findPrice(model, prices);
  if (!price) return () => null;
  const { rates, long } = price;
  return (tokens) => (long && promptOf(tokens) >= long.from ? long.costOf(tokens) : atRates(rates, tokens));
}

/** What tokens of no known price count for under a cap. It is never shown as their cost. */
export function atHighPrice(tokens: TokenCounts): number {
  return atRates(HIGH_RATES, tokens);
}

/** The price of any number of requests together, so at the rates for prompts of ordinary length. */
export async function priceOf(model: string, tokens: TokenCounts, prices: Settings['prices']): Promise<number | null> {
  const price = await findPrice(model, prices);
  return price ? atRates(price.rates, tokens) : null;
}
