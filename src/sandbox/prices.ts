import type { Settings } from '../options/schema.js';
import type { Usage } from '../record/usage.js';

export type Tokens = Pick<Usage, 'input' | 'output' | 'cacheRead' | 'cacheWrite'>;
/** The dollars that one request costs, or null where the price is unknown. */
export type Tariff = (tokens: Tokens) => number | null;

const MILLION = 1_000_000;
/** Small enough for the lowest tier of a price that rises with the length of a prompt. */
const SAMPLE = 1000;

/** The configured price, else the one in the bundled list. The list is never fetched. */
export async function tariffOf(model: string, prices: Settings['prices']): Promise<Tariff> {
  const price = Object.hasOwn(prices, model) ? prices[model] : undefined;
  if (price) {
    const { input, output, 'cache-read': read = input, 'cache-write': write = input } = price;
    return (tokens) =>
      (tokens.input * input + tokens.output * output + tokens.cacheRead * read + tokens.cacheWrite * write) / MILLION;
  }
  const { calcPrice } = await import('@pydantic/genai-prices');
  // Claude Code marks a long context with a suffix, as in `[1m]`.
  const id = model.replace(/\[\w+\]$/, '');
  return ({ input, output, cacheRead, cacheWrite }) => {
    const usage = {
      input_tokens: input + cacheRead + cacheWrite,
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    try {
      return calcPrice(usage, id)?.total_price ?? null;
    } catch {
      return null;
    }
  };
}

/** The price of any number of requests together, so at the rate for prompts of ordinary length. */
export async function priceOf(model: string, tokens: Tokens, prices: Settings['prices']): Promise<number | null> {
  const tariff = await tariffOf(model, prices);
  let total = 0;
  for (const kind of ['input', 'output', 'cacheRead', 'cacheWrite'] as const) {
    const sample = tariff({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0, [kind]: SAMPLE });
    if (sample === null) return null;
    total += (sample * tokens[kind]) / SAMPLE;
  }
  return total;
}
