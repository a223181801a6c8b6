import { counted } from '../basics/phrases.js';
import { spendingOf } from '../evaluate/spending.js';
import { whole } from '../report/format.js';
import {
  type Block,
  heading,
  type Line,
  list,
  paragraph,
  prose,
  quoted,
  some,
  table,
} from '../report/outline/blocks.js';
import { sum } from '../verdict/tally.js';
import type { Coverage } from './coverage.js';

type Part = Coverage['parts'][number];

export const TONES = { covered: 'good', uncovered: 'bad', unknown: 'doubt' } as const;

/** What was found of one part, after the word for its result. */
export function findingOf({ result, guards, kind, tokens, read }: Part): Line {
  if (result === 'covered')
    return [
      'guarded by ',
      ...some(
        guards.map((id) => [quoted(id)]),
        3,
      ),
    ];
  if (result === 'unknown') return ['the trials could not tell'];
  const when = kind === 'section' ? 'at every use' : read ? 'when it is read' : 'if read, and no trial read it';
  return [`about ${whole(tokens)} tokens ${when}`];
}

export function summaryOf({ skill, parts }: Coverage): Line {
  const count = (result: Part['result']): number => parts.filter((part) => part.result === result).length;
  const unknown = count('unknown') > 0 ? `, and ${count('unknown')} unknown` : '';
  return [
    quoted(skill),
    `: ${count('covered')} of ${counted(parts.length, 'part')} covered, ${count('uncovered')} uncovered${unknown}`,
  ];
}

export function coverageBlocks(coverage: Coverage): Block[] {
  const { parts, cases } = coverage;
  const uncovered = parts.filter(({ result }) => result === 'uncovered');
  const always = sum(uncovered.map(({ kind, tokens }) => (kind === 'section' ? tokens : 0)));
  const unused = cases.filter(({ used }) => !used).map(({ id, why = '' }): Line => [quoted(id), ' ', prose(why, 300)]);
  const advice = `No case fails without an uncovered part, so it is either untested or dead weight. Write a case for it, or remove it.${always > 0 ? ` The uncovered sections cost about ${whole(always)} tokens at every use of the skill.` : ''}`;
  return [
    ...table(
      ['Part', 'Result', 'Why it matters'],
      parts.map((part) => [
        [quoted(part.name, 60)],
        [{ tone: TONES[part.result] }, ` ${part.result}`],
        findingOf(part),
      ]),
    ),
    ...(unused.length > 0
      ? [heading(`Not used: ${counted(unused.length, 'case')} not seen to pass on the whole skill`)]
      : []),
    ...list(unused),
    heading(...summaryOf(coverage)),
    ...(uncovered.length > 0 ? [paragraph(advice)] : []),
    ...spendingOf(coverage),
  ];
}
