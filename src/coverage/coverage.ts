import { join } from 'node:path';
import { callsOf } from '../agents/transcript.js';
import { SetupError } from '../basics/problem.js';
import { type ExperimentOptions, experiment, firstColumn, type Spending } from '../evaluate/experiment.js';
import { filterFor, subjectOf } from '../evaluate/subject.js';
import { lackedJudge } from '../grade/grade.js';
import type { Contents } from '../plan/inputs/contents.js';
import type { PlannedCase } from '../plan/plan.js';
import type { Note } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';
import { textOf } from '../report/outline/blocks.js';
import { whyNotPassed } from '../report/outline/failures.js';
import { replaceFile } from '../report/write.js';
import type { Lab } from '../run/lab.js';
import { skillFileOf } from '../skills/read-skill.js';
import { isGraded, timedOut } from '../verdict/tally.js';
import { coverageHtml } from './html.js';
import { usesByOthers } from './other-skills.js';
import { filesNamedIn, type Part, partsOf, without } from './parts.js';
import { type Attempt, expectedTrials, searchCoverage } from './search.js';

/** Which parts of a skill its behavior cases would miss. */
export interface Coverage extends Spending {
  skill: string;
  path: string;
  parts: (Part & {
    /** `unknown`: the trials or the budget could not tell. */
    result: 'covered' | 'uncovered' | 'unknown';
    /** The ids of cases that fail without it. The search for a part ends with the first that are found. */
    guards: string[];
    /** Of a file: whether any trial on the whole skill named it, or had it in its prompt. */
    read?: boolean;
  })[];
  /** Only those that pass on the whole skill are `used`. */
  cases: { id: string; suite: string; used: boolean; why?: string }[];
}

const SOME_CASES = {
  code: 'some-cases',
  message: 'Only the cases chosen with --only or --tag were tried. Another may need a part that is uncovered here.',
};

/** A command or an endpoint is given no skill, unless the case has a part of it as its system prompt. */
function seesSkill({ facts, column, case: own }: PlannedCase): boolean {
  return facts.mode === 'behavior' && Boolean(column.agent.skillsFolder ?? own.system);
}

/** A case that can never run says nothing, where one that erred or had no judge might have guarded anything. */
function neverRuns({ outcome, error, checks }: Trial): boolean {
  return (outcome === 'ungraded' && !checks.some(lackedJudge)) || error?.kind === 'fixture';
}

async function measure(
  lab: Lab,
  head: Contents,
  parts: Part[],
  cases: PlannedCase[],
  namedByOthers: Set<string>,
): Promise<Pick<Coverage, 'parts' | 'cases' | 'notes'>> {
  const read = cases.map(({ case: { system } }) => {
    const included = system && 'section' in system ? [system.section.file, ...system.section.included] : [];
    return new Set(parts.filter(({ file }) => included.includes(file)));
  });
  const setbacks: (Trial | undefined)[] = [];
  const untold: Note[][] = cases.map(() => []);
  const attempt: Attempt = async (at, indexes) => {
    const removed = indexes.flatMap((index) => parts[index] ?? []);
    const label = removed.length > 1 ? `without ${removed.length} parts` : `without ${removed[0]?.name}`;
    const { trial, transcript } = await lab.run(at, removed[0] ? { edits: without(head, removed), label } : {});
    if (removed.length === 0) {
      const inputs = callsOf(transcript.steps).map(({ input }) => input);
      for (const part of filesNamedIn(inputs, parts)) read[at]?.add(part);
      if (trial.outcome !== 'passed') setbacks[at] = trial;
    }
    // An agent that has lost its instructions may wander until its time is up.
    if (isGraded(trial) || timedOut(trial)) return trial.outcome === 'passed';
    const message = `${cases[at]?.facts.id} could not be graded ${label}: ${textOf(whyNotPassed(trial))}`;
    // A stop, and a file that changed meanwhile, are told already.
    if (removed.length > 0 && !lab.signal.aborted && trial.error?.kind !== 'fixture')
      untold[at] = [{ code: 'not-graded', message }];
    return undefined;
  };
  const isUnread = (at: number, index: number): boolean =>
    parts[index]?.kind === 'file' && !read[at]?.has(parts[index]);
  const { guards, doubted, passing } = await searchCoverage({
    parts: parts.length,
    cases: cases.length,
    attempt,
    isUnread,
  });
  const isBlind =
    !passing.includes(true) || setbacks.some((trial, at) => trial && passing[at] === undefined && !neverRuns(trial));
  return {
    notes: untold.flat(),
    parts: parts.map((part, index) => {
      const ids = (guards[index] ?? []).flatMap(({ at }) => cases[at]?.facts.id ?? []);
      const isInDoubt = isBlind || doubted.has(index) || namedByOthers.has(part.file);
      const result = ids.length > 0 ? 'covered' : isInDoubt ? 'unknown' : 'uncovered';
      return {
        ...part,
        result,
        guards: ids,
        ...(part.kind === 'file' && { read: read.some((each) => each.has(part)) }),
      };
    }),
    cases: cases.map(({ facts: { id, suite } }, at) => {
      if (passing[at]) return { id, suite, used: true };
      const setback = setbacks[at];
      return {
        id,
        suite,
        used: false,
        why: setback ? `${setback.outcome}: ${textOf(whyNotPassed(setback))}` : 'It is too flaky.',
      };
    }),
  };
}

/**
 * Takes parts out of a skill, given by name or folder, and sees whether any of its behavior cases notices. Also writes
 * `coverage.json` and `coverage.html` to the output folder. Rejects with `SetupError` on bad input or set-up.
 */
export async function coverage(skill: string, options: ExperimentOptions = {}): Promise<Coverage> {
  let text = '';
  const result = await experiment('coverage', options, { skill: filterFor(skill), mode: 'both' }, (preparation) => {
    const { head, plan, settings } = preparation;
    const subject = subjectOf(preparation);
    const cases = firstColumn(plan.cases.filter(seesSkill));
    if (cases.length === 0) {
      const remedy =
        'Give a case some assertions, and an agent that loads skills. A routing case ends before the body is read.';
      throw SetupError.of('no-match', `${subject.name} has no behavior case, so nothing guards its parts.`, remedy);
    }
    const parts = partsOf(head, subject);
    if (parts.length === 0)
      throw SetupError.of('no-parts', `${subject.name} has no body and no files.`, 'Write its instructions first.');
    text = head.textOf(skillFileOf(subject.path));
    const trials = Math.ceil(expectedTrials(parts.length, cases.length) / cases.length);
    const others = usesByOthers(head, subject);
    return {
      cases,
      counts: cases.map(() => ({ trials })),
      notes: [...(settings.only.length + settings.tag.length > 0 ? [SOME_CASES] : []), ...others.notes],
      run: async (lab) => ({
        skill: subject.name,
        path: subject.path,
        ...(await measure(lab, head, parts, cases, others.files)),
      }),
    };
  });
  await replaceFile(join(result.output, 'coverage.html'), [coverageHtml(result, text)]);
  return result;
}
