import { counted, someOf } from '../basics/phrases.js';
import type { PlannedCase } from '../plan/plan.js';
import { outOf, percent } from '../report/format.js';
import type { Confirmation, Entry, Outcome, Score } from './choose.js';
import { LEAST_GAINS } from './luck.js';

export interface Conclusion {
  /** `too-few-prompts`: a candidate may be better, and these prompts cannot show it. */
  result: 'improved' | 'nothing-better' | 'too-few-prompts' | 'inconclusive';
  /** Why, in a few sentences of plain text. */
  reason: string;
  /** The confirmed description, where the result is `improved`. */
  description?: string;
  /** The ids of the cases in each part. */
  prompts: { choosing: string[]; heldOut: string[] };
  /** The current description's trials on the prompts for choosing. */
  currentScore: Score;
  /** A `refusal` says why one is out. A `score` is on the prompts for choosing, and so flatters the best. */
  candidates: { description: string; refusal?: string; score?: Score; best: boolean }[];
  /** Fresh trials of the best candidate and of the current description, on the held-out prompts. */
  confirmation?: Confirmation;
}

function heldOutSentence({ prompts, before, after, better, worse, luck }: Confirmation): string {
  const trials = `${outOf(after.passed, after.trials)} fresh trials, against ${outOf(before.passed, before.trials)} now`;
  const chance =
    better > worse
      ? ` A description that is no better would do that at most ${percent(Math.ceil(luck * 100) / 100)} of the time.`
      : '';
  return `On ${counted(prompts, 'held-out prompt')} it routed right in ${trials}: ${better} went better and ${worse} worse.${chance}`;
}

interface Circumstances {
  /** The first reason why a trial or the proposer gave no answer. */
  setback?: string;
  stopped: boolean;
  /** The other skills in the catalog of which no prompt was tried. */
  untried: string[];
  /** The prompts that cannot be staged, as where an input file is missing. */
  faulty: PlannedCase[];
}

const nameOf = ({ facts: { skill, suite, id } }: PlannedCase): string => `${skill ?? suite} / ${id}`;

/** A description can be better overall and still fail the gate. */
function lostSentence(lost: PlannedCase[]): string {
  if (lost.length === 0) return '';
  return ` Of all the prompts, it breaks ${lost.length}, which a run may report as a regression: ${someOf(lost.map(nameOf))}.`;
}

function faultySentence(faulty: PlannedCase[]): string {
  if (faulty.length === 0) return '';
  const names = faulty.map(nameOf);
  return ` ${counted(names.length, 'prompt')} could not run, and so ${names.length > 1 ? 'were' : 'was'} not tried: ${someOf(names)}. \`skill-evals validate\` says why.`;
}

function verdictOf(
  outcome: Outcome,
  { setback, stopped, untried }: Circumstances,
): Pick<Conclusion, 'result' | 'reason'> {
  const { confirmation, entries, wrong, heldOut } = outcome;
  if (stopped) return { result: 'inconclusive', reason: 'The search was stopped before it could tell.' };
  if (confirmation?.confirmed) {
    const caveat = untried.length > 0 ? ` It may take prompts of ${someOf(untried)}, of which none was tried.` : '';
    return { result: 'improved', reason: `A better description was found. ${heldOutSentence(confirmation)}${caveat}` };
  }
  // Any trial that is missing may be what kept a better candidate from being chosen or confirmed.
  if (setback) return { result: 'inconclusive', reason: `The search could not tell. ${setback}` };
  const nothing = (why: string): Pick<Conclusion, 'result' | 'reason'> => ({
    result: 'nothing-better',
    reason: `Nothing better was found. ${why}`,
  });
  if (wrong.length === 0 && !confirmation?.better) return nothing('The current description routes every prompt right.');
  if (!confirmation)
    return nothing(
      entries.some(({ score }) => score)
        ? 'No candidate did as well as the current description.'
        : 'Every candidate is out.',
    );
  const failing = wrong.filter((prompt) => heldOut.includes(prompt)).length;
  const best = outcome.best?.score?.passed ?? 0;
  const looksBetter = confirmation.worse === 0 && (confirmation.better > 0 || best > outcome.current.passed);
  if (failing >= LEAST_GAINS || !looksBetter)
    return nothing(`The best candidate was not confirmed. ${heldOutSentence(confirmation)}`);
  const need = `That takes ${LEAST_GAINS} held-out prompts that go wrong today, and there ${failing === 1 ? 'is' : 'are'} ${failing}. Add more prompts like the ones that fail.`;
  return {
    result: 'too-few-prompts',
    reason: `There are too few prompts to confirm the best candidate. ${need} ${heldOutSentence(confirmation)}`,
  };
}

export function concluded(outcome: Outcome, cases: PlannedCase[], circumstances: Circumstances): Conclusion {
  const facts = (prompts: number[]): PlannedCase['facts'][] => prompts.flatMap((at) => cases[at]?.facts ?? []);
  const refusalOf = ({ refusal, takes, isUnchecked }: Entry): string | undefined => {
    const taken = facts(takes).map(({ trigger, id }) => `${trigger?.skill} / ${id}`);
    if (taken.length > 0)
      return `It takes another skill's ${taken.length > 1 ? 'prompts' : 'prompt'}: ${someOf(taken)}.`;
    return isUnchecked ? "It could not be tried on all of the other skills' prompts." : refusal;
  };
  const verdict = verdictOf(outcome, circumstances);
  const lost = verdict.result === 'improved' ? (outcome.lost ?? []).flatMap((at) => cases[at] ?? []) : [];
  const ids = (prompts: number[]): string[] => facts(prompts).map(({ id }) => id);
  return {
    result: verdict.result,
    reason: verdict.reason + lostSentence(lost) + faultySentence(circumstances.faulty),
    description: verdict.result === 'improved' ? outcome.best?.description : undefined,
    prompts: { choosing: ids(outcome.choosing), heldOut: ids(outcome.heldOut) },
    currentScore: outcome.current,
    candidates: outcome.entries.map((entry) => ({
      description: entry.description,
      refusal: refusalOf(entry),
      score: entry.score,
      best: entry === outcome.best,
    })),
    confirmation: outcome.confirmation,
  };
}
