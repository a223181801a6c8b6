import { spendingOf } from '../evaluate/spending.js';
import { outOf } from '../report/format.js';
import { type Block, heading, type Line, list, paragraph, prose, quoted } from '../report/outline/blocks.js';
import type { Improvement } from './improve.js';

const TONES = {
  improved: 'good',
  'nothing-better': 'neutral',
  'too-few-prompts': 'doubt',
  inconclusive: 'doubt',
} as const;

export function improvementBlocks(improvement: Improvement): Block[] {
  const { result, reason, candidates, currentScore, diff, written, file } = improvement;
  const entries = candidates.map(({ description, refusal, score, best }, at): Line => {
    const scored = score?.trials
      ? `${outOf(score.passed, score.trials)} trials right, against ${outOf(currentScore.passed, currentScore.trials)} now.`
      : '';
    return [
      { strong: `Candidate ${at + 1}${refusal ? ' is out' : best ? ', the best' : ''}.` },
      ` ${prose(refusal ?? scored)} `,
      quoted(description, 1100),
    ];
  });
  const [title = '', ...why] = reason.split(/(?<=\.) /);
  return [
    ...(entries.length > 0 ? [heading('On the prompts for choosing'), ...list(entries)] : []),
    heading({ tone: TONES[result] }, ` ${title}`),
    ...(why.length > 0 ? [paragraph(prose(why.join(' '), 1500))] : []),
    ...(diff ? [{ kind: 'code', language: 'diff', text: diff.trimEnd() } as const] : []),
    ...(diff
      ? [
          paragraph(
            ...(written ? ['It was written to ', quoted(file, 300), '.'] : ['Run this again with --write to keep it.']),
          ),
        ]
      : []),
    ...spendingOf(improvement),
  ];
}
