import { someOf } from '../basics/phrases.js';
import type { Image, Model } from '../models/model.js';
import { TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE, type Usage } from '../record/usage.js';
import { type Criterion, type JudgeAnswer, quote, type Votes } from './decision.js';
import type { Evidence, Grading } from './evidence.js';
import { evidenceForJudge, type JudgeEvidence } from './judge-evidence.js';
import { questionFor, readAnswers } from './judge-prompt.js';
import { Quotations } from './quotation.js';

const ATTEMPTS = 2;

interface Vote {
  answers: Map<Criterion, JudgeAnswer>;
  usage: Usage;
  fault?: string;
  /** The images that the judge was not shown, each with why. */
  unseen: string[];
}

/** What every vote is given. */
interface Brief {
  material: JudgeEvidence;
  quotations: Quotations;
  reference?: string;
}

export interface JudgeResult {
  votesOn(criterion: Criterion): Votes;
  usage: Usage;
  /** What the judge was not shown, in sentences. */
  caveats: string[];
}

/** Whether an error affects only the judged checks. A stopped run or a spent budget ends the whole trial instead. */
export function isLocalFault(error: unknown, signal: AbortSignal): error is TrialError {
  return error instanceof TrialError && !signal.aborted && error.kind !== 'stopped' && error.kind !== 'budget';
}

function unseenImages({ images }: JudgeEvidence, shown: Image[] = []): string[] {
  return images.flatMap((image) => {
    if ('leftOut' in image) return `${image.name} (${image.leftOut})`;
    return shown.includes(image.sent) ? [] : `${image.name} (this judge does not take it)`;
  });
}

async function askOnce(
  judge: Model,
  criteria: Criterion[],
  { material, quotations, reference }: Brief,
  { signal, redact }: Grading,
): Promise<Vote> {
  const vote: Vote = { answers: new Map(), usage: NO_USAGE, unseen: [] };
  let misquoted = false;
  for (let attempt = 1; attempt <= ATTEMPTS && vote.answers.size < criteria.length; attempt++) {
    const open = criteria.filter((criterion) => !vote.answers.has(criterion));
    const asked = open.map((criterion) => ({ ...criterion, text: redact(criterion.text) }));
    try {
      const question = questionFor(asked, material, reference && redact(reference), { attempt, misquoted });
      const answer = await judge.ask(question, signal);
      vote.usage = addUsage(vote.usage, answer.usage);
      const unseen = unseenImages(material, answer.imagesShown);
      vote.unseen.push(...unseen);
      // Prose that was cut off may hold a draft which the judge was about to take back.
      const isDraft = answer.cutOff && !/^\s*(```\w*\s*)?[{[]/.test(answer.text);
      const answers = readAnswers(isDraft ? '' : answer.text, open, (entry) => quotations.repeats(entry));
      const seen = material.images.filter((image) => 'sent' in image && answer.imagesShown?.includes(image.sent));
      for (const [criterion, given] of answers) {
        const needsImage = given.needsImage && unseen.length > 0;
        const checked =
          needsImage || (judge.mayBeProgram && given.evidence === '')
            ? given
            : quotations.check(
                given,
                criterion,
                seen.map(({ name }) => name),
              );
        if (checked) vote.answers.set(criterion, { ...checked, needsImage });
      }
      const unfounded = [...answers].find(([criterion]) => !vote.answers.has(criterion))?.[1];
      misquoted = unfounded !== undefined;
      const how = answer.cutOff
        ? 'was cut off'
        : unfounded
          ? `gave a pass on the quotation ${quote(unfounded.evidence)}, which does not show what the agent said, did or wrote`
          : `was ${quote(answer.text)}`;
      vote.fault = `The judge was asked twice and did not decide this. Its last reply ${how}.`;
    } catch (error) {
      if (!isLocalFault(error, signal)) throw error;
      // The gateway has already tried again where that could help.
      return {
        ...vote,
        usage: addUsage(vote.usage, error.usage ?? NO_USAGE),
        fault: `The judge failed: ${error.message}`,
      };
    }
  }
  return vote;
}

/** Puts all of a trial's criteria to the judge, in one request for each vote. */
export async function askJudge(
  judge: Model,
  criteria: Criterion[],
  evidence: Evidence,
  grading: Grading,
): Promise<JudgeResult> {
  const material = await evidenceForJudge(evidence, grading.redact);
  const brief = { material, quotations: new Quotations(material), reference: evidence.reference };
  const votes = await Promise.all(
    Array.from({ length: grading.votes }, () => askOnce(judge, criteria, brief, grading)),
  );
  const unseen = [...new Set(votes.flatMap((vote) => vote.unseen))];
  return {
    votesOn(criterion) {
      const answers = votes.flatMap((vote) => vote.answers.get(criterion) ?? []);
      const fault = answers.some(({ needsImage }) => needsImage)
        ? 'It depends on an image that the judge could not see.'
        : votes.find((vote) => !vote.answers.has(criterion))?.fault;
      return { asked: votes.length, answers: answers.filter(({ needsImage }) => !needsImage), fault };
    },
    usage: votes.map((vote) => vote.usage).reduce(addUsage),
    caveats: [
      ...(material.shortened ? ['The evidence was too long to show the judge whole.'] : []),
      ...(unseen.length > 0 ? [`The judge was not shown ${someOf(unseen)}.`] : []),
    ],
  };
}
