import { capital } from '../basics/phrases.js';
import { clip, oneLine, plainText } from '../basics/plain-text.js';
import type { Problem } from '../basics/problem.js';
import { type CaseResult, neverFinished } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
import { standingWord } from './format.js';
import { textOf } from './outline/blocks.js';
import { caseName, isFailing } from './outline/cases.js';
import { explainCase } from './outline/failures.js';

/** A remark on a line of a file. `file` is relative to the root; a fault in the set-up has none. */
export interface Annotation {
  file?: string;
  line?: number;
  level: 'error' | 'warning' | 'notice';
  title: string;
  message: string;
}

const LEVELS = ['error', 'warning', 'notice'];

function caseAnnotation(result: CaseResult, record: RunRecord): Annotation {
  const standing = `${capital(standingWord(result, record))}${record.estimate ? ' (offline estimate)' : ''}`;
  const matters = result.blocks || result.standing === 'errored' || record.verdict === 'fail';
  return {
    file: result.file,
    line: result.line,
    level: result.blocks && !record.estimate ? 'error' : matters ? 'warning' : 'notice',
    title: `${standing}: ${textOf(caseName(result, record))}`,
    message: explainCase(result, record),
  };
}

function problemAnnotation({ file, line, level, code, message, remedy }: Problem): Annotation {
  return { file, line, level, title: code, message: [message, remedy].filter(Boolean).join(' ') };
}

/** For failing cases and faults in the files, the gravest first: GitHub shows only ten of each level. */
export function annotationsOf(record: RunRecord): Annotation[] {
  const atFault = (result: CaseResult): boolean => result.standing === 'errored' && !neverFinished(result);
  const cases = record.cases.filter((result) => isFailing(result) || atFault(result));
  return [...cases.map((result) => caseAnnotation(result, record)), ...record.problems.map(problemAnnotation)]
    .map((each) => ({
      ...each,
      file: each.file && oneLine(each.file, 1000),
      title: oneLine(each.title, 250),
      message: clip(plainText(each.message), 4000),
    }))
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}
