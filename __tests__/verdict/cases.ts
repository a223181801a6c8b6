import type { CaseFacts, TriedCase } from '../../src/record/case-result.js';
import type { Policy } from '../../src/record/run-record.js';
import type { Arm, ErrorKind, Outcome, Stage, Trial } from '../../src/record/trial.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { schedule } from '../../src/run/scheduler.js';
import { decide, type UndecidedRecord } from '../../src/verdict/decide.js';

export function facts(more: Partial<CaseFacts> = {}): CaseFacts {
  return {
    skill: 'pdf',
    skillPath: 'skills/pdf',
    suite: 'skills/pdf/evals/evals.json',
    file: 'skills/pdf/evals/evals.json',
    id: 'a',
    mode: 'behavior',
    column: 0,
    prompt: 'Fill in the form.',
    implied: false,
    change: 'unchanged',
    comparable: true,
    plannedTrials: 1,
    ...more,
  };
}

const METRICS = { durationMs: 0, steps: 1, toolCalls: {}, usage: NO_USAGE };

export function trial(outcome: Outcome, more: Partial<Trial> = {}): Trial {
  return { arm: 'head', stage: 'planned', index: 0, outcome, checks: [], metrics: METRICS, ...more };
}

export const COLUMN = { agent: 'claude-code', agentVersion: '1.0.0', model: 'scripted', effort: null, judge: null };

export function draft(cases: TriedCase[], more: Partial<UndecidedRecord> = {}): UndecidedRecord {
  return {
    schema: 1,
    id: 'run',
    version: '0.1.0',
    startedAt: '2026-01-01T00:00:00.000Z',
    durationMs: 1000,
    estimate: false,
    policy: { gate: 'regression', baseline: false, caseCount: cases.length },
    columns: [COLUMN],
    revision: { commit: 'a'.repeat(40), branch: 'topic', dirty: false },
    base: 'b'.repeat(40),
    sandbox: 'none',
    filters: { mode: 'both', paths: [], skill: [], only: [], tag: [] },
    skills: [],
    suites: [],
    caseChanges: [],
    cases,
    problems: [],
    notes: [],
    usage: NO_USAGE,
    ...more,
  };
}

const OUTCOMES: Record<string, Outcome> = { P: 'passed', F: 'failed', U: 'ungraded' };
const ERRORS: Record<string, ErrorKind> = {
  M: 'model',
  E: 'crash',
  T: 'timeout',
  X: 'fixture',
  B: 'budget',
  S: 'stopped',
};

/** A trial from a letter: Passed, Failed, Ungraded, or errored by the Model, a crash (E), Time-out, fiXture, Budget or Stop. */
export function lettered(letter: string, more: Partial<Trial> = {}): Trial {
  const kind = ERRORS[letter];
  return trial(OUTCOMES[letter] ?? 'errored', { ...(kind && { error: { kind, message: kind } }), ...more });
}

/** Planned trials on one arm, one for each letter. */
export const planned = (letters: string, arm: Arm = 'head') =>
  [...letters].map((letter, index) => lettered(letter, { arm, index }));

/** A case, and what each arm answers in turn. `F|PF` is one failure, and then passes and failures by turns. */
export type Scripted = Partial<CaseFacts> &
  Partial<Record<Arm | 'before', string>> & { each?: (trial: Trial) => Partial<Trial> };

export function scriptedAgent(cases: Scripted[]) {
  const asked = new Map<string, number>();
  return async (caseIndex: number, arm: Arm, stage: Stage, index: number, before?: true) => {
    const side = before ? 'before' : arm;
    const turn = asked.get(`${caseIndex} ${side}`) ?? 0;
    asked.set(`${caseIndex} ${side}`, turn + 1);
    const [loop = '', start = ''] = (cases[caseIndex]?.[side] ?? 'P').split('|').reverse();
    const made = lettered(start[turn] ?? loop.charAt((turn - start.length) % loop.length), { arm, stage, index });
    return { ...made, ...cases[caseIndex]?.each?.(made) };
  };
}

export const factsOf = (cases: Scripted[]) =>
  cases.map(({ head, base, before, without, each, ...more }, index) => facts({ id: `case-${index}`, ...more }));

/** Schedules and decides. */
export async function gate(cases: Scripted[], given: Partial<Policy> = {}, more: Partial<UndecidedRecord> = {}) {
  const policy: Policy = { gate: 'regression', baseline: false, caseCount: cases.length, ...given };
  return decide(draft(await schedule(factsOf(cases), policy, scriptedAgent(cases)), { policy, ...more }));
}
