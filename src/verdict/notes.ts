import { counted, someOf } from '../basics/phrases.js';
import { type CaseResult, isWritten } from '../record/case-result.js';
import type { Column, Note, Policy } from '../record/run-record.js';
import { isHeldOut } from '../record/trial.js';
import { caseNames, passCount } from './case-phrases.js';
import type { Comparison } from './comparison.js';
import { driftNote } from './drift-note.js';
import { testsOf } from './follow-up.js';
import { finalTrials } from './tally.js';

/** The e-value that would be significant at 5% if this were the only test. */
const SUSPICIOUS = 20;

type NoteWriter = (cases: CaseResult[], findings: Comparison, policy: Policy, column: Column) => string | undefined;

/** The function that writes each note, by the note's code. */
const WRITERS: Record<string, NoteWriter> = {
  drift: driftNote,
  'broad-drop': (_, { broadDrop }) => {
    if (!broadDrop) return undefined;
    const [base, head] = (['base', 'head'] as const).map((arm) =>
      passCount(broadDrop.compared.flatMap((result) => finalTrials(result, arm, 'follow-up'))),
    );
    return `Taken together, the ${broadDrop.compared.length} cases that were tried again do worse than chance explains: base ${base}, this change ${head}. Look first at ${caseNames(broadDrop.worse)}.`;
  },
  'possible-regression': (cases, { broadDrop }, policy) =>
    about(
      cases.filter(
        (result) =>
          !broadDrop &&
          !result.blocks &&
          result.standing !== 'regressed' &&
          (testsOf(result, policy).regression?.evidence ?? 0) >= SUSPICIOUS,
      ),
      'did worse than on the base, but not by enough to rule out chance',
    ),
  'nothing-fired': (_, { nothingFired }) =>
    nothingFired &&
    `No skill fired in any case that expects one (${counted(nothingFired.cases.length, 'case')}). Installation or detection may be broken: read a transcript before you edit a description.`,
  'skill-not-loaded': (cases) =>
    about(cases.filter(passedWithoutLoading), 'passed every check although the agent never loaded the skill'),
  'unnamed-sibling': (cases) => {
    // What only the base loaded may be gone by now.
    const loadedBy = ({ trials }: (typeof cases)[number]): string[] =>
      trials.flatMap(({ arm, alsoLoaded = [] }) => (arm === 'base' ? [] : alsoLoaded));
    const strayed = cases.filter((each) => loadedBy(each).length > 0);
    const names = new Set(strayed.flatMap(loadedBy));
    const named = about(strayed, `loaded ${someOf([...names])}, which neither the case nor its skill names`);
    return (
      named &&
      `${named} List such a skill or command under the suite's \`siblings\`, so that an edit to it runs these cases.`
    );
  },
  'passed-at-cap': (cases) =>
    about(
      cases.filter(
        (result) =>
          result.outcome === 'passed' && finalTrials(result, 'head', 'planned').some(({ routing }) => routing?.cap),
      ),
      'passed when max-tool-calls or max-inspection-calls ended the trial, so a skill might have fired later',
    ),
  'p0-failed': (cases) =>
    about(
      cases.filter((result) => result.severity === 'P0' && result.outcome === 'failed' && isWritten(result)),
      'of severity P0 failed',
    ),
  'lacks-requirement': (cases) => {
    const heldOut = cases.filter(({ trials }) => trials.some(isHeldOut));
    const reasons = heldOut.flatMap(({ trials }) => trials.find(isHeldOut)?.checks[0]?.reason ?? []);
    const named = about(heldOut, 'had to be held out, and went unevaluated');
    return named && [named, ...new Set(reasons)].join(' ');
  },
  'ungraded-cases': (cases) =>
    about(
      cases.filter(({ standing, trials }) => standing === 'ungraded' && !trials.some(isHeldOut)),
      'could not be graded, and did not count for or against the change',
    ),
};

export function notesOn(cases: CaseResult[], findings: Comparison, policy: Policy, column: Column): Note[] {
  return Object.entries(WRITERS).flatMap(([code, write]) => {
    const message = write(cases, findings, policy, column);
    return message ? [{ code, message }] : [];
  });
}

/** Whether `notesOn` wrote it, so that deciding a record again replaces it. */
export function isGateNote({ code }: Note): boolean {
  return Object.hasOwn(WRITERS, code);
}

function about(cases: CaseResult[], what: string): string | undefined {
  return cases.length > 0 ? `${counted(cases.length, 'case')} ${what}: ${caseNames(cases)}.` : undefined;
}

function passedWithoutLoading(result: CaseResult): boolean {
  if (result.mode !== 'behavior' || result.outcome !== 'passed') return false;
  // A case that wants the skill to stay quiet is right not to load it.
  if (result.trigger && result.trigger.expect !== 'fire') return false;
  const passes = finalTrials(result, 'head', 'planned').filter(({ outcome }) => outcome === 'passed');
  return passes.every(({ skillLoaded }) => skillLoaded === false);
}
