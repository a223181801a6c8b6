import { memoizeWeakly } from '../../basics/memoize.js';
import type { RunRecord } from '../../record/run-record.js';
import { sensitivityOf } from '../../verdict/sensitivity.js';
import { columnName } from '../format.js';
import { type Block, fold, heading, paragraph, prose, quoted } from './blocks.js';
import { sideBySide, skillsTable } from './skills-table.js';
import { lift, precisionAndRecall, ratePerCase, repeatedTrials, routingSummary } from './statistics.js';

/** By column. Each kind of report asks for it, and it takes a simulation. */
const sensitivities = memoizeWeakly(({ columns, cases, policy, estimate, stopped, shard }: RunRecord): Block[][] => {
  if (policy.gate === 'off' || estimate || stopped || shard) return [];
  const counting = cases.filter(({ standing }) => standing !== 'ungraded');
  return columns.map((_, index) => {
    const sentences = sensitivityOf(
      counting.filter(({ column }) => column === index),
      policy.caseCount,
    );
    return sentences ? [paragraph(prose(sentences, 1500))] : [];
  });
});

/** The tables and rates. Columns are never pooled: each has its own. */
export function figuresOf(record: RunRecord): Block[] {
  const several = record.columns.length > 1;
  const columns = record.columns.flatMap((column, index): Block[] => {
    const cases = record.cases.filter((result) => result.column === index);
    const figures = [
      ...skillsTable(cases, record),
      ...routingSummary(cases, record),
      ...repeatedTrials(cases),
      ...(record.policy.gate === 'off' ? ratePerCase(cases) : []),
      ...lift(cases),
      ...(sensitivities(record)[index] ?? []),
    ];
    if (!several || figures.length === 0) return figures;
    return [heading(quoted(columnName(column))), paragraph(prose(column.reason)), ...figures];
  });
  return [...(several ? sideBySide(record) : []), ...columns];
}

export function routingDetailsOf(record: RunRecord): Block[] {
  const blocks = record.columns.flatMap((column, index): Block[] => {
    const scores = precisionAndRecall(record.cases.filter((result) => result.column === index));
    return record.columns.length > 1 && scores.length > 0 ? [heading(quoted(columnName(column))), ...scores] : scores;
  });
  return fold(`Routing precision and recall${record.estimate ? ', estimated' : ''}`, blocks);
}
