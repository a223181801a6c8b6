import { groupsOf } from '../basics/group-by.js';
import { capital, counted, joined } from '../basics/phrases.js';
import { type CaseResult, hasDrifted } from '../record/case-result.js';
import type { PastRun } from '../record/past.js';
import type { Column, Policy } from '../record/run-record.js';
import { caseNames } from './case-phrases.js';
import type { Comparison } from './comparison.js';
import { type Fall, fallOf, plannedCounts } from './drift.js';
import { totalOf } from './tally.js';

const MOST_FALLS = 3;

type Setting = Pick<PastRun, 'model' | 'agentVersion' | 'judge' | 'digest'>;

function compared(what: string, before: string | undefined, after: string | undefined): string {
  if (!before || !after) return `${what} is not known for both runs`;
  return before === after ? `${what} is still ${after}` : `${what} changed from ${before} to ${after}`;
}

/** When it began, and what was different then. */
function story(result: CaseResult, { before, since }: Fall, column: Column): string {
  const last = before.findLast(({ passed }) => passed > 0) ?? before.at(-1);
  const now = { model: column.model ?? undefined, agentVersion: column.agentVersion ?? undefined };
  const first: Setting = since[0] ?? { ...now, judge: column.judge ?? undefined, digest: result.digest };
  const edited = last?.digest !== undefined && last.digest !== first.digest;
  const isJudged = result.trials.some(({ metrics }) => metrics.judgeUsage);
  const hasNewJudge = isJudged && last?.judge && first.judge && last.judge !== first.judge;
  const changes = [
    compared("the model's id", last?.model, first.model),
    compared("the agent's version", last?.agentVersion, first.agentVersion),
    ...(hasNewJudge ? [compared('the judge', last.judge, first.judge)] : []),
    ...(edited ? ['the files that the trials see were edited'] : []),
  ];
  const began = since[0] ? `on ${since[0].date}` : 'with this run';
  return `The drift began ${began}, after a pass on ${last?.date}. ${capital(joined(changes))}.`;
}

export function driftNote(
  cases: CaseResult[],
  { broadDrift }: Comparison,
  policy: Policy,
  column: Column,
): string | undefined {
  const falls = cases.filter(hasDrifted).flatMap((result) => {
    const fall = fallOf(result, policy.caseCount);
    return fall ? { result, story: story(result, fall, column) } : [];
  });
  const sentences = groupsOf(falls, ({ story }) => story)
    .slice(0, MOST_FALLS)
    .map((same) => {
      const names = caseNames(same.map(({ result }) => result));
      return `${counted(same.length, 'case')} passed before and now mostly ${same.length > 1 ? 'fail' : 'fails'}: ${names}. ${same[0].story}`;
    });
  const [worst] = broadDrift?.worse ?? [];
  if (broadDrift && worst) {
    const [before, now] = (['before', 'now'] as const).map((when) => {
      const { passed, failed } = totalOf(broadDrift.compared.map((result) => plannedCounts(result)[when]));
      return `${passed} of ${passed + failed}`;
    });
    sentences.push(
      `Taken together, ${broadDrift.compared.length} cases do worse than chance explains: ${before} trials passed in earlier runs, and ${now} now. Look first at ${caseNames(broadDrift.worse)}.`,
      story(worst, { before: worst.past?.runs ?? [], since: [] }, column),
    );
  }
  return sentences.join(' ') || undefined;
}
