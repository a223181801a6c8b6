import { SetupError } from '../basics/problem.js';
import { MAX_DEPTH } from './limits.js';

export interface Position {
  line?: number;
  column?: number;
}

/** A fault that stops a file from being read. */
export function fileFault(file: string, code: string, message: string, remedy: string, at?: Position): SetupError {
  return new SetupError([{ level: 'error', code, message, remedy, file, ...at }]);
}

export function tooDeep(file: string): SetupError {
  return fileFault(file, 'too-deep', `The nesting is deeper than the limit of ${MAX_DEPTH} levels.`, 'Flatten it.');
}
