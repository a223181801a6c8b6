import type { Outcome } from '../record/trial.js';
import { byTime, type JournalRecord } from './record.js';

const LABEL = 'evals';
const COLOURS = { passing: '#2e7d32', failing: '#c62828', unknown: '#6e7781' };

export function badgePath(skill: string): string {
  return `badges/${skill.replace(/[^\p{L}\p{N}_-]/gu, '_').slice(0, 100)}.svg`;
}

/** The outcomes of the latest run of each suite in each mode. Pull requests' runs count only if there are no others. */
function latestOutcomes(records: JournalRecord[]): Outcome[] {
  const ofBranches = records.filter((record) => !record.pull_request);
  const latest = new Map<string, Outcome[]>();
  for (const { path, results } of (ofBranches.length > 0 ? ofBranches : records).toSorted(byTime)) {
    for (const mode of new Set(results?.map((result) => result.mode))) {
      const outcomes = results?.filter((result) => result.mode === mode).map((result) => result.outcome);
      latest.set(`${mode} ${path}`, outcomes ?? []);
    }
  }
  return [...latest.values()].flat();
}

function statusOf(outcomes: Outcome[]): { text: string; colour: string } {
  const count = (outcome: Outcome): number => outcomes.filter((each) => each === outcome).length;
  const [passed, failed] = [count('passed'), count('failed')];
  if (failed > 0) return { text: `${failed} of ${passed + failed} failing`, colour: COLOURS.failing };
  if (passed === 0 || count('errored') > 0) return { text: 'inconclusive', colour: COLOURS.unknown };
  return { text: `${passed} passing`, colour: COLOURS.passing };
}

/** A status badge for one skill's records. It holds no text of theirs, only counts. */
export function renderBadge(records: JournalRecord[]): string {
  const { text, colour } = statusOf(latestOutcomes(records));
  const widthOf = (words: string): number => words.length * 7 + 10;
  const [left, right] = [widthOf(LABEL), widthOf(text)];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img">`,
    `<title>${LABEL}: ${text}</title>`,
    `<rect width="${left}" height="20" fill="#444"/><rect x="${left}" width="${right}" height="20" fill="${colour}"/>`,
    '<g fill="#fff" font-family="Verdana,sans-serif" font-size="11" text-anchor="middle">',
    `<text x="${left / 2}" y="14">${LABEL}</text><text x="${left + right / 2}" y="14">${text}</text>`,
    '</g></svg>\n',
  ].join('\n');
}
