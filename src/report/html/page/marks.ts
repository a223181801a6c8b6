// A reader's marks. The browser's storage holds them, and every tab of this report shares it.
import type { Mark } from '../../../record/mark.js';
import { run } from './data.js';

/** The case's index and the trial's. */
export type Place = [number, number];

const STORAGE_KEY = `skill-evals marks ${run.id}`;

/** The changes that could not be stored. Null removes a mark. */
const unsaved = new Map<string, Mark | null>();
const listeners: (() => void)[] = [];
let marks = current();

function current(): Map<string, Mark> {
  let stored: Record<string, Mark> = {};
  try {
    stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') ?? {};
  } catch {
    // The first mark will show that storage is blocked.
  }
  const all = new Map([...Object.entries(stored), ...unsaved]);
  return new Map([...all].filter((entry): entry is [string, Mark] => entry[1] !== null));
}

function refresh(): void {
  marks = current();
  for (const listener of listeners) listener();
}

export const allMarks = (): Mark[] => [...marks.values()];
export const isMarked = (place: Place): boolean => marks.has(place.join(' '));
export const hasUnsaved = (): boolean => unsaved.size > 0;

export function markOf(place: Place): Mark {
  return marks.get(place.join(' ')) ?? { case: place[0], trial: place[1], checks: [] };
}

/** Calls the listener now, and after every change in any tab. */
export function onMarks(listener: () => void): void {
  listeners.push(listener);
  listener();
}

export function changeMark(place: Place, change: Partial<Mark>): void {
  marks = current();
  const mark = { ...markOf(place), ...change };
  unsaved.set(place.join(' '), mark.mistake || mark.note || mark.checks.length > 0 ? mark : null);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(Object.fromEntries(current())));
    unsaved.clear();
  } catch {
    // They stay in `unsaved`, of which the page warns.
  }
  refresh();
}

addEventListener('storage', refresh);
