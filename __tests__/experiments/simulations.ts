// The real searches of `coverage` and `improve`, on seeded random numbers. No model is involved.
import { seeded } from '../../src/basics/seeded.js';
import { searchCoverage } from '../../src/coverage/search.js';
import { choose } from '../../src/improve/choose.js';
import { drawSuite, type SuiteName } from '../verdict/real-suites.js';

const PARTS = 20;
/** The last of the parts are files. */
const FILES = 6;

export interface CoverageRow {
  /** How many of the suite's cases the skill has. By default all, which are 50 to 54. */
  cases?: number;
  /** The share of its pass rate that a case keeps without a part that it needs. */
  keeps?: number;
}

/**
 * Half of the parts matter. Each case that mostly passes needs one or two of those, and reads the files that it needs
 * and one other. A part is truly covered if such a case needs it.
 */
export async function measureCoverage(suite: SuiteName, { cases: most, keeps = 0.05 }: CoverageRow, runs: number) {
  const totals = { wrong: 0, noise: 0, unknown: 0, trials: 0, plain: 0 };
  for (let seed = 1; seed <= runs; seed++) {
    const random = seeded(seed);
    const shuffled = <T>(items: T[]) =>
      items
        .map((item) => ({ item, key: random() }))
        .sort((a, b) => a.key - b.key)
        .map(({ item }) => item);
    const parts = [...Array(PARTS).keys()];
    const mattering = shuffled(parts).slice(0, PARTS / 2);
    const cases = shuffled(drawSuite(suite, random))
      .slice(0, most)
      .map(({ head: rate }) => {
        const needs = rate >= 0.5 ? shuffled(mattering).slice(0, random() < 0.5 ? 1 : 2) : [];
        return { rate, needs, reads: [...needs, PARTS - 1 - Math.floor(random() * FILES)] };
      });
    const { guards, doubted, passing } = await searchCoverage({
      parts: PARTS,
      cases: cases.length,
      isUnread: (at, part) => part >= PARTS - FILES && !cases[at].reads.includes(part),
      async attempt(at, removed) {
        totals.trials++;
        const { rate, needs } = cases[at];
        return random() < rate * (needs.some((part) => removed.includes(part)) ? keeps : 1);
      },
    });
    for (const part of parts) {
      const [isCovered, seemsCovered] = [cases.some(({ needs }) => needs.includes(part)), guards[part].length > 0];
      if (!seemsCovered && (doubted.has(part) || !passing.includes(true))) totals.unknown++;
      else if (seemsCovered !== isCovered) totals.wrong++;
      if (seemsCovered && !isCovered) totals.noise++;
    }
    // The plain way also tries each case on the whole skill, and goes on with those that mostly pass.
    totals.plain += 3 * cases.length + 3 * PARTS * cases.filter(({ rate }) => rate >= 0.5).length;
  }
  const share = (count: number) => count / (runs * PARTS);
  return {
    wrong: share(totals.wrong),
    noise: share(totals.noise),
    unknown: share(totals.unknown),
    trials: totals.trials / totals.plain,
  };
}

/** A candidate's rate on a prompt, from its rate today and the suite's others. */
export type Candidate = (rate: number, others: () => number, random: () => number) => number;

export const NO_BETTER: Record<string, Candidate> = {
  'The same on every prompt': (rate) => rate,
  'As good, on a fifth of the prompts otherwise': (rate, others, random) => (random() < 0.2 ? others() : rate),
  'As good, on half of the prompts otherwise': (rate, others, random) => (random() < 0.5 ? others() : rate),
  'As good, on every prompt otherwise': (_, others) => others(),
};
export const BETTER: Record<string, Candidate> = {
  'Mends every prompt': (rate) => Math.max(rate, 0.97),
  'Mends half of the prompts': (rate, _, random) => (random() < 0.5 ? Math.max(rate, 0.97) : rate),
};

/** The share of searches that recommend a candidate. The best of `candidates` such is chosen. */
export async function measureImprove(
  suite: SuiteName,
  candidate: Candidate,
  [prompts, candidates]: number[],
  runs: number,
) {
  let recommended = 0;
  for (let seed = 1; seed <= runs; seed++) {
    const random = seeded(seed);
    const pool = drawSuite(suite, random);
    const others = () => pool[Math.floor(random() * pool.length)].head;
    const today = Array.from({ length: prompts }, others);
    const rates = Array.from({ length: candidates }, () => today.map((rate) => candidate(rate, others, random)));
    const { confirmation } = await choose({
      prompts: today.map(() => 'own'),
      hasChoice: candidates > 1,
      refuse: () => undefined,
      propose: async () => rates.map((_, at) => String(at)),
      route: async (prompt, description) => ({
        passed: random() < (description ? rates[description] : today)[prompt],
        took: false,
      }),
    });
    if (confirmation?.confirmed) recommended++;
  }
  return recommended / runs;
}
