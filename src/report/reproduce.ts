import { plainText } from '../basics/plain-text.js';
import type { CaseResult } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';

function shellWord(word: string): string {
  return /^[\w./][\w./:=+,@-]*$|^--[a-z-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** `--only` takes `*` for any text, which stands in for what cannot be printed. */
function idPattern(id: string): string {
  const pattern = id.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]+|(?<=##)\[/gu, '*');
  return pattern.length > 200 ? `${[...pattern].slice(0, 100).join('')}*` : pattern;
}

/** The command that runs one case again, quoted for a POSIX shell. */
export function reproduceCommand(result: CaseResult, record: RunRecord): string {
  const column = record.columns[result.column];
  // Only an installed agent has a version. A bot or a target is named by its suite, and a command by `--cli`.
  const agent = column?.agentVersion ? column : undefined;
  const byDefault = agent?.agent === 'claude-code' && record.columns.length === 1;
  // The head may have no such case, and no such suite, to filter by.
  const ofBase = result.former !== undefined || result.inOtherPlugin || result.fault?.dropped;
  const flags = {
    '--evals': record.evals && result.suite,
    '--bot-url': record.botUrl,
    '--only': !ofBase && idPattern(result.id),
    '--mode': result.mode,
    // An implied case exists only beside a base.
    '--base': (result.implied || ofBase) && record.base?.slice(0, 12),
    '--agent': !byDefault && agent?.agent,
    '--model': record.estimate ? 'offline' : agent?.model,
    '--effort': !record.estimate && agent?.effort,
    '--cli': column?.cli,
    '--grader-cli': column?.graderCli,
    '--trials': result.plannedTrials > 1 && String(result.plannedTrials),
  };
  const path = (record.evals && result.skillPath) || result.suite;
  const words = [
    ...(ofBase ? [] : [path.startsWith('-') ? `./${path}` : path]),
    ...Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, value] : [])),
  ];
  return `skill-evals run ${words.map((word) => shellWord(plainText(word).replaceAll('\n', ' '))).join(' ')}`;
}
