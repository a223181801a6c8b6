// A run keeps its work and its record redacted, while its mechanical checks saw the secrets themselves.
import type { SingleCheck } from '../suites/check.js';
import type { TrialResult } from './trial-result.js';

const REDACTED = '[redacted]';

/** Whether `recorded` is `text`, but for what was redacted. */
export function isRecordOf(recorded: string, text: string): boolean {
  const [first = '', ...middle] = recorded.split(REDACTED);
  const last = middle.pop();
  if (last === undefined) return recorded === text;
  let at = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}

/** Gives a test of whether a check would read a part of the work that has lost a secret. */
export function readsRedacted({ transcript, files }: TrialResult): (check: SingleCheck) => boolean {
  const inAnswer = transcript.answer.includes(REDACTED);
  const inSteps =
    inAnswer || transcript.steps.some((step) => step.kind !== 'user' && JSON.stringify(step).includes(REDACTED));
  const inFiles = files.some(([, bytes]) => bytes.includes(REDACTED));
  return (check) => {
    switch (check.kind) {
      case 'output':
      case 'answer':
        return inAnswer;
      case 'json':
      case 'json-schema':
        return check.file === undefined ? inAnswer : inFiles;
      case 'file':
        return inFiles && check.match !== undefined;
      case 'glob':
        return inFiles && (check.match ?? check.equals) !== undefined;
      case 'command':
        return inFiles;
      case 'text':
        return check.of === 'diff' ? inFiles : check.of !== 'created' && inSteps;
      case 'tool':
        return inSteps && check.args !== undefined;
      case 'logs':
      case 'calls':
      case 'call-order':
        return inSteps;
      case 'script':
      case 'custom':
        return inSteps || inFiles;
      // The rest read no text, or go to the judge, which never saw a secret.
      default:
        return false;
    }
  };
}
