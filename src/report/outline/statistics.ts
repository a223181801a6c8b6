import { groupsOf } from '../../basics/group-by.js';
import { counted } from '../../basics/phrases.js';
import { type CaseResult, isWritten } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import { liftOf } from '../../verdict/lift.js';
import { type Estimate, type Rate, ratesOf } from '../../verdict/rates.js';
import { routingOf } from '../../verdict/routing-scores.js';
import { cellName, duration, outOf, ownerOf, percent, whole } from '../format.js';
import { type Block, fold, type Line, labelled, list, paragraph, quoted, some, table } from './blocks.js';
import { caseName } from './cases.js';
import { headTrials } from './failures.js';
import { bySkill } from './skills-table.js';

function interval({ value, low, high }: Estimate): string {
  return `${percent(value)} (${percent(low).slice(0, -1)}–${percent(high)})`;
}

function counts(rate: Rate | null): string {
  return rate ? `${percent(rate.value)} (${outOf(rate.count, rate.total)})` : '–';
}

function beside(errored: number, ungraded: number): string {
  return [errored > 0 && `${errored} errored`, ungraded > 0 && `${ungraded} ungraded`].filter(Boolean).join(', ');
}

/** One column's accuracy and who took whose prompts. */
export function routingSummary(cases: CaseResult[], record: RunRecord): Block[] {
  const { accuracy, results, errored, steals } = routingOf(cases);
  if (!accuracy) return [];
  const mistakes = (['missed', 'wrong-skill', 'false-trigger'] as const)
    .filter((result) => results[result] > 0)
    .map((result) => `${results[result]} ${result.replace('-', ' ')}`);
  const range = `95% interval ${percent(accuracy.low)} to ${percent(accuracy.high)}`;
  const rest = [...mistakes, ...(errored > 0 ? [`${errored} errored and not counted`] : [])].join(', ');
  const summary = `${percent(accuracy.value)} (${outOf(accuracy.count, accuracy.total)} trials, ${range})`;
  const taken = steals.map(({ expected, fired, count, prompts }): Line => {
    const target = { cell: cellName({ expected, fired }, cases[0]?.column ?? 0, record) };
    const trials = count > prompts ? `, in ${count} trials` : '';
    return [
      quoted(fired, undefined, target),
      ` took ${counted(prompts, 'prompt')} from `,
      quoted(expected, undefined, target),
      trials,
    ];
  });
  const label = record.estimate ? 'Routing accuracy, estimated' : 'Routing accuracy';
  return [paragraph(...labelled(label, [summary, rest && `: ${rest}`, '.'])), ...list(taken)];
}

export function precisionAndRecall(cases: CaseResult[]): Block[] {
  const { skills, results } = routingOf(cases);
  if (skills.length === 0) return [];
  const rows = skills.map(({ skill, precision, recall }) => [[quoted(skill)], counts(precision), counts(recall)]);
  const right = `${counted(results['correct-trigger'], 'correct trigger')} and ${counted(results['true-negative'], 'true negative')}.`;
  return [
    ...table(['Skill', 'Precision', 'Recall'], rows),
    paragraph(
      `${right} Precision is how often a skill that fired was the right one, and recall how often it fired when it should.`,
    ),
  ];
}

export function repeatedTrials(cases: CaseResult[]): Block[] {
  const repeating = cases.filter((result) => result.plannedTrials > 1);
  const rows = bySkill(repeating).flatMap(({ name, results }) =>
    groupsOf(results, (result) => result.mode).flatMap((same) => {
      const { passRate, repeated, errored, ungraded } = ratesOf(same);
      if (!repeated || !passRate) return [];
      const figures = [passRate, repeated.passAtK, repeated.passHatK].map(interval);
      return [[name, same[0].mode, String(repeated.k), ...figures, beside(errored, ungraded)]];
    }),
  );
  if (rows.length === 0) return [];
  return [
    ...table(['Skill', 'Mode', 'k', 'Pass rate', 'pass@k', 'pass^k', 'Not counted'], rows),
    paragraph(
      'pass@k is the chance that at least one of k tries passes. pass^k is the chance that all k tries pass. ',
      'The ranges are 95% Wilson intervals.',
    ),
  ];
}

/** Each case's pass rate, for runs that measure how often cases pass. */
export function ratePerCase(cases: CaseResult[]): Block[] {
  const rows = cases.filter(isWritten).map((result) => {
    const { passRate, errored, ungraded } = ratesOf([result]);
    const figures = passRate ? [outOf(passRate.count, passRate.total), interval(passRate)] : ['–', '–'];
    const name: Line = [quoted(ownerOf(result)), ' / ', quoted(result.id)];
    return [name, result.mode, ...figures, beside(errored, ungraded)];
  });
  return table(['Case', 'Mode', 'Passed', 'Rate (95% interval)', 'Not counted'], rows);
}

function signed(value: number, format: (size: number) => string): string {
  return `${value < 0 ? '−' : '+'}${format(Math.abs(value))}`;
}

export function lift(cases: CaseResult[]): Block[] {
  const lifts = bySkill(cases).flatMap(({ name, results }) => {
    const found = liftOf(results);
    return found ? [{ name, ...found }] : [];
  });
  const points = (rate: number): string => signed(rate * 100, whole);
  const rows = lifts.map(({ name, withSkill, withoutSkill, lift: { value, low, high }, pairs, ...extra }) => [
    name,
    percent(withSkill),
    percent(withoutSkill),
    `${points(value)} points (${points(low)} to ${points(high)}), from ${counted(pairs, 'pair')}`,
    `${signed(extra.extraTokens, whole)} tokens, ${signed(extra.extraMs, duration)}`,
  ]);
  const idle = lifts.flatMap(({ name, idleChecks }) =>
    idleChecks.map(({ id, text }): Line => [...name, ' / ', quoted(id), ': ', quoted(text, 200)]),
  );
  return [
    ...table(['Skill', 'With it', 'Without it', 'Lift (95% interval)', 'Extra per trial'], rows),
    ...fold(
      `${counted(idle.length, 'check')} passed with and without the skill, and proved nothing about it`,
      list(idle),
    ),
  ];
}

export function judgeDisagreement(record: RunRecord): Block[] {
  const split = record.cases.flatMap((result) => {
    const checks = headTrials(result).flatMap((trial) => trial.checks);
    const divided = checks.filter(({ votes }) => votes && votes.passed > 0 && votes.failed > 0);
    return groupsOf(divided, (check) => check.text).map((same): Line => {
      const votes = same.map((check) => [`${check.votes?.passed} for and ${check.votes?.failed} against`]);
      return [...caseName(result, record), ': ', quoted(same[0].text, 200), ', ', ...some(votes, 3)];
    });
  });
  return fold(`The judge's votes disagreed on ${counted(split.length, 'check')}`, list(split));
}
