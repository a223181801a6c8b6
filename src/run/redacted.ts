// A run keeps its work and its record redacted, while its mechanical checks saw the secrets themselves.
import { REDACTED } from '../secrets/redact.js';
import type { SingleCheck } from '../suites/check.js';
import type { TrialResult } from './trial-result.js';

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
