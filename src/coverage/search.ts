/**
 * Finds the parts that some case needs, in few trials. A case that passes without a group of parts needs none of them,
 * so each case first loses all the parts that no case is known to need. If it fails, halving finds a suspect, and fresh
 * trials without that one part decide. Cases and parts are numbers here.
 */
import type { Counts } from '../record/past.js';
import { beliefOf, suspicion } from '../verdict/belief.js';

/** Whether a trial without these parts passed. Undefined where it could not tell. */
export type Attempt = (at: number, removed: number[]) => Promise<boolean | undefined>;

export interface Search {
  parts: number;
  cases: number;
  attempt: Attempt;
  /** Once a case's trials on the whole skill have run: whether none of them touched this part. */
  isUnread(at: number, part: number): boolean;
}

export interface Guard {
  at: number;
  /** The case's trials without the part. */
  without: Counts;
}

export interface Findings {
  /** By part. */
  guards: Guard[][];
  /** The parts of which some case could not tell. */
  doubted: Set<number>;
  /** By case: whether it passes on the whole skill. Undefined where its trials could not tell. */
  passing: (boolean | undefined)[];
}

/** How many times likelier the failures must be if they matter than if they are noise: to search on, and to say so. */
const SUSPICION = { odds: 10, failures: 1 };
const PROOF = { odds: 100, failures: 3 };
const MOST_TRIALS = 12;
/** Cases run side by side in growing batches, since the first ones find most of what spares the others. */
const LARGEST_BATCH = 4;
const PRIOR = beliefOf([]);

const total = ({ passed, failed }: Counts): number => passed + failed;

class CannotTell extends Error {}

/** One case's part in the search. */
class CaseSearch {
  /** Trials that speak of its pass rate on the whole skill. */
  readonly whole: Counts = { passed: 0, failed: 0 };

  constructor(
    readonly at: number,
    private readonly search: Search,
  ) {}

  /** A case can turn out to be too flaky only during the search. */
  get isPassing(): boolean {
    return this.whole.passed >= this.whole.failed;
  }

  /** It needs two passes before it has failed more often than not. */
  async passesWhole(): Promise<boolean> {
    await Promise.all([this.count(this.whole, []), this.count(this.whole, [])]);
    while (this.isPassing && this.whole.passed < 2) await this.count(this.whole, []);
    return this.isPassing;
  }

  /** Leaves in `open` the parts of which it cannot tell. */
  async examine(open: number[], { guards, doubted }: Findings): Promise<void> {
    const isUnread = (part: number): boolean => this.search.isUnread(this.at, part);
    open.sort((a, b) => Number(isUnread(b)) - Number(isUnread(a)));
    // Files that no trial read are left out of the halving, until that has once led to the wrong part.
    let trustsTranscripts = true;
    while (open.length > 0 && this.isPassing) {
      if ((await this.weigh(open, SUSPICION, open.every(isUnread) ? 1 : 2)).isNeeded === false) break;
      if (!this.isPassing) break;
      const unread = open.filter(isUnread).length;
      const suspect = await this.halve(open, trustsTranscripts && unread < open.length ? unread : 0);
      const { isNeeded, without } = await this.weigh([suspect], PROOF, 2);
      open.splice(open.indexOf(suspect), 1);
      if (isNeeded) guards[suspect]?.push({ at: this.at, without });
      else if (isNeeded === undefined && this.isPassing) doubted.add(suspect);
      if (isNeeded !== false) continue;
      // The failure that led here was noise, for all that is known.
      this.whole.passed += without.passed;
      this.whole.failed += without.failed + 1;
      trustsTranscripts = false;
    }
    open.splice(0);
  }

  /** The case fails without all of `parts`. Gives the first whose loss, with those before it, is too much. */
  private async halve(parts: number[], harmless: number): Promise<number> {
    let [low, high] = [harmless, parts.length];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      const trials = { passed: 0, failed: 0 };
      // One failure says little of a case that has failed on the whole skill.
      while (!trials.passed && trials.failed < (this.whole.failed > 0 ? 3 : 1))
        await this.count(trials, parts.slice(0, middle));
      if (!trials.passed) {
        high = middle;
        continue;
      }
      low = middle;
      this.whole.passed += trials.passed;
      this.whole.failed += trials.failed;
    }
    return parts[low] ?? 0;
  }

  /** Tries the case without the parts, and with them as far as needed, until that is clear or the case is too flaky. */
  private async weigh(
    parts: number[],
    bar: typeof PROOF,
    passes: number,
  ): Promise<{ isNeeded?: boolean; without: Counts }> {
    const without = { passed: 0, failed: 0 };
    for (let trials = 0; trials < MOST_TRIALS && this.isPassing; trials++) {
      const asksWhole = without.failed >= PROOF.failures && total(this.whole) <= total(without) + 1;
      await (asksWhole ? this.count(this.whole, []) : this.count(without, parts));
      const odds = suspicion(PRIOR, without, this.whole);
      if (odds >= bar.odds && without.failed >= bar.failures) return { isNeeded: true, without };
      if (odds < 2 && without.passed >= passes) return { isNeeded: false, without };
    }
    return { without };
  }

  private async count(counts: Counts, removed: number[]): Promise<void> {
    const passed = await this.search.attempt(this.at, [...removed]);
    if (passed === undefined) throw new CannotTell();
    counts[passed ? 'passed' : 'failed']++;
  }
}

function untold(error: unknown): undefined {
  if (!(error instanceof CannotTell)) throw error;
}

/** Which trials it asks for depends only on the results of earlier ones, and never on their timing. */
export async function searchCoverage(search: Search): Promise<Findings> {
  const parts = Array.from({ length: search.parts }, (_, part) => part);
  const cases = Array.from({ length: search.cases }, (_, at) => new CaseSearch(at, search));
  const passing = await Promise.all(cases.map((each) => each.passesWhole().catch(untold)));
  const findings: Findings = { guards: parts.map(() => []), doubted: new Set(), passing };
  const waiting = cases.filter(({ at }) => passing[at]).sort((a, b) => a.whole.failed - b.whole.failed);
  for (let size = 1; waiting.length > 0; size = Math.min(2 * size, LARGEST_BATCH)) {
    const unguarded = parts.filter((part) => findings.guards[part]?.length === 0);
    const examine = async (each: CaseSearch): Promise<void> => {
      const open = [...unguarded];
      await each.examine(open, findings).catch(untold);
      for (const part of open) findings.doubted.add(part);
      passing[each.at] = each.isPassing;
    };
    await Promise.all(waiting.splice(0, size).map(examine));
  }
  for (const guards of findings.guards) guards.sort((a, b) => a.at - b.at);
  return findings;
}

/** For the forecast, which supposes that half of the parts are needed, and at most two by each case. */
export function expectedTrials(parts: number, cases: number): number {
  const forOnePart = 1 + Math.log2(parts) + PROOF.failures + 1;
  return Math.ceil(4 * cases + Math.min(parts / 2, 2 * cases) * forOnePart);
}
