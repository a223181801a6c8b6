import { oneLine } from '../../basics/plain-text.js';
import type { RunRecord } from '../../record/run-record.js';
import { columnName, dollars, percent } from '../format.js';
import { escapeMarkup } from '../markup.js';
import { more, scrolling } from './blocks-html.js';

const MOST_SUITES = 100;
const MOST_RUNS = 40;
const [WIDTH, HEIGHT, MARGIN] = [220, 44, 5];

interface Point {
  date: string;
  value: number;
}

function chart(points: Point[], top: number, format: (value: number) => string): string {
  const last = points.at(-1);
  if (!last) return '<span class="muted">unknown</span>';
  const dots = points.map(({ date, value }, index) => ({
    x: (WIDTH - MARGIN - ((points.length - 1 - index) * (WIDTH - 2 * MARGIN)) / Math.max(1, points.length - 1)).toFixed(
      1,
    ),
    y: (HEIGHT - MARGIN - (top > 0 ? value / top : 0) * (HEIGHT - 2 * MARGIN)).toFixed(1),
    title: escapeMarkup(`${oneLine(date, 30).slice(0, 10)}: ${format(value)}`),
  }));
  const line = `<polyline points="${dots.map(({ x, y }) => `${x},${y}`).join(' ')}"/>`;
  const circles = dots.map(({ x, y, title }) => `<circle cx="${x}" cy="${y}" r="2.5"><title>${title}</title></circle>`);
  const spoken = dots.map(({ title }) => title).join(', ');
  const svg = `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${spoken}">${line}${circles.join('')}</svg>`;
  return `<span class="chart">${svg}<b>${format(last.value)}</b></span>`;
}

/** Each suite's pass rate and cost over the runs in the base's journal, oldest first. */
export function trendHtml({ history = [], columns }: RunRecord): string {
  const suites = history.filter(({ runs }) => runs.length > 0);
  const rows = suites.slice(0, MOST_SUITES).map(({ suite, column = -1, runs }) => {
    const name = columns.length > 1 && columns[column] ? `${suite} (${columnName(columns[column])})` : suite;
    const recent = runs.slice(-MOST_RUNS);
    const rates = recent.flatMap(({ date, passed, graded }) => (graded > 0 ? [{ date, value: passed / graded }] : []));
    const costs = recent.flatMap(({ date, costUsd }) => (costUsd === null ? [] : [{ date, value: costUsd }]));
    const charts = [chart(rates, 1, percent), chart(costs, Math.max(...costs.map(({ value }) => value)), dollars)];
    return `<tr><td><code>${escapeMarkup(oneLine(name, 200))}</code></td><td data-label="Pass rate">${charts[0]}</td><td data-label="Cost">${charts[1]}</td></tr>`;
  });
  if (rows.length === 0) return '';
  const head = ['Suite', 'Pass rate', 'Cost'].map((title) => `<th scope="col">${title}</th>`).join('');
  const table = `<table class="trend rows"><thead><tr>${head}</tr></thead><tbody>${rows.join('')}</tbody></table>`;
  return scrolling(table) + more(suites.length - MOST_SUITES, 'run.json');
}
