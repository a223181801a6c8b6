import { beforeAll, expect, it } from 'vitest';
import { compareSeeds, seedsFrom } from '../generated/campaign.js';
import { type Comparison, faultOf } from '../generated/compare.js';

const COUNT = 300;
let results: Comparison[];

beforeAll(async () => {
  results = await compareSeeds({ seeds: seedsFrom(1, COUNT) });
}, 1_200_000);

it("gives generated pull requests the oracle's verdict, cold and warm, whole and sharded", () => {
  const faults = results.flatMap((result) => {
    const fault = faultOf(result);
    return fault ? [{ ...fault, edits: result.edits, replay: `npx tsx bench/generated.ts --seed ${result.seed}` }] : [];
  });
  expect(results).toHaveLength(COUNT);
  expect(faults).toEqual([]);
});

it('agrees with the oracle on rare pull requests that are easy to get wrong', async () => {
  // Only a capability case passes; and the removal of a case turns its file into a set of triggers.
  const rare = await compareSeeds({ seeds: [6525, 7979] });
  expect(rare.map(({ oracle }) => oracle.colour)).toEqual(['red', 'green']);
  expect(rare.map(faultOf)).toEqual([undefined, undefined]);
});

it('meets both colours often, and leaves few open', () => {
  const share = (colour: string) => results.filter(({ oracle }) => oracle.colour === colour).length / COUNT;
  expect(share('green')).toBeGreaterThan(0.3);
  expect(share('red')).toBeGreaterThan(0.3);
  expect(share('open')).toBeLessThan(0.05);
});

it.each(['again', 'warmed on a push', 'sharded and warm'])('takes trials from the cache when it is run %s', (how) => {
  expect(results.some(({ runs }) => runs.some((run) => run.how === how && run.cached > 0))).toBe(true);
});
