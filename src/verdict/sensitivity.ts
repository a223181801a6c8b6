/** What a set of cases would catch on a pull request, and what would sharpen it. */
import { counted } from '../basics/phrases.js';
import { seeded } from '../basics/seeded.js';
import type { CaseFacts, TriedCase } from '../record/case-result.js';
import { type Belief, beliefOf } from './belief.js';
import { caseNames } from './case-phrases.js';
import { decisiveAt, isBroadDrop } from './e-values.js';
import { drawRate, REHEARSED_CASES, type Rehearsed, rehearse, rehearsed } from './rehearsal.js';
import { isReliable, type RegressionTest } from './retrial.js';
import { addCounts, tally, totalOf } from './tally.js';

const BROKEN_RATE = 0.05;
const AFTER_A_FIFTH = 0.8;
const MOST_RUNS = 200;

/** A fall across more cases than this is found in these alone. */
const MOST_CASES = 400;

/** A remedy is named if it adds this much to the two chances together. */
const WORTHWHILE = 0.15;

/** A case has to fail this often before it is said never to pass. */
const NEVER = 3;

const STEADY: Belief = beliefOf([{ date: '', passed: 10, failed: 0 }]);

type Known = CaseFacts & Partial<Pick<TriedCase, 'trials'>>;

/** The chance that the gate blocks when one case that mostly passed is broken, and when every rate falls by a fifth. */
export interface Catches {
  broken: number;
  broad: number;
}

function catchesBroken(cases: Rehearsed[], decisive: number, random: () => number): number {
  let [tried, caught] = [0, 0];
  for (let draw = 0; draw < REHEARSED_CASES && tried < 2 * MOST_RUNS; draw++) {
    const each = cases[Math.floor(random() * cases.length)];
    const base = each ? drawRate(each.rates, random) : 0;
    if (!each || base <= 0.5) continue;
    tried++;
    const failed = rehearse(each, { base, head: BROKEN_RATE }, decisive, random);
    if (failed && (each.isStrict || failed.test.state === 'shown')) caught++;
  }
  return caught / Math.max(1, tried);
}

function blocksBroadFall(cases: Rehearsed[], decisive: number, random: () => number): boolean {
  const tests: RegressionTest[] = [];
  for (const each of cases) {
    const base = drawRate(each.rates, random);
    const failed = rehearse(each, { base, head: base * AFTER_A_FIFTH }, decisive, random);
    if (failed && (each.isStrict || failed.test.state === 'shown')) return true;
    if (failed) tests.push(failed.test);
  }
  return isBroadDrop(tests);
}

function catchesOf(cases: Rehearsed[], caseCount: number): Catches {
  const [random, decisive] = [seeded(1), decisiveAt(caseCount)];
  const some = cases.filter((_, at) => at % Math.ceil(cases.length / MOST_CASES) === 0);
  const runs = Math.min(MOST_RUNS, Math.ceil(REHEARSED_CASES / some.length));
  const blocked = Array.from({ length: runs }).filter(() => blocksBroadFall(some, decisive, random));
  return { broken: catchesBroken(cases, decisive, random), broad: blocked.length / runs };
}

/** In tenths, since the figures are rough. */
function often(chance: number): string {
  if (chance < 0.05) return 'less than 1 time in 20';
  return chance >= 0.97 ? 'nearly always' : `${counted(Math.min(9, Math.round(chance * 10)), 'time')} in 10`;
}

function neverPasses({ past, trials = [] }: Known): boolean {
  const { passed, failed } = addCounts(totalOf(past?.runs ?? []), tally(trials.filter(({ arm }) => arm !== 'without')));
  return passed === 0 && failed >= NEVER;
}

/** The first remedy that helps, from the cheapest to run. */
function remedyFor(guards: Known[], now: Catches, caseCount: number): string | undefined {
  const steady = (each: Rehearsed): Rehearsed => ({ ...each, rates: STEADY, steering: STEADY });
  // A run of every case does not try behavior prompts for routing, so it gives them no history.
  const unknown = new Set(guards.filter(({ past, implied }) => !past?.steers && !implied));
  const shaky = new Set(guards.filter(({ past }) => past && !isReliable(beliefOf(past.runs))));
  const trials = guards.reduce((most, { plannedTrials }) => Math.max(most, plannedTrials), 0) + 1;
  const withHistory = (facts: Known): Rehearsed => {
    const each = rehearsed(facts);
    return unknown.has(facts) ? { ...each, steering: facts.past ? each.rates : STEADY } : each;
  };
  const remedies: [boolean, string, () => Rehearsed[]][] = [
    [unknown.size > 0, 'a history, from scheduled runs on the base branch', () => guards.map(withHistory)],
    [
      shaky.size > 0,
      `mending the ${counted(shaky.size, 'case')} that often ${shaky.size > 1 ? 'fail' : 'fails'} (${caseNames([...shaky])})`,
      () => guards.map((facts) => (shaky.has(facts) ? steady(rehearsed(facts)) : rehearsed(facts))),
    ],
    [true, `\`trials: ${trials}\``, () => guards.map((facts) => ({ ...rehearsed(facts), plannedTrials: trials }))],
    [true, 'three times as many cases', () => guards.flatMap((facts) => Array(3).fill(rehearsed(facts)))],
  ];
  if (now.broken + now.broad + WORTHWHILE > 2) return undefined;
  for (const [applies, remedy, casesWith] of remedies) {
    if (!applies) continue;
    const cases = casesWith();
    const then = catchesOf(cases, Math.max(caseCount, cases.length));
    const gains = [
      often(then.broken) !== often(now.broken) && `the broken case ${often(then.broken)}`,
      often(then.broad) !== often(now.broad) && `the fall ${often(then.broad)}`,
    ].filter(Boolean);
    if (gains.length > 0 && then.broken + then.broad >= now.broken + now.broad + WORTHWHILE)
      return `The cheapest way to catch more is ${remedy}: then ${gains.join(', and ')}.`;
  }
  return `Catching more would take ${unknown.size > 0 ? 'a history from scheduled runs, and ' : ''}many more cases that pass reliably.`;
}

/** For the cases of one column: a few sentences, or undefined where none of them could block. */
export function sensitivityOf(all: readonly Known[], caseCount: number): string | undefined {
  const cases = all.filter(({ former, fault, purpose }) => !former && !fault && purpose !== 'capability');
  if (cases.length === 0) return undefined;
  const idle = cases.filter(neverPasses);
  const guards = cases.filter((each) => !neverPasses(each));
  const nothing =
    idle.length > 0 &&
    `${counted(idle.length, 'case')} never ${idle.length > 1 ? 'pass, and so guard' : 'passes, and so guards'} nothing: ${caseNames(idle, 10)}.`;
  if (guards.length === 0) return `These cases would catch no fault. ${nothing}`;
  const now = catchesOf(guards.map(rehearsed), caseCount);
  const assumed = guards.some(({ past }) => !past) ? ' (a case with no history is taken to pass 19 times in 20)' : '';
  return [
    `On a pull request these cases would catch a broken case ${often(now.broken)}, and a fall of a fifth across the suite ${often(now.broad)}${assumed}.`,
    remedyFor(guards, now, caseCount),
    nothing,
  ]
    .filter(Boolean)
    .join(' ');
}
