import type { Step, Transcript } from '../agents/transcript.js';
import type { CheckOf, Within } from '../suites/check.js';
import { decided, type Scored } from './decision.js';

/** So that a mean of 4 in 5 reaches 0.8, however its weights were rounded. */
const ROUNDING = 1e-9;

/** The steps of one turn, or of one side of the agent and its subagents. */
export function partOf(transcript: Transcript, { turn, by }: Within): Transcript {
  let at = -1;
  const isWithin = (step: Step): boolean => {
    if (step.kind === 'user') at++;
    const isSubagents = step.kind === 'tool' && step.bySubagent === true;
    return (
      (turn === undefined || turn === Math.max(at, 0)) && (by === undefined || isSubagents === (by === 'subagent'))
    );
  };
  const steps = transcript.steps.filter(isWithin);
  if (by !== 'subagent' && (turn === undefined || turn === at)) return { steps, answer: transcript.answer };
  return { steps, answer: steps.flatMap((step) => (step.kind === 'assistant' ? step.text : [])).at(-1) ?? '' };
}

const isGraded = ({ outcome }: Scored): boolean => outcome === 'passed' || outcome === 'failed';

function undecided({ outcome, reason, failure }: Scored): Scored {
  return { outcome, reason, failure };
}

/** A member that was not decided leaves the group undecided, unless the group would fail however it had gone. */
export function settleGroup({ rule }: CheckOf<'group'>, members: Scored[]): Scored {
  const open = members.find(({ outcome }) => outcome === 'errored') ?? members.find((each) => !isGraded(each));
  const passes = members.filter(({ outcome }) => outcome === 'passed').length;
  const count = `${passes} of ${members.length} passed.`;
  if (rule === 'any') return passes === 0 && open ? undecided(open) : decided(passes > 0, count);
  if (rule === 'all') {
    const failed = members.find(({ outcome }) => outcome === 'failed');
    if (!failed && open) return undecided(open);
    return members.length === 1 && members[0]
      ? members[0]
      : decided(!failed, `${count} ${failed?.reason ?? ''}`.trim());
  }
  const best = (member: Scored): number =>
    isGraded(member) ? (member.score ?? Number(member.outcome === 'passed')) : 1;
  const total = rule.weights.reduce((sum, weight) => sum + weight, 0);
  const score =
    members.reduce((sum, member, index) => sum + best(member) * (rule.weights[index] ?? 0), 0) / (total || 1);
  const reaches = score + ROUNDING >= rule.threshold;
  if (reaches && open) return undecided(open);
  const value = Number(score.toFixed(4));
  return { ...decided(reaches, `It scored ${open ? 'at most ' : ''}${value}: ${count}`), value, score };
}
