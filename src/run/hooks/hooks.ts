import type { Evidence, Grades, Grading } from '../../grade/evidence.js';
import { grade } from '../../grade/grade.js';
import { type CheckResult, TrialError } from '../../record/trial.js';
import { addUsage, NO_USAGE } from '../../record/usage.js';
import type { Case, Suite } from '../../suites/case.js';
import type { Check } from '../../suites/check.js';
import { caseArgument, runArgument } from './arguments.js';
import type { Answerer, Ask } from './channel.js';
import { HooksProcess, type ProcessSetting } from './hooks-process.js';
import { substitute } from './substitute.js';

/** A trial whose `setup` has run. */
export interface HookedTrial {
  /** With the hooks' values in place of `{name}`. */
  case: Case;
  /** The variables that hooks set, `PATH` among them if they changed it. The agent and command checks get them. */
  env: Record<string, string>;
  /** Holds `cache_dir` and hooks' temporary files. The agent and command checks may read and write it. */
  shared: string;
  /** A failed assertion is a failed check, and a crash an errored one. Rejects only as `grade` does. */
  check(evidence: Evidence, grading: Grading): Promise<Grades>;
  /** Must be called however the trial ended. Rejects with `TrialError`. */
  teardown(): Promise<void>;
}

export interface Hooks {
  /** Runs `setup_session` first where it has not run. Rejects with `TrialError`, and then no teardown is due. */
  setup(testCase: Case, workspace: string): Promise<HookedTrial>;
  /** Ends the hooks' process and all that it started. Never rejects. */
  close(): Promise<void>;
}

function checkFor({ ask, text }: Ask): Check {
  if (ask === 'logs_contains') return { kind: 'logs', match: { contains: text, ignoreCase: true }, negate: false };
  if (ask === 'workspace_contains') return { kind: 'file', path: text, negate: false };
  return { kind: 'judged', text, negate: ask === 'expects_not' };
}

async function runCheck(child: HooksProcess, trial: object, evidence: Evidence, grading: Grading): Promise<Grades> {
  const asked: CheckResult[] = [];
  let usage = NO_USAGE;
  const answer: Answerer = async (ask, signal) => {
    const grades = await grade([checkFor(ask)], evidence, { ...grading, signal });
    usage = addUsage(usage, grades.usage);
    const failed = grades.checks.find((check) => check.outcome === 'failed');
    // The hook may catch the failed assertion, so it is only informational. The hook's own result decides.
    asked.push(...(failed ? [{ ...failed, informational: true }] : grades.checks));
    return failed && `${failed.text}. ${failed.reason ?? ''}`.trim();
  };
  const end = (outcome: CheckResult['outcome'], reason?: string): Grades => ({
    checks: [...asked, { kind: 'hook', text: "The suite's check hook must pass", outcome, reason }],
    usage,
  });
  try {
    const ending = await child.call('check', { ...trial, run: runArgument(evidence, grading.judge?.id) }, answer);
    if ('error' in ending) return end(ending.assertion ? 'failed' : 'errored', child.describe('check', ending));
    const open = asked.find((check) => check.outcome === 'errored' || check.outcome === 'ungraded');
    return end(open?.outcome ?? 'passed', open?.reason);
  } catch (error) {
    if (error instanceof TrialError && error.kind === 'hook') return end('errored', error.message);
    throw error;
  }
}

/** The hooks of one suite on one arm. Nothing starts before the first `setup`. */
export function openHooks(setting: ProcessSetting & { suite: Suite }): Hooks {
  const child = new HooksProcess(setting);
  let trials = 0;
  return {
    close: () => child.close(),
    async setup(testCase, workspace) {
      const request = { trial: ++trials, workspace, case: caseArgument(testCase, setting.suite) };
      const ending = await child.call('setup', request);
      if ('error' in ending) throw new TrialError('hook', child.describe('setup', ending));
      const { values, saved, checks } = ending.done;
      const trial = { ...request, saved };
      return {
        case: substitute(testCase, values),
        env: ending.env,
        shared: child.shared,
        check: async (evidence, grading) =>
          checks ? runCheck(child, trial, evidence, grading) : { checks: [], usage: NO_USAGE },
        async teardown() {
          const last = await child.call('teardown', trial);
          if ('error' in last) throw new TrialError('hook', child.describe('teardown', last));
        },
      };
    },
  };
}
