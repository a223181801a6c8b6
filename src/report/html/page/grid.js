import { openCase } from './case-view.js';
import { badge, element, OUTCOMES, run, select } from './dom.js';
import { exportButton } from './marks.js';

const PAGE_SIZE = 50;
const filter = { text: '', standing: '', owner: '', mode: '' };
const list = element('ul', { class: 'cases', keydown: moveFocus });
const count = element('span', { class: 'muted', role: 'status' });
const moreButton = element(
  'button',
  { class: 'plain', click: () => showMore()?.querySelector('button').focus() },
  'Show more',
);
let matching = [];

function trialButtons(row, arm) {
  const buttons = row.trials.flatMap((trial, index) => {
    if (trial.arm !== arm) return [];
    const { tone, symbol } = OUTCOMES[trial.outcome];
    const label = `${arm}, ${trial.stage}: ${trial.outcome}`;
    // One tab stop a row: the arrow keys reach its trials.
    const attributes = { class: `cell ${tone} ${trial.stage}`, tabindex: -1, title: label, 'aria-label': label };
    return element('button', { ...attributes, click: () => openCase(row, index) }, symbol);
  });
  return (
    buttons.length > 0 && element('span', { class: 'arm' }, element('small', {}, arm), element('span', {}, buttons))
  );
}

function rowView(row) {
  return element(
    'li',
    { class: 'row' },
    badge(row.standing, row.tone),
    element(
      'button',
      { class: 'name', click: () => openCase(row) },
      element('span', {}, `${row.owner} / `, element('b', {}, row.id)),
      element('small', { class: 'about' }, `${row.traits} · ${row.prompt}`),
    ),
    element(
      'span',
      { class: 'trials' },
      ['head', 'base', 'without'].map((arm) => trialButtons(row, arm)),
    ),
  );
}

function moveFocus(event) {
  const row = event.target.closest('li');
  const buttons = [...row.querySelectorAll('button')];
  const place = buttons.indexOf(event.target);
  const next = {
    ArrowLeft: buttons[place - 1],
    ArrowRight: buttons[place + 1],
    ArrowUp: row.previousElementSibling?.querySelector('button'),
    ArrowDown: row.nextElementSibling?.querySelector('button'),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** Adds a page of rows, and returns its first. */
function showMore() {
  const rows = matching.slice(list.childElementCount, list.childElementCount + PAGE_SIZE).map(rowView);
  list.append(...rows);
  moreButton.hidden = list.childElementCount === matching.length;
  count.textContent = `Showing ${list.childElementCount} of ${matching.length} ${matching.length === 1 ? 'case' : 'cases'}`;
  return rows[0];
}

function applyFilter(change) {
  Object.assign(filter, change);
  const words = filter.text.toLowerCase().split(/\s+/);
  matching = run.rows.filter((row) => {
    const text = `${row.owner} ${row.id} ${row.traits} ${row.prompt}`.toLowerCase();
    const chosen = ['standing', 'owner', 'mode'].every((key) => !filter[key] || row[key] === filter[key]);
    return chosen && words.every((word) => text.includes(word));
  });
  list.replaceChildren();
  showMore();
}

function choice(key, label) {
  const values = [...new Set(run.rows.map((row) => row[key]))];
  const options = [['', `Any ${label}`], ...values.map((value) => [value, value])];
  return values.length > 1 && select(`Filter by ${label}`, options, '', (value) => applyFilter({ [key]: value }));
}

const search = element('input', {
  type: 'search',
  'aria-label': 'Filter cases',
  placeholder: 'Filter cases (press /)',
  input: () => applyFilter({ text: search.value }),
});

document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target.matches('input, select, dialog *')) return;
  event.preventDefault();
  search.focus();
});

const legend = element('small', {}, 'A square is a planned trial, and a circle a follow-up after a failure.');
const choices = [choice('standing', 'result'), choice('owner', 'skill'), choice('mode', 'mode')];
document
  .getElementById('grid')
  .replaceChildren(
    element('div', { class: 'filters' }, search, choices, exportButton()),
    list,
    element('p', { class: 'filters ends' }, count, moreButton, legend),
  );
applyFilter({});
