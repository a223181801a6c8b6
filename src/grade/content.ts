import { join, normalize } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { jsonIn } from '../basics/embedded-json.js';
import { parseJson, valueAt } from '../basics/json.js';
import type { CheckOf, TextMatch } from '../suites/check.js';
import { type Decision, decided, quote } from './decision.js';
import type { Evidence } from './evidence.js';
import { findMatch } from './find-match.js';
import { endsWithPath, readWorkspaceFile, withoutGit } from './workspace-file.js';

const MAX_FILE_MB = 10;
const LEAD_IN = 40;

/** `subject` starts the reason, as in "The answer". */
export function checkText(check: { match: TextMatch; negate: boolean }, subject: string, text: string): Decision {
  const at = findMatch(check.match, text);
  if (at < 0) return decided(check.negate, text.trim() ? `${subject} does not have it.` : `${subject} is empty.`);
  const line = text.slice(Math.max(at - LEAD_IN, text.lastIndexOf('\n', at - 1) + 1), at + 200);
  return decided(!check.negate, `${subject} has it: ${quote(line)}`);
}

async function textOf(evidence: Evidence, path: string): Promise<string> {
  const { text, whole } = await readWorkspaceFile(evidence.workspace, path, MAX_FILE_MB * 2 ** 20);
  if (!whole) throw new Error(`${path} is larger than ${MAX_FILE_MB} MB. Use a command check for it.`);
  if (text === undefined) throw new Error(`${path} is not text. Use a command check for it.`);
  return text;
}

/** A hook's value can make the path absolute. Git's `config` and `index` count only for a path that names `.git`. */
function filesAt({ files, workspace }: Evidence, path: string): string[] {
  const shown = /\.git[/\\]/.test(path) ? files : withoutGit(files);
  return shown.filter((file) => endsWithPath(file, path) || join(workspace, file) === normalize(path));
}

/** Several files may match the path. One match passes a "must" check, and one match fails a "must not" check. */
async function checkEach(
  evidence: Evidence,
  ending: string,
  negate: boolean,
  decide: (path: string, text: string) => Decision,
): Promise<Decision> {
  let decision = decided(false, `The workspace has no ${ending}.`);
  for (const path of filesAt(evidence, ending)) {
    decision = decide(path, await textOf(evidence, path));
    if ((decision.outcome === 'passed') !== negate) break;
  }
  return decision;
}

export function checkFile({ path, match, negate }: CheckOf<'file'>, evidence: Evidence): Decision | Promise<Decision> {
  if (match) return checkEach(evidence, path, negate, (file, text) => checkText({ match, negate }, file, text));
  const [found] = filesAt(evidence, path);
  if (found) return decided(!negate, `The workspace has ${found}.`);
  const made = evidence.changed.length ? `made or changed ${quote(evidence.changed)}` : 'made no files';
  return decided(negate, `The workspace has no ${path}. The agent ${made}.`);
}

function checkFields({ fields, negate }: CheckOf<'json'>, subject: string, json: unknown): Decision {
  if (json === undefined) return decided(false, `${subject} is not JSON.`);
  const faults = Object.entries(fields).flatMap(([path, expected]) => {
    const actual = valueAt(json, path);
    if (isDeepStrictEqual(actual, expected)) return [];
    return [actual === undefined ? `${path} is missing.` : `${path} is ${quote(actual)}, not ${quote(expected)}.`];
  });
  return decided((faults.length === 0) !== negate, faults.join(' ') || `${subject} has those fields.`);
}

export function checkJson(check: CheckOf<'json'>, evidence: Evidence): Decision | Promise<Decision> {
  if (!check.file) return checkFields(check, 'The answer', jsonIn(evidence.transcript.answer));
  return checkEach(evidence, check.file, check.negate, (path, text) => checkFields(check, path, parseJson(text)));
}
