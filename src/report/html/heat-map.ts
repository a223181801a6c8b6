import { oneLine } from '../../basics/plain-text.js';
import type { RunRecord } from '../../record/run-record.js';
import { type Confusion, routingOf } from '../../verdict/routing-scores.js';
import { sum } from '../../verdict/tally.js';
import { cellName, columnName } from '../format.js';
import { escapeMarkup } from '../markup.js';
import { linkHtml, more, scrolling } from './blocks-html.js';

const MOST_SKILLS = 40;
const SHADES = 4;

type NameOf = (cell: Omit<Confusion, 'count'>) => string;

function label(skill: string | null): string {
  return skill === null ? '<i>no skill</i>' : escapeMarkup(oneLine(skill, 40));
}

function rowHtml(expected: string | null, axis: (string | null)[], confusion: Confusion[], nameOf: NameOf): string {
  const own = confusion.filter((cell) => cell.expected === expected);
  const total = sum(own.map((cell) => cell.count));
  if (total === 0) return '';
  const cells = axis.map((fired) => {
    const count = own.find((cell) => cell.fired === fired)?.count;
    const shade = `${fired === expected ? 'good' : 'bad'} shade-${Math.ceil(((count ?? 0) / total) * SHADES)}`;
    return count
      ? `<td class="${shade}">${linkHtml({ cell: nameOf({ expected, fired }) }, String(count))}</td>`
      : '<td></td>';
  });
  return `<tr><th scope="row">${label(expected)}</th>${cells.join('')}</tr>`;
}

function matrixHtml(confusion: Confusion[], nameOf: NameOf): string {
  // In a catalog too large to draw, the skills that were confused are the ones to keep.
  const cells = [...confusion.filter((cell) => cell.expected !== cell.fired), ...confusion];
  const skills = [...new Set(cells.flatMap((cell) => [cell.expected, cell.fired]))].filter((name) => name !== null);
  const axis = [...skills.slice(0, MOST_SKILLS).sort(), null];
  const head = axis.map((skill) => `<th scope="col"><span class="upright">${label(skill)}</span></th>`).join('');
  const rows = axis.map((expected) => rowHtml(expected, axis, confusion, nameOf)).join('');
  const table = `<table class="heat"><thead><tr><td>fired →<br>expected ↓</td>${head}</tr></thead><tbody>${rows}</tbody></table>`;
  return scrolling(table) + more(skills.length - MOST_SKILLS, 'the table of precision and recall');
}

/** The routing confusion matrix of each column, shaded by each cell's share of its row. */
export function heatMapsHtml(record: RunRecord): string {
  return record.columns
    .map((column, index) => {
      const { confusion } = routingOf(record.cases.filter((result) => result.column === index));
      const title = record.columns.length > 1 ? `<h3>${escapeMarkup(columnName(column))}</h3>` : '';
      return confusion.length > 0 ? title + matrixHtml(confusion, (cell) => cellName(cell, index, record)) : '';
    })
    .join('');
}
