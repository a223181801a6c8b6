import { groupBy } from '../basics/group-by.js';
import { counted, someOf } from '../basics/phrases.js';
import { SetupError } from '../basics/problem.js';
import { type Shardable, splitCases, weightOf } from '../plan/shards.js';
import { MOST_SHARDS } from '../record/run-record.js';
import { sum } from '../verdict/tally.js';
import type { Machine } from './machines.js';

/** One job, under the names by which a workflow reads it. */
interface MatrixJob {
  shard: string;
  'runs-on': string[];
  system: string;
  environment: string;
}

export interface Matrix {
  jobs: MatrixJob[];
  /** A sentence for each label that the pull request lacks. */
  heldBack: string[];
}

export interface MatrixOptions<T> {
  machineOf(selected: T): Machine;
  /** How many shards to aim at. */
  shards?: number;
  /** The pull request's. No other event needs any. */
  labels?: string[];
}

/** About a dozen behavior trials, below which a further runner's start-up costs more than it saves. */
const SHARD_WEIGHT = 360;

/** As near to `wanted` as leaves no shard empty or mixed, and no more jobs than a matrix may have. */
function fittingSplit<T extends Shardable>(cases: T[], wanted: number, machineOf: (each: T) => Machine): T[][] {
  const kinds = new Map(cases.map((each) => [each, JSON.stringify(machineOf(each))]));
  const fewest = new Set(kinds.values()).size;
  for (let count = Math.min(Math.max(wanted, fewest), cases.length, MOST_SHARDS); count >= fewest; count--) {
    const shards = splitCases(cases, count, (each) => kinds.get(each) ?? '');
    const jobs = shards.map(([first]) => (first ? machineOf(first).runners.length : Number.POSITIVE_INFINITY));
    if (sum(jobs) <= MOST_SHARDS) return shards;
  }
  const message = `The skills' runners and systems need more than the ${MOST_SHARDS} jobs that a matrix may have.`;
  throw SetupError.of('matrix', message, 'Use fewer runner types, or narrow the run with `skill`.');
}

/** The jobs that run the cases. A shard held back for a label keeps its number, so the merge finds it missing. */
export function matrixOf<T extends Shardable>(cases: T[], { machineOf, shards, labels }: MatrixOptions<T>): Matrix {
  const wanted = shards ?? Math.ceil(sum(cases.map(weightOf)) / SHARD_WEIGHT);
  const missingLabel = (each: T): string | undefined => {
    const label = machineOf(each).pullRequestLabel;
    return label && labels?.every((name) => name.toLowerCase() !== label.toLowerCase()) ? label : undefined;
  };
  const jobs = fittingSplit(cases, wanted, machineOf).flatMap(([first], index, all) => {
    if (!first || missingLabel(first)) return [];
    const { runners, environment = '' } = machineOf(first);
    const shard = `${index + 1}/${all.length}`;
    return runners.map(({ labels, system = '' }) => ({ shard, 'runs-on': labels, system, environment }));
  });
  const heldBack = Array.from(groupBy(cases.filter(missingLabel), missingLabel), ([label, held]) => {
    const skills = someOf(held.map(({ facts }) => facts.skill ?? facts.suite));
    return `The pull request lacks the label \`${label}\`, which holds back ${counted(held.length, 'case')} of ${skills}.`;
  });
  return { jobs, heldBack };
}
