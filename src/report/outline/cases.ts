import { groupsOf } from '../../basics/group-by.js';
import { memoizeWeakly } from '../../basics/memoize.js';
import { capital, counted } from '../../basics/phrases.js';
import { oneLine } from '../../basics/plain-text.js';
import { type CaseResult, neverFinished } from '../../record/case-result.js';
import { historyFor, type RunRecord } from '../../record/run-record.js';
import { type Trial, wasStopped } from '../../record/trial.js';
import { tally } from '../../verdict/tally.js';
import { columnName, modeWords, outOf, ownerOf, standingWord } from '../format.js';
import { reproduceCommand } from '../reproduce.js';
import { type Block, fold, heading, type Line, list, paragraph, prose, quoted, some, type Tone } from './blocks.js';
import { errorOf, evidenceSentence, findingsOf, headTrials } from './failures.js';
import { wordDiff } from './word-diff.js';

const MOST_UNFOLDED = 10;

export function isPassing(result: CaseResult): boolean {
  return !result.blocks && (result.standing === 'passing' || result.standing === 'fixed');
}

export function isFailing(result: CaseResult): boolean {
  return result.blocks || !(isPassing(result) || result.standing === 'errored' || result.standing === 'ungraded');
}

export function toneOf(result: CaseResult): Tone {
  if (result.blocks) return 'bad';
  if (isPassing(result)) return 'good';
  return result.standing === 'ungraded' ? 'neutral' : 'doubt';
}

const indexesIn = memoizeWeakly((cases: CaseResult[]) => new Map(cases.map((result, index) => [result, index])));

export function caseName(result: CaseResult, record: RunRecord): Line {
  const traits = [
    modeWords(result),
    result.former && `as the base has it, before it was ${result.former}`,
    result.severity,
    result.purpose === 'capability' && 'capability',
    record.columns.length > 1 && prose(columnName(record.columns[result.column]), 80),
  ];
  const target = { case: String(indexesIn(record.cases).get(result)) };
  const name: Line = result.name ? [' ', { strong: prose(result.name, 120) }] : [];
  return [
    quoted(ownerOf(result), undefined, target),
    ' / ',
    quoted(result.id, undefined, target),
    ...name,
    ` (${traits.filter(Boolean).join(', ')})`,
  ];
}

function pastOf(result: CaseResult, record: RunRecord): string {
  const past = historyFor(record.history, result)?.cases.find(
    ({ id, mode }) => id === result.id && mode === result.mode,
  );
  // The gate's own evidence has these counts where it went by them.
  if (result.evidence.includes('in earlier runs')) return '';
  return past?.graded ? ` In earlier runs on the base branch it passed ${outOf(past.passed, past.graded)}.` : '';
}

/** The edited descriptions that may explain a routing failure. Each is shown once, and then joins `shown`. */
function descriptionChanges(result: CaseResult, record: RunRecord, shown: Set<string>): Block[] {
  if (result.mode !== 'routing') return [];
  const involved = new Set([result.trigger?.skill, ...headTrials(result).map((trial) => trial.routing?.fired)]);
  return record.skills.flatMap(({ name, path, description }): Block[] => {
    if (!description || !involved.has(name) || shown.has(path)) return [];
    shown.add(path);
    return [
      paragraph('The description of ', quoted(name), ' changed: ', ...wordDiff(description.before, description.after)),
    ];
  });
}

function failureSeries(results: CaseResult[], record: RunRecord, shown: Set<string>): Block[] {
  const entries = results.map((result): Block[] => [
    heading({ tone: toneOf(result) }, ` ${capital(standingWord(result, record))}: `, ...caseName(result, record)),
    paragraph(evidenceSentence(result), pastOf(result, record)),
    ...list(findingsOf(result, record)),
    ...descriptionChanges(result, record, shown),
    { kind: 'code', language: 'sh', text: reproduceCommand(result, record) },
  ]);
  return entries.length > 0 ? [{ kind: 'series', entries }] : [];
}

export function whyErrored(result: CaseResult): string {
  return result.fault?.message ?? headTrials(result).map(errorOf).findLast(Boolean) ?? result.evidence;
}

function names(items: Line[]): Block[] {
  return items.length > MOST_UNFOLDED ? fold(counted(items.length, 'case'), list(items)) : list(items);
}

/** A case that was failing when the run stopped may be the regression that the reader came for. */
function failingWhenStopped(unfinished: CaseResult[], record: RunRecord): Block[] {
  const entries = unfinished.flatMap((result): Block[][] => {
    const { passed, failed, graded } = tally(headTrials(result));
    if (failed === 0) return [];
    return [
      [
        heading({ tone: 'doubt' }, ' Failing when the run stopped: ', ...caseName(result, record)),
        paragraph(`Trials passed: ${outOf(passed, graded)}. That is too few to tell whether this change is the cause.`),
        ...list(findingsOf(result, record)),
        { kind: 'code', language: 'sh', text: reproduceCommand(result, record) },
      ],
    ];
  });
  return entries.length > 0 ? [{ kind: 'series', entries }] : [];
}

/** One cause often errors many cases, so they are listed by cause. Those that the run never reached are only counted. */
function errors(results: CaseResult[], record: RunRecord): Block[] {
  const errored = results.filter((result) => !neverFinished(result));
  const unfinished = results.filter(neverFinished);
  const entries = groupsOf(errored, whyErrored).map((same): Block[] => [
    paragraph(prose(whyErrored(same[0]))),
    ...names(same.map((result) => caseName(result, record))),
    { kind: 'code', language: 'sh', text: reproduceCommand(same[0], record) },
  ]);
  const title = heading(
    { tone: 'doubt' },
    ` ${counted(errored.length, 'case')} errored, and counted neither as passed nor as failed`,
  );
  const stop = heading(
    { tone: 'neutral' },
    ` The run stopped before ${counted(unfinished.length, 'case')} could finish`,
  );
  const blocks: Block[] = errored.length > 0 ? [title, { kind: 'series', entries }] : [];
  return unfinished.length > 0 ? [...blocks, stop, ...failingWhenStopped(unfinished, record)] : blocks;
}

function wentWrong(trial: Trial): boolean {
  return trial.outcome === 'failed' || (trial.outcome === 'errored' && !wasStopped(trial));
}

/** What blocks comes first. What does not is folded away, unless it is all there is to explain the result. */
export function failuresOf(record: RunRecord): Block[] {
  const sweep = record.policy.gate === 'off';
  const listed = (result: CaseResult): boolean => isFailing(result) || (sweep && headTrials(result).some(wentWrong));
  const failing = record.cases.filter(listed);
  const errored = record.cases.filter((result) => result.standing === 'errored' && !listed(result));
  const blocking = failing.filter((result) => result.blocks);
  const tolerated = failing.filter((result) => !result.blocks);
  const shown = new Set<string>();
  const first = failureSeries(blocking, record, shown);
  const rest = failureSeries(tolerated, record, shown);
  const open = blocking.length === 0 && (record.verdict !== 'pass' || sweep);
  const title = `${counted(tolerated.length, 'case')} failed without blocking`;
  return [...first, ...(open ? rest : fold(title, rest)), ...errors(errored, record)];
}

/** Every case and every check that nothing could decide, by reason. */
export function ungradedOf(record: RunRecord): Block[] {
  const left = record.cases.flatMap((result) => {
    const checks = headTrials(result).flatMap((trial) => trial.checks.filter((check) => check.outcome === 'ungraded'));
    const name = caseName(result, record);
    if (checks.length === 0) return result.standing === 'ungraded' ? [{ why: result.evidence, name }] : [];
    return groupsOf(checks, (check) => check.reason ?? 'Nothing could decide it.').map((same) => {
      const texts = [...new Set(same.map((check) => check.text))].map((text) => [quoted(text, 80)]);
      return { why: same[0].reason ?? 'Nothing could decide it.', name: [...name, ': ', ...some(texts, 4)] };
    });
  });
  if (left.length === 0) return [];
  const entries = groupsOf(left, ({ why }) => why).map((same) => [
    paragraph(capital(prose(same[0].why))),
    ...names(same.map(({ name }) => name)),
  ]);
  return [heading({ tone: 'neutral' }, ' Left ungraded'), { kind: 'series', entries }];
}

export function passesOf(record: RunRecord): Block[] {
  const passing = record.cases.filter(isPassing);
  const items = passing.map((result) => [
    ...caseName(result, record),
    result.standing === 'fixed' ? `: fixed, ${prose(result.evidence)}` : '',
  ]);
  return fold(`${counted(passing.length, 'case')} passed`, list(items));
}

export function suggestionsOf({ suggestions = [], skills }: RunRecord): Block[] {
  return suggestions.flatMap(({ skillPath, description, reason }): Block[] => {
    const skill = skills.find(({ path }) => path === skillPath);
    const now = skill?.description ? [`- ${oneLine(skill.description.after, 2100)}`] : [];
    return [
      heading({ tone: 'good' }, ' A suggested description for ', quoted(skill?.name ?? skillPath)),
      paragraph(prose(reason)),
      { kind: 'code', language: 'diff', text: [...now, `+ ${oneLine(description, 2100)}`].join('\n') },
    ];
  });
}
