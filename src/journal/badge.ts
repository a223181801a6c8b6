import { groupBy } from '../basics/group-by.js';
import { tally } from '../verdict/tally.js';
import { byTime, type JournalRecord, type JournalResult } from './record.js';

const LABEL = 'evals';
const COLOURS = { passing: '#2e7d32', failing: '#c62828', unknown: '#6e7781' };

export function badgePath(skill: string): string {
  return `badges/${skill.replace(/[^\p{L}\p{N}_-]/gu, '_').slice(0, 100)}.svg`;
}

/** The results of the latest run of each suite in each mode. Pull requests' runs count only if there are no others. */
function latestResults(records: JournalRecord[]): JournalResult[] {
  const ofBranches = records.filter((record) => !record.pull_request);
  const latest = new Map<string, JournalResult[]>();
  for (const { path, results } of (ofBranches.length > 0 ? ofBranches : records).toSorted(byTime)) {
    for (const [mode, same] of groupBy(results ?? [], (result) => result.mode)) latest.set(`${mode} ${path}`, same);
  }
  return [...latest.values()].flat();
}

function statusOf(results: JournalResult[]): { text: string; colour: string } {
  const { passed, failed, errored } = tally(results);
  if (failed > 0) return { text: `${failed} of ${passed + failed} failing`, colour: COLOURS.failing };
  if (passed === 0 || errored > 0) return { text: 'inconclusive', colour: COLOURS.unknown };
  return { text: `${passed} passing`, colour: COLOURS.passing };
}

/** A status badge for one skill's records. It holds no text of theirs, only counts. */
export function renderBadge(records: JournalRecord[]): string {
  const { text, colour } = statusOf(latestResults(records));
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
