import type { CaseResult, Mode, Standing } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import { outOf, percent, STANDING_WORDS } from '../format.js';
import { groupBy } from '../group.js';
import { type Block, type Line, quoted, type Tone, table } from './blocks.js';
import { toneOf } from './cases.js';

const TONES: Tone[] = ['bad', 'doubt', 'good', 'neutral'];

function worstTone(results: CaseResult[]): Tone {
  return TONES.find((tone) => results.some((result) => toneOf(result) === tone)) ?? 'neutral';
}

/** The cases of each skill, and of each suite that has none, with the worst off first. */
export function bySkill(cases: CaseResult[]): { name: Line; results: CaseResult[]; tone: Tone }[] {
  const groups = groupBy(cases, (result) => result.skillPath ?? result.suite);
  const twins = groupBy(groups, ([first]) => first.skill ?? first.suite).filter((same) => same.length > 1);
  const ambiguous = new Set(twins.flat());
  return groups
    .map((results) => {
      const [{ skill, skillPath, suite }] = results;
      return {
        name: [quoted((ambiguous.has(results) ? skillPath : skill) ?? suite)],
        results,
        tone: worstTone(results),
      };
    })
    .sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone));
}

function passedIn(results: CaseResult[], mode: Mode): string {
  const outcomes = results.filter((result) => result.mode === mode).map((result) => result.outcome);
  const passed = outcomes.filter((outcome) => outcome === 'passed').length;
  const graded = passed + outcomes.filter((outcome) => outcome === 'failed').length;
  return graded > 0 ? outOf(passed, graded) : outcomes.length > 0 ? 'not graded' : '';
}

function standings(results: CaseResult[]): string {
  return (Object.keys(STANDING_WORDS) as Standing[])
    .map((standing) => ({ standing, count: results.filter((result) => result.standing === standing).length }))
    .filter(({ standing, count }) => count > 0 && (standing !== 'passing' || count === results.length))
    .map(({ standing, count }) => `${standing === 'passing' ? 'all' : count} ${STANDING_WORDS[standing]}`)
    .join(', ');
}

/** The last runs of each of the skill's suites. */
function trend(results: CaseResult[], record: RunRecord): string {
  const suites = new Set(results.map((result) => result.suite));
  return (record.history ?? [])
    .filter(({ suite }) => suites.has(suite))
    .map(({ runs }) => runs.filter((run) => run.graded > 0).slice(-4))
    .map((runs) => runs.map((run) => percent(run.passed / run.graded)).join(' → '))
    .filter(Boolean)
    .slice(0, 3)
    .join('; ');
}

function skillsTable(record: RunRecord): Block[] {
  const rows = bySkill(record.cases).map(({ name, results, tone }) => [
    [{ tone }, ' ', ...name],
    passedIn(results, 'routing'),
    passedIn(results, 'behavior'),
    standings(results),
    trend(results, record),
  ]);
  return table(
    ['Skill', record.estimate ? 'Routing (estimate)' : 'Routing', 'Behavior', 'Cases', 'Earlier runs'],
    rows,
  );
}

export function figuresOf(record: RunRecord): Block[] {
  return skillsTable(record);
}
