import { someOf } from '../basics/phrases.js';
import type { Image, Model } from '../models/model.js';
import { TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE, type Usage } from '../record/usage.js';
import { type Ballot, type Claim, type JudgeAnswer, quote } from './decision.js';
import type { Evidence, Grading } from './evidence.js';
import { evidenceForJudge, type JudgeEvidence } from './judge-evidence.js';
import { questionFor, readFindings } from './judge-prompt.js';
import { withCheckedQuotation } from './quotation.js';

const ATTEMPTS = 2;

interface Vote {
  findings: Map<Claim, JudgeAnswer>;
  usage: Usage;
  fault?: string;
  /** The images that the judge was not shown, each with why. */
  unseen: string[];
}

export interface Hearing {
  ballotOf(claim: Claim): Ballot;
  usage: Usage;
  /** What the judge was not shown, in sentences. */
  caveats: string[];
}

/** The judge's own failure costs the judged checks. The end of the run, or of its budget, is the whole trial's. */
export function isLocalFault(error: unknown, signal: AbortSignal): error is TrialError {
  return error instanceof TrialError && !signal.aborted && error.kind !== 'stopped' && error.kind !== 'budget';
}

function unseenImages({ images }: JudgeEvidence, shown: Image[] = []): string[] {
  return images.flatMap((image) => {
    if ('leftOut' in image) return `${image.name} (${image.leftOut})`;
    return shown.includes(image.sent) ? [] : `${image.name} (this judge does not take it)`;
  });
}

async function castVote(
  judge: Model,
  claims: Claim[],
  exhibit: JudgeEvidence,
  reference: string | undefined,
  { signal, redact }: Grading,
): Promise<Vote> {
  const vote: Vote = { findings: new Map(), usage: NO_USAGE, unseen: [] };
  for (let attempt = 1; attempt <= ATTEMPTS && vote.findings.size < claims.length; attempt++) {
    const open = claims.filter((claim) => !vote.findings.has(claim));
    const asked = open.map((claim) => ({ ...claim, text: redact(claim.text) }));
    try {
      const answer = await judge.ask(questionFor(asked, exhibit, reference && redact(reference), attempt), signal);
      vote.usage = addUsage(vote.usage, answer.usage);
      const unseen = unseenImages(exhibit, answer.imagesShown);
      vote.unseen.push(...unseen);
      const findings = readFindings(answer.text, open);
      for (const [claim, finding] of findings) {
        const checked = withCheckedQuotation(finding, claim, exhibit);
        if (checked) vote.findings.set(claim, { ...checked, needsImage: checked.needsImage && unseen.length > 0 });
      }
      const copied = [...findings.keys()].some((claim) => !vote.findings.has(claim));
      const how = answer.cutOff
        ? 'was cut off'
        : copied
          ? 'quoted a check as its own evidence'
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

/** Puts all of a trial's claims to the judge, in one request for each vote. */
export async function hear(judge: Model, claims: Claim[], evidence: Evidence, grading: Grading): Promise<Hearing> {
  const exhibit = await evidenceForJudge(evidence, grading.redact);
  const votes = await Promise.all(
    Array.from({ length: grading.votes }, () => castVote(judge, claims, exhibit, evidence.reference, grading)),
  );
  const unseen = [...new Set(votes.flatMap((vote) => vote.unseen))];
  return {
    ballotOf(claim) {
      const findings = votes.flatMap((vote) => vote.findings.get(claim) ?? []);
      const fault = findings.some(({ needsImage }) => needsImage)
        ? 'It depends on an image that the judge could not see.'
        : votes.find((vote) => !vote.findings.has(claim))?.fault;
      return { asked: votes.length, findings: findings.filter(({ needsImage }) => !needsImage), fault };
    },
    usage: votes.map((vote) => vote.usage).reduce(addUsage),
    caveats: [
      ...(exhibit.shortened ? ['The evidence was too long to show the judge whole.'] : []),
      ...(unseen.length > 0 ? [`The judge was not shown ${someOf(unseen)}.`] : []),
    ],
  };
}
