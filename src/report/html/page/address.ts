// What the page shows is kept in its address, so that it can be sent to someone and Back works.

const FILTERS = ['text', 'result', 'owner', 'mode', 'cell'] as const;
const KEYS = [...FILTERS, 'case', 'trial'] as const;

export type Filters = Record<(typeof FILTERS)[number], string>;
/** `case` and `trial` are indexes into the record. What is empty is not set. */
export type View = Record<(typeof KEYS)[number], string>;

const listeners: ((view: View) => void)[] = [];

function viewAt(hash: string): View {
  const given = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? ''])) as View;
}

export const NO_VIEW = viewAt('');
let view = viewAt(location.hash);

export function filtersOf(shown: View): Filters {
  return Object.fromEntries(FILTERS.map((key) => [key, shown[key]])) as Filters;
}

function show(next: View): void {
  view = next;
  for (const listener of listeners) listener(view);
}

/** Calls the listener now, and after every change. */
export function onView(listener: (view: View) => void): void {
  listeners.push(listener);
  listener(view);
}

/** With `push`, Back undoes it. */
export function go(change: Partial<View>, how: 'push' | 'replace'): void {
  const next = { ...view, ...change };
  const hash = `#${new URLSearchParams(Object.entries(next).filter(([, value]) => value))}`;
  try {
    history[`${how}State`]({ opened: how === 'push' && next.case !== '' }, '', hash);
  } catch {
    // A browser limits how often an address may change, and a sandboxed frame may forbid it.
  }
  show(next);
}

/** A case that was opened from this page leaves no step in the history. */
export function closeCase(): void {
  if (!view.case) return;
  if (history.state?.opened) history.back();
  else go({ case: '', trial: '' }, 'replace');
}

/** A case's link keeps the filters, a filter's link replaces them, and a section's link only scrolls. */
function follow(event: MouseEvent): void {
  const target = event.target as Element;
  const link = target.closest('a') ?? target.closest('.card h3, .heat td')?.querySelector('a');
  if (!link?.hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const wanted = viewAt(link.hash);
  const section = document.getElementById(link.hash.slice(1));
  if (!section) go(wanted.case ? { case: wanted.case } : wanted, 'push');
  if (!wanted.case) (section ?? document.getElementById('grid')?.parentElement)?.scrollIntoView();
}

addEventListener('popstate', () => show(viewAt(location.hash)));
document.addEventListener('click', follow);
