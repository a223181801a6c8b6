import { groupsOf } from '../basics/group-by.js';
import { counted } from '../basics/phrases.js';
import { spendingOf } from '../evaluate/spending.js';
import { ARM_WORDS, outOf, percent } from '../report/format.js';
import { type Block, heading, type Line, list, paragraph, prose, quoted } from '../report/outline/blocks.js';
import type { Rate } from '../verdict/rates.js';
import type { Agreement } from './agreement.js';
import type { Change } from './changes.js';
import type { Regrading } from './regrade.js';

const wordsOf = (text: string, replaces?: string): Line =>
  replaces ? [quoted(text, 200), ', in place of ', quoted(replaces, 200)] : [quoted(text, 200)];

/** Trials of one case, column and arm that changed alike are told once. */
function changeBlocks(changes: Change[]): Block[] {
  const alike = ({ suite, id, column, arm, before, after, checks }: Change): string =>
    JSON.stringify([suite, id, column, arm, before, after, checks.map(({ reason: _, ...check }) => check)]);
  return groupsOf(changes, alike).flatMap((same) => {
    const [{ id, column, arm, before, after, checks }] = same;
    const whose = [column, arm !== 'head' && ARM_WORDS[arm]].filter(Boolean).join(', ');
    const outcome = before === after ? `still ${after}` : `${before}, and now ${after}`;
    const lines = checks.map(({ text, replaces, before: then, after: now, reason = '' }): Line => {
      const change = !now ? 'removed' : then ? `${then}, and now ${now}` : `new, and ${now}`;
      return [...wordsOf(text, replaces), `: ${change}. ${now === 'passed' ? '' : prose(reason, 300)}`];
    });
    return [
      heading(quoted(id), `${whose && ` (${prose(whose)})`}, ${counted(same.length, 'trial')}: ${outcome}`),
      ...list(lines),
    ];
  });
}

function rateLine(verb: string, rate: Rate | null): Line {
  if (!rate) return [`You ${verb} none of the checks that the judge decided, so nothing is known of those.`];
  const range = `95% interval ${percent(rate.low)} to ${percent(rate.high)}`;
  return [
    `Of the checks that you ${verb}, the judge ${verb} ${outOf(rate.count, rate.total)}: ${percent(rate.value)} (${range}).`,
  ];
}

function agreementBlocks({ passes, failures, unmatched, differences }: Agreement): Block[] {
  const lines = differences.map(({ id, check, replaces, tooLenient, tooStrict, reason = '' }): Line => {
    const ways = [
      tooLenient > 0 && `passed ${tooLenient} that you failed`,
      tooStrict > 0 && `failed ${tooStrict} that you passed`,
    ];
    return [
      quoted(id),
      ': ',
      ...wordsOf(check, replaces),
      `. The judge ${ways.filter(Boolean).join(', and ')}. It said: `,
      quoted(reason, 300),
    ];
  });
  const leftOut = `${counted(unmatched, 'mark')} left out: the marked check is gone, and no one check is in its place.`;
  return [
    heading('The judge and your marks'),
    ...list([rateLine('passed', passes), rateLine('failed', failures), ...(unmatched > 0 ? [[leftOut]] : [])]),
    ...(lines.length > 0 ? [heading('Reword these checks, on which you differ'), ...list(lines)] : []),
  ];
}

export function regradingBlocks(regrading: Regrading): Block[] {
  const { changes, skipped, agreement, regraded, verdict } = regrading;
  const flipped = changes.filter(({ before, after }) => before !== after).length;
  const kept = skipped.map(({ id, trials, why }): Line => [quoted(id), `, ${counted(trials, 'trial')}: ${prose(why)}`]);
  return [
    ...changeBlocks(changes),
    ...(kept.length > 0 ? [heading('These keep their old result'), ...list(kept)] : []),
    ...(agreement ? agreementBlocks(agreement) : []),
    heading(`${counted(regraded, 'trial')} graded again, and ${flipped} changed outcome`),
    paragraph(
      `The verdict was ${verdict.before}, and would ${verdict.after === verdict.before ? 'still' : 'now'} be ${verdict.after}.`,
    ),
    ...spendingOf(regrading),
  ];
}
