import type { Mode } from '../../record/case-result.js';
import { type Entry } from './entry.js';
import type { Impact } from './impact.js';
/** How a case differs from what it was on the base. */
export type Edits = Record<Mode | 'bar', boolean>;
/** Undefined for a case that the base lacks. */
export declare function editsOf(entry: Entry, impact: Impact): Edits | undefined;
