import { type Filters, filtersOf, go, NO_VIEW, onView } from './address.js';
import { type Row, run } from './data.js';
import { element, select } from './dom.js';
import { isMarked } from './marks.js';

/** The choices of result beside each case's own word. */
const GROUPS: Record<string, [label: string, has: (row: Row) => boolean]> = {
  failed: ['Everything that failed', ({ failed }) => failed],
  marked: ['Marked by you', ({ index, trials }) => trials.some((_, trial) => isMarked([index, trial]))],
};

/** A search finds what a row shows. Spaces around the slash of its label do not matter. */
function matchesText(row: Row, text: string): boolean {
  const { owner, id, name = '', traits, standing, prompt, failed } = row;
  const plain = (written: string): string => written.toLowerCase().replace(/\s*\/\s*/g, '/');
  const shown = plain(`${owner}/${id} ${name} ${traits} ${standing} ${failed ? 'failed' : ''} ${prompt}`);
  return plain(text)
    .split(/\s+/)
    .every((word) => shown.includes(word));
}

export function matches(row: Row, { text, result, owner, mode, cell }: Filters): boolean {
  const hasResult = Object.hasOwn(GROUPS, result) ? GROUPS[result]?.[1](row) : !result || row.standing === result;
  const isChosen =
    (!owner || row.owner === owner) && (!mode || row.mode === mode) && (!cell || row.cells?.includes(cell));
  return Boolean(hasResult && isChosen && matchesText(row, text));
}

function choice(key: keyof Filters, label: string, values: string[], first: [string, string][] = []): HTMLElement {
  const options: [string, string][] = [
    ['', `Any ${label}`],
    ...first,
    ...[...new Set(values)].map((value): [string, string] => [value, value]),
  ];
  const node = select(`Filter by ${label}`, options, '', (value) => go({ [key]: value }, 'replace'));
  onView((view) => {
    node.value = view[key];
    node.hidden = options.length < 3 && !view[key];
  });
  return node;
}

export function filterControls(): HTMLElement[] {
  const search: HTMLInputElement = element('input', {
    type: 'search',
    autocomplete: 'off',
    'aria-label': 'Filter cases',
    placeholder: 'Filter cases (press /)',
    input: () => go({ text: search.value }, 'replace'),
  });
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || (event.target as Element).matches('input, select, dialog *')) return;
    event.preventDefault();
    search.focus();
  });
  const cell = element('span', { class: 'badge' });
  const clear = element('button', { class: 'plain', click: () => go(NO_VIEW, 'replace') }, 'Clear filters');
  onView((view) => {
    if (search.value !== view.text) search.value = view.text;
    cell.textContent = view.cell;
    cell.hidden = !view.cell;
    clear.hidden = !Object.values(filtersOf(view)).some(Boolean);
  });
  const all = (key: 'standing' | 'owner' | 'mode'): string[] => run.rows.map((row) => row[key]);
  const groups = Object.entries(GROUPS).map(([value, [label]]): [string, string] => [value, label]);
  return [
    search,
    choice('result', 'result', all('standing'), groups),
    choice('owner', 'skill', all('owner')),
    choice('mode', 'mode', all('mode')),
    cell,
    clear,
  ];
}
