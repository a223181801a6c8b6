import type { SimulatedCase } from './simulation.js';

/**
 * Real models' results on four suites of agent tasks: `cases[k]` cases passed `k` of their trials. `a` and `b` are the
 * Beta distribution that fits each best. The counts are from `evals/baselines/` of allenhutchison/obsidian-gemini at
 * 15dd94eb, and `historical_trajectories/gpt-4o-airline.json` of sierra-research/tau-bench at 59a200c6, both MIT.
 */
const SUITES = {
  'gemini-2.5-flash': { a: 0.46, b: 0.16, cases: [6, 5, 2, 3, 7, 31] },
  'gemini-3.1-flash-lite': { a: 0.29, b: 0.06, cases: [6, 1, 0, 3, 4, 40] },
  'tau-bench': { a: 0.64, b: 0.9, cases: [14, 12, 10, 4, 10] },
  'gemma4-e4b': { a: 0.07, b: 0.23, cases: [37, 2, 1, 4, 2, 8] },
};

export type SuiteName = keyof typeof SUITES;
export const SUITE_NAMES = Object.keys(SUITES) as SuiteName[];

type Random = () => number;

/** By Marsaglia and Tsang's method. */
function gamma(shape: number, random: Random): number {
  if (shape < 1) return gamma(shape + 1, random) * random() ** (1 / shape);
  const d = shape - 1 / 3;
  for (;;) {
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    const v = (1 + normal / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(random()) < normal ** 2 / 2 + d - d * v + d * Math.log(v)) return d * v;
  }
}

/** The suite, with each case's rate drawn afresh from what its trials allow. */
export function drawSuite(name: SuiteName, random: Random): SimulatedCase[] {
  const { a, b, cases } = SUITES[name];
  return cases.flatMap((count, passes) =>
    Array.from({ length: count }, () => {
      const good = gamma(a + passes, random);
      const rate = good / (good + gamma(b + cases.length - 1 - passes, random));
      return { head: rate, base: rate, earlier: rate };
    }),
  );
}

export type Change = (cases: SimulatedCase[], random: Random) => SimulatedCase[];

const none: Change = (cases) => cases;

const oneFallsTo =
  (rate: number): Change =>
  (cases, random) => {
    const reliable = cases.filter(({ head }) => head >= 0.9);
    const chosen = reliable[Math.floor(random() * reliable.length)];
    return cases.map((each) => (each === chosen ? { ...each, head: rate } : each));
  };

const byAFifth: Change = (cases) => cases.map((each) => ({ ...each, head: 0.8 * each.head }));

/** Both arms get other rates than the history had. */
const drifted =
  (rateOf: (each: SimulatedCase, all: SimulatedCase[], random: Random) => number): Change =>
  (cases, random) =>
    cases.map((each) => {
      const rate = rateOf(each, cases, random);
      return { ...each, head: rate, base: rate };
    });

const anotherCases = drifted((_, all, random) => all[Math.floor(random() * all.length)]?.head ?? 0);

export interface RealRow {
  change: string;
  make: Change;
  planned?: number;
  /** The runs of history, which are ten by default. */
  history?: number;
  /** Each run of the history was on other files, as when it comes from merged pull requests. */
  edited?: boolean;
  /** The share of trials that end in an error of the model's. */
  outage?: number;
  /** There is no base. */
  scheduled?: boolean;
  targets?: { suites: SuiteName[]; atMost?: number; atLeast?: number; trials?: number };
}

const GEMINI: SuiteName[] = ['gemini-2.5-flash', 'gemini-3.1-flash-lite'];
const THREE: SuiteName[] = [...GEMINI, 'tau-bench'];
const HARMLESS = { suites: THREE, atMost: 0.005, trials: 1.4 };
const DRIFTED = { suites: THREE, atMost: 0.01 };

/** The rows that the benchmark and its quick version share. */
export const REAL_ROWS: RealRow[] = [
  { change: 'None', make: none, targets: HARMLESS },
  { change: 'None, each earlier run on other files', make: none, edited: true },
  { change: 'A case at 90% or more falls to 5%', make: oneFallsTo(0.05), targets: { suites: THREE, atLeast: 0.9 } },
  { change: 'The same, `--trials 3`', make: oneFallsTo(0.05), planned: 3, targets: { suites: THREE, atLeast: 0.95 } },
  { change: 'Such a case falls to 50%', make: oneFallsTo(0.5) },
  { change: 'Every rate falls by a fifth', make: byAFifth, targets: { suites: GEMINI, atLeast: 0.85 } },
  { change: 'None; both arms have drifted down by a fifth', make: drifted(({ head }) => 0.8 * head), targets: DRIFTED },
  { change: "None; both arms have drifted to another case's rate", make: anotherCases, targets: DRIFTED },
  { change: 'None; half of the trials meet an outage', make: none, outage: 0.5, targets: { suites: THREE, atMost: 0 } },
  { change: 'No history: none', make: none, history: 0 },
  { change: 'No history: a case falls to 5%', make: oneFallsTo(0.05), history: 0 },
  { change: 'No history: every rate falls by a fifth', make: byAFifth, history: 0 },
  { change: 'Scheduled: no drift', make: none, scheduled: true },
  { change: 'Scheduled: no drift, three runs of history', make: none, scheduled: true, history: 3 },
  { change: 'Scheduled: a case falls to 5%', make: oneFallsTo(0.05), scheduled: true },
  { change: 'Scheduled: every rate falls by a fifth', make: byAFifth, scheduled: true },
];
