// Gives one generated pull request to the oracle and to a build of the product.
import { join } from 'node:path';
import { agent } from './agent.js';
import { type Judgement, judge } from './oracle/oracle.js';
import { checkOut, generate } from './pull-request.js';

/** The exports of a build's `dist/index.js`. */
export type Product = Pick<typeof import('../../src/index.js'), 'evaluate' | 'merge' | 'SetupError'>;

export interface Run {
  how: string;
  /** `crash` is any rejection but a `SetupError`. */
  colour: 'green' | 'red' | 'crash';
  reason: string;
  trials: number;
  cached: number;
}

export interface Comparison {
  seed: number;
  layout: string;
  edits: string[];
  oracle: Judgement;
  runs: Run[];
}

/** Leaves the checkouts, caches and records in `folder`. */
export async function compare(product: Product, seed: number, folder: string): Promise<Comparison> {
  const pullRequest = generate(seed);
  const { layout, edits, variant } = pullRequest;
  const { base, earlier, head } = checkOut(pullRequest, folder);
  const oracle = await judge(base, head, folder);

  const evaluate = (root: string, cache: string, output: string, options: object = { base: 'main' }) => {
    const env = { ...process.env, SKILL_EVALS_CACHE: join(folder, `cache-${cache}`) };
    return product.evaluate({
      root,
      agent,
      env,
      sandbox: 'none',
      journal: false,
      output: join(folder, output),
      ...options,
    });
  };
  const attempt = async (how: string, start: () => ReturnType<Product['evaluate']>): Promise<Run> => {
    try {
      const { verdict, reason, cases } = await start();
      const trials = cases.flatMap((each) => each.trials);
      const colour = verdict === 'pass' || verdict === 'skipped' ? 'green' : 'red';
      const cached = trials.filter((trial) => trial.cached).length;
      return { how, colour, reason: `${verdict}: ${reason}`, trials: trials.length, cached };
    } catch (error) {
      if (!(error instanceof product.SetupError))
        return { how, colour: 'crash', reason: error.stack, trials: 0, cached: 0 };
      const { code, message } = error.problems.find(({ level }) => level === 'error') ?? error.problems[0];
      return { how, colour: 'red', reason: `${code}: ${message}`, trials: 0, cached: 0 };
    }
  };
  const sharded = async () => {
    const count = 2 + (seed % 4 === 0 ? 1 : 0);
    for (let index = 1; index <= count; index++) {
      await evaluate(head, 'second', `shards/${index}`, { base: 'main', shard: `${index}/${count}` });
    }
    return product.merge(join(folder, 'shards'), { root: head, journal: false, output: join(folder, 'second') });
  };

  const runs = [await attempt('cold', () => evaluate(head, 'first', 'first'))];
  const warmUps: Run[] = [];
  if (variant === 'warmed on the base') {
    warmUps.push(await attempt('warming on the base', () => evaluate(base, 'second', 'warming', {})));
  } else if (variant === 'warmed on a push' || variant === 'sharded and warm') {
    warmUps.push(await attempt('warming on a push', () => evaluate(earlier, 'second', 'warming')));
  }
  const whole = () => evaluate(head, variant === 'again' ? 'first' : 'second', 'second');
  runs.push(await attempt(variant, variant.startsWith('sharded') ? sharded : whole));
  return { seed, layout, edits, oracle, runs: [...runs, ...warmUps.filter(({ colour }) => colour === 'crash')] };
}

/** How the product is wrong, if it is. Where the oracle allows both answers, the two runs must still agree. */
export function faultOf({ oracle, runs }: Comparison) {
  const crash = runs.find(({ colour }) => colour === 'crash');
  if (crash) return { kind: 'crash', cause: crash.reason.split('\n')[0] };
  const [cold] = runs;
  const wrong = runs.find(({ colour }) => colour !== (oracle.colour === 'open' ? cold : oracle).colour);
  if (!wrong) return undefined;
  const only = wrong === cold ? '' : ` (only ${wrong.how})`;
  if (oracle.colour === 'open') return { kind: 'unsteady', cause: wrong.how };
  if (wrong.colour === 'green')
    return { kind: 'false green', cause: oracle.findings.find(({ isSure }) => isSure)?.rule + only };
  const cause = wrong.reason.replace(/"[^"]*"|\S*[/.]\w\S*/g, '…').replace(/\b\d+( cases?)?\b/g, 'N');
  return { kind: 'false red', cause: cause.slice(0, 90) + only };
}
