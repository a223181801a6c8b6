import type { Arm } from '../../../record/trial.js';
import { filtersOf, go, onView } from './address.js';
import { type Row, run } from './data.js';
import { badge, type Child, element, OUTCOMES } from './dom.js';
import { matches } from './filters.js';
import { isMarked, onMarks, type Place } from './marks.js';

const PAGE_SIZE = 50;
const ARMS: Arm[] = ['head', 'base', 'without'];
const LEGEND = 'A square is a first trial, and a circle one more after a failure. A ring shows your mark.';

/** The trials' buttons that are in the grid. */
const cells = new Map<HTMLElement, { place: Place; label: string }>();

function showMarks(): void {
  for (const [cell, { place, label }] of cells) {
    cell.classList.toggle('marked', isMarked(place));
    cell.title = isMarked(place) ? `${label}, marked` : label;
    cell.setAttribute('aria-label', cell.title);
  }
}

function trialButtons(row: Row, arm: Arm): Child {
  const buttons = row.trials.flatMap((trial, index) => {
    if (trial.arm !== arm || trial.stopped) return [];
    const { tone, symbol } = OUTCOMES[trial.outcome];
    const click = (): void => go({ case: String(row.index), trial: String(index) }, 'push');
    // One tab stop a row: the arrow keys reach its trials.
    const cell = element('button', { class: `cell ${tone} ${trial.stage}`, tabindex: -1, click }, symbol);
    const label = `${run.arms[arm]}, ${trial.stage === 'planned' ? 'trial' : 'follow-up'}: ${trial.outcome}`;
    cells.set(cell, { place: [row.index, index], label });
    return cell;
  });
  return (
    buttons.length > 0 &&
    element('span', { class: 'arm' }, element('small', {}, run.arms[arm]), element('span', {}, buttons))
  );
}

function rowView(row: Row): HTMLElement {
  return element(
    'li',
    { class: 'row' },
    badge(row.standing, row.tone),
    element(
      'button',
      { class: 'name', click: () => go({ case: String(row.index), trial: '' }, 'push') },
      element('span', {}, `${row.owner} / `, element('b', {}, row.id), row.name && ` ${row.name}`),
      element('small', { class: 'about' }, `${row.traits} · ${row.prompt}`),
    ),
    element(
      'span',
      { class: 'trials' },
      ARMS.map((arm) => trialButtons(row, arm)),
    ),
  );
}

function moveFocus(event: KeyboardEvent): void {
  const target = event.target as HTMLButtonElement;
  const row = target.closest('li');
  const buttons = [...(row?.querySelectorAll('button') ?? [])];
  const place = buttons.indexOf(target);
  const next = {
    ArrowLeft: buttons[place - 1],
    ArrowRight: buttons[place + 1],
    ArrowUp: row?.previousElementSibling?.querySelector('button'),
    ArrowDown: row?.nextElementSibling?.querySelector('button'),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** The cases that the filters leave, a page at a time. */
export function grid(): HTMLElement[] {
  const list = element('ul', { class: 'cases', keydown: moveFocus });
  const count = element('span', { class: 'muted', role: 'status' });
  const more = element(
    'button',
    { class: 'plain', click: () => showMore()?.querySelector('button')?.focus() },
    'Show more',
  );
  let matching: Row[] | undefined;

  /** Adds a page of rows, and returns its first. */
  function showMore(): HTMLElement | undefined {
    const { length } = matching ?? [];
    const rows = matching?.slice(list.childElementCount, list.childElementCount + PAGE_SIZE).map(rowView) ?? [];
    list.append(...rows);
    more.hidden = list.childElementCount === length;
    count.textContent = `Showing ${list.childElementCount} of ${length} ${length === 1 ? 'case' : 'cases'}`;
    showMarks();
    return rows[0];
  }

  onView((view) => {
    const filters = filtersOf(view);
    const rows = run.rows.filter((row) => matches(row, filters));
    // Opening a case must not cost the reader their place in the grid.
    if (rows.length === matching?.length && rows.every((row, at) => row === matching?.[at])) return;
    matching = rows;
    cells.clear();
    list.replaceChildren();
    showMore();
  });
  onMarks(showMarks);
  return [list, element('p', { class: 'filters ends' }, count, more, element('small', {}, LEGEND))];
}
