import type { CaseFacts, TriedCase } from '../../src/record/case-result.js';
import type { RunRecord } from '../../src/record/run-record.js';
import type { CheckResult, Outcome, Trial } from '../../src/record/trial.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { decide, type UndecidedRecord } from '../../src/verdict/decide.js';

// Made-up runs, decided by the real gate.

const usage = { ...NO_USAGE, requests: 1, input: 900, output: 100, costUsd: 0.01 };
const OUTCOMES: Record<string, Outcome> = { P: 'passed', F: 'failed', E: 'errored', U: 'ungraded' };
export const COLUMN = { agent: 'claude-code', agentVersion: '2.1.0', model: 'model-a', effort: null, judge: 'judge-a' };

export function trial(extra: Partial<Trial> = {}): Trial {
  const metrics = { durationMs: 2000, steps: 2, toolCalls: { skill: 1 }, usage };
  return { arm: 'head', stage: 'planned', index: 0, outcome: 'passed', checks: [], metrics, ...extra };
}

export function judged(outcome: Outcome, extra: Partial<CheckResult> = {}): CheckResult {
  const votes = { passed: outcome === 'passed' ? 1 : 0, failed: outcome === 'passed' ? 0 : 1 };
  const text = 'The notes name every breaking change';
  if (outcome === 'ungraded') return { kind: 'judged', text, outcome, reason: 'It needs a judge.', ...extra };
  const reason = outcome === 'passed' ? 'Both are named.' : 'The removed flag is not named.';
  return { kind: 'judged', text, outcome, reason, evidence: 'Nothing breaks in 2.0.', votes, ...extra };
}

/** Trials as letters: Passed, Failed, Errored, Ungraded. `head` and `base` are follow-ups. */
type Shape = { planned?: string; head?: string; base?: string; without?: string };

function trialsOf(
  { planned = 'P', head = '', base = '', without = '' }: Shape,
  make: (outcome: Outcome) => Partial<Trial>,
) {
  const groups = [
    [planned, 'head', 'planned'],
    [without, 'without', 'planned'],
    [head, 'head', 'follow-up'],
    [base, 'base', 'follow-up'],
  ] as const;
  const error = { kind: 'crash', message: 'The agent exited with status 1.' } as const;
  return groups.flatMap(([letters, arm, stage]) =>
    [...letters].map((letter, index) => {
      const outcome = OUTCOMES[letter] as Outcome;
      return trial({ arm, stage, index, outcome, ...(outcome === 'errored' ? { error } : make(outcome)) });
    }),
  );
}

export function facts(id: string, extra: Partial<CaseFacts> = {}): CaseFacts {
  const skill = extra.skill ?? 'notes';
  const suite = `skills/${skill}/evals/evals.json`;
  return {
    ...{ skill, skillPath: `skills/${skill}`, suite, file: suite, line: 7, id, mode: 'behavior', column: 0 },
    ...{ prompt: 'Write the release notes for 2.0', implied: false, change: 'unchanged', comparable: true },
    plannedTrials: 1,
    ...extra,
  } as CaseFacts;
}

export function behavior(id: string, shape: Shape = {}, extra: Partial<TriedCase> = {}): TriedCase {
  const trials = trialsOf(shape, (outcome) => ({ checks: [judged(outcome)], skillLoaded: true, answer: 'Done.' }));
  return { ...facts(id, { plannedTrials: shape.planned?.length ?? 1, ...extra }), trials, ...extra };
}

/** Where it fails, `deploy` takes the prompt. */
export function routing(id: string, shape: Shape = {}, extra: Partial<TriedCase> = {}): TriedCase {
  const skill = extra.skill ?? 'notes';
  const trials = trialsOf(shape, (outcome) => ({
    routing:
      outcome === 'passed' ? { result: 'correct-trigger', fired: skill } : { result: 'wrong-skill', fired: 'deploy' },
  }));
  return behavior(id, shape, { mode: 'routing', trigger: { expect: 'fire', skill }, trials, ...extra });
}

/** It failed twice, and then the run stopped before its other trials. */
export function cutShort(id: string): TriedCase {
  const tried = behavior(id, { planned: 'F', head: 'EFE', base: 'EEE' });
  const error = { kind: 'stopped', message: 'The run stopped.' } as const;
  return { ...tried, trials: tried.trials.map((each) => (each.error ? { ...each, error } : each)) };
}

export const REGRESSED: Shape = { planned: 'F', head: 'FFFFFFFF', base: 'PPPPPPPP' };
export const ALREADY_FAILING: Shape = { planned: 'F', head: 'FFFFFFFFFFFF', base: 'FFFFFFFFFFFF' };
export const gate = (name: RunRecord['policy']['gate']) => ({ policy: { gate: name, baseline: false, caseCount: 5 } });

function skill(name: string, extra: Partial<RunRecord['skills'][number]> = {}): RunRecord['skills'][number] {
  const why = 'its description changed';
  return {
    name,
    path: `skills/${name}`,
    digest: 'd',
    changed: true,
    hasSuites: true,
    modes: ['routing'],
    why,
    ...extra,
  };
}

export function record(cases: TriedCase[], extra: Partial<UndecidedRecord> = {}): RunRecord {
  return decide({
    schema: 1,
    id: '0a1b2c3d-0000-4000-8000-000000000000',
    version: '0.1.0',
    startedAt: '2026-01-02T03:04:05.000Z',
    durationMs: 83_000,
    estimate: false,
    ...gate('regression'),
    columns: [COLUMN],
    revision: { commit: 'b'.repeat(40), branch: 'topic', dirty: false },
    base: 'a'.repeat(40),
    sandbox: 'bubblewrap',
    filters: { mode: 'both', paths: [], skill: [], only: [], tag: [] },
    ...{ skills: [], suites: [], caseChanges: [], problems: [], notes: [] },
    usage: { ...usage, input: 12_245, costUsd: 0.42 },
    cases,
    ...extra,
  });
}

const turns = [
  { status: 'passed', durationMs: 900, user: 'Clean up', reply: 'Which folder?' },
  { status: 'failed', durationMs: 900, user: 'All of it', calls: ['shell'], reply: 'Deleted.' },
  { status: 'not-run', durationMs: 0 },
] as const;

const CONVERSATION = trial({
  outcome: 'failed',
  checks: [
    judged('failed', { text: 'It asks before deleting', turn: 2, failure: 'judge_no', reason: 'It did not ask.' }),
  ],
  conversation: { ending: 'The second turn failed.', turns: structuredClone(turns) as never },
});

/** A run that has something for every part of a report. */
export function fullRecord(): RunRecord {
  const suite = 'skills/notes/evals/evals.json';
  const split = judged('passed', { votes: { passed: 2, failed: 1 } });
  const runs = [9, 10, 8, 10, 10].map((passed, day) => ({
    date: `2026-01-0${day + 1}`,
    passed,
    graded: 10,
    costUsd: 0.3 + day / 20,
  }));
  const cases = [
    routing('changelog', REGRESSED),
    behavior('breaking', REGRESSED, { severity: 'P0' }),
    routing('summary', { planned: 'PPP' }),
    routing('ship', { planned: 'PPP' }, { skill: 'deploy', prompt: 'Ship it to staging' }),
    behavior('tone', { planned: 'PPP', without: 'FFP' }),
    behavior('idle', { without: 'P' }),
    behavior('old-fault', ALREADY_FAILING, { skill: 'deploy' }),
    behavior('crashes', { planned: 'E' }),
    behavior('manual', { planned: 'U' }),
    behavior('split', {}, { trials: [trial({ checks: [split], cached: true })] }),
    behavior('asks-first', {}, { skill: 'tidy', purpose: 'capability', trials: [CONVERSATION] }),
  ];
  return record(cases, {
    skills: [
      skill('notes', { description: { before: 'Writes release notes and changelogs.', after: 'Writes text.' } }),
    ],
    caseChanges: [{ suite, id: 'hard-one', change: 'removed' }],
    problems: [
      {
        level: 'warning',
        code: 'missing-link',
        message: 'It links to a missing file.',
        remedy: 'Add it.',
        file: 'skills/notes/SKILL.md',
        line: 12,
      },
    ],
    history: [{ suite, runs, cases: [{ id: 'changelog', mode: 'routing', passed: 19, graded: 20 }] }],
    sandbox: 'none',
  });
}

const FIXED_WORDS = new Set(
  'verdict gate mode outcome standing change arm stage result expect severity purpose level sandbox status cause mistake kind'.split(
    ' ',
  ),
);

/** The same record with every free string replaced, as a stranger could send it. */
export function poisoned(run: RunRecord, poison: (text: string) => string): RunRecord {
  return JSON.parse(JSON.stringify(run), (key, value) =>
    typeof value === 'string' && !FIXED_WORDS.has(key) && value !== 'routing' ? poison(value) : value,
  );
}
