import { groupsOf } from '../../basics/group-by.js';
import { clip } from '../../basics/plain-text.js';
import { type CaseResult, isWritten, type Mode, type Standing } from '../../record/case-result.js';
import { historyFor, type RunRecord } from '../../record/run-record.js';
import { addUsage, NO_USAGE } from '../../record/usage.js';
import { ratesOf } from '../../verdict/rates.js';
import { finalTrials, sum, tally } from '../../verdict/tally.js';
import { columnName, dollars, duration, outOf, percent, STANDING_WORDS, standingWord } from '../format.js';
import { type Block, type Line, paragraph, quoted, type Tone, table } from './blocks.js';
import { toneOf } from './cases.js';

const TONES: Tone[] = ['bad', 'doubt', 'good', 'neutral'];

function worstTone(results: CaseResult[]): Tone {
  return TONES.find((tone) => results.some((result) => toneOf(result) === tone)) ?? 'neutral';
}

/** The cases of each skill, and of each suite that has none, with the worst off first. */
export function bySkill(cases: CaseResult[]): { name: Line; results: CaseResult[]; tone: Tone }[] {
  const groups = groupsOf(cases, (result) => result.skillPath ?? result.suite);
  const twins = groupsOf(groups, ([first]) => first.skill ?? first.suite).filter((same) => same.length > 1);
  const ambiguous = new Set(twins.flat());
  return groups
    .map((results) => {
      const [{ skill, skillPath, suite }] = results;
      return {
        name: [
          quoted((ambiguous.has(results) ? skillPath : skill) ?? suite, undefined, {
            owner: clip(skill ?? suite, 200),
          }),
        ],
        results,
        tone: worstTone(results),
      };
    })
    .sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone));
}

function passedIn(results: CaseResult[], mode: Mode): string {
  const written = results.filter((result) => result.mode === mode && isWritten(result));
  const implied = results.filter((result) => result.mode === mode && result.implied && !result.former);
  // The findings beside this cell count both kinds.
  const counts = [written, implied].flatMap((some) => {
    const { passed, graded } = tally(some);
    return graded === 0 ? [] : `${outOf(passed, graded)}${some === implied ? ' behavior prompts' : ''}`;
  });
  return counts.join(', and ') || (written.length + implied.length > 0 ? 'not graded' : '');
}

function standings(results: CaseResult[], record: RunRecord): string {
  return (Object.keys(STANDING_WORDS) as Standing[])
    .flatMap((standing) =>
      groupsOf(
        results.filter((result) => result.standing === standing),
        (result) => standingWord(result, record),
      ),
    )
    .filter((same) => same[0].standing !== 'passing' || same.length === results.length)
    .map((same) => `${same[0].standing === 'passing' ? 'all' : same.length} ${standingWord(same[0], record)}`)
    .join(', ');
}

/** The last runs of each of the skill's suites. */
function trend(results: CaseResult[], record: RunRecord): string {
  return groupsOf(results, ({ suite }) => suite)
    .flatMap(([first]) => historyFor(record.history, first) ?? [])
    .map(({ runs }) => runs.filter((run) => run.graded > 0).slice(-4))
    .map((runs) => runs.map((run) => percent(run.passed / run.graded)).join(' → '))
    .filter(Boolean)
    .slice(0, 3)
    .join('; ');
}

export function skillsTable(cases: CaseResult[], record: RunRecord): Block[] {
  const rows = bySkill(cases).map(({ name, results, tone }) => [
    [{ tone }, ' ', ...name],
    passedIn(results, 'routing'),
    passedIn(results, 'behavior'),
    standings(results, record),
    trend(results, record),
  ]);
  return table(
    [
      'Skill',
      `Routing cases passed${record.estimate ? ' (estimate)' : ''}`,
      'Behavior cases passed',
      'Findings',
      'Earlier runs',
    ],
    rows,
  );
}

/** A cached trial counts with what it took when it ran, so that columns compare like with like. */
function rateCostAndTime(results: CaseResult[]): Line {
  if (results.length === 0) return ['–'];
  const metrics = results.flatMap((result) => finalTrials(result, 'head', 'planned').map((trial) => trial.metrics));
  const { costUsd } = metrics.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
  const time = duration(sum(metrics.map(({ durationMs }) => durationMs)));
  const rate = percent(ratesOf(results).passRate?.value ?? null);
  return [{ tone: worstTone(results) }, ` ${rate} · ${dollars(costUsd)} · ${time}`];
}

/** Skills by agent and model. */
export function sideBySide(record: RunRecord): Block[] {
  const rows = bySkill(record.cases).map(({ name, results }) => [
    name,
    ...record.columns.map((_, index) => rateCostAndTime(results.filter((result) => result.column === index))),
  ]);
  if (rows.length === 0) return [];
  return [
    ...table(['Skill', ...record.columns.map((column) => [quoted(columnName(column))])], rows),
    paragraph("Each cell has the pass rate, the agent's cost and the time of the planned trials."),
  ];
}
