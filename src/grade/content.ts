import { join, normalize } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import picomatch from 'picomatch';
import { jsonIn } from '../basics/embedded-json.js';
import { parseJson, valueAt } from '../basics/json.js';
import { counted } from '../basics/phrases.js';
import type { CheckOf, TextTest } from '../suites/check.js';
import { type Decision, decided, quote } from './decision.js';
import type { Evidence } from './evidence.js';
import { countMatches, findMatch } from './find-match.js';
import { schemaFault } from './json-schema.js';
import { endsWithPath, readWorkspaceFile, withoutGit, withoutPackages } from './workspace-file.js';

const MAX_FILE_MB = 10;
const LEAD_IN = 40;

/** `subject` starts the reason, as in "The answer". */
export function checkText(check: TextTest, subject: string, text: string): Decision {
  if (check.times !== undefined) {
    const found = countMatches(check.match, text);
    return decided((found === check.times) !== check.negate, `${subject} has it ${counted(found, 'time')}.`);
  }
  const at = findMatch(check.match, text);
  if (at < 0) return decided(check.negate, text.trim() ? `${subject} does not have it.` : `${subject} is empty.`);
  const line = text.slice(Math.max(at - LEAD_IN, text.lastIndexOf('\n', at - 1) + 1), at + 200);
  return decided(!check.negate, `${subject} has it: ${quote(line)}`);
}

async function textIfAny(evidence: Evidence, path: string): Promise<string | undefined> {
  const { text, whole } = await readWorkspaceFile(evidence.workspace, path, MAX_FILE_MB * 2 ** 20);
  if (!whole) throw new Error(`${path} is larger than ${MAX_FILE_MB} MB. Use a command check for it.`);
  return text;
}

async function textOf(evidence: Evidence, path: string): Promise<string> {
  const text = await textIfAny(evidence, path);
  if (text === undefined) throw new Error(`${path} is not text. Use a command check for it.`);
  return text;
}

/** A hook's value can make the path absolute. Git's `config` and `index` count only for a path that names `.git`. */
function filesAt({ files, workspace }: Evidence, path: string): string[] {
  const shown = /\.git[/\\]/.test(path) ? files : withoutGit(files);
  return withoutPackages(shown, [path]).filter(
    (file) => endsWithPath(file, path) || join(workspace, file) === normalize(path),
  );
}

/** Several files may match the path. One match passes a "must" check, and one match fails a "must not" check. */
async function checkEach(
  evidence: Evidence,
  ending: string,
  negate: boolean,
  decide: (path: string, text: string) => Decision | Promise<Decision>,
): Promise<Decision> {
  let decision = decided(false, `The workspace has no ${ending}.`);
  for (const path of filesAt(evidence, ending)) {
    decision = await decide(path, await textOf(evidence, path));
    if ((decision.outcome === 'passed') !== negate) break;
  }
  return decision;
}

export function checkFile(check: CheckOf<'file'>, evidence: Evidence): Decision | Promise<Decision> {
  const { path, match, negate } = check;
  if (match) return checkEach(evidence, path, negate, (file, text) => checkText({ ...check, match }, file, text));
  const [found] = filesAt(evidence, path);
  if (found) return decided(!negate, `The workspace has ${found}.`);
  return decided(negate, lacking(path, evidence));
}

function lacking(what: string, { changed }: Evidence): string {
  return `The workspace has no ${what}. The agent ${changed.length ? `made or changed ${quote(changed)}` : 'made no files'}.`;
}

export async function checkGlob(check: CheckOf<'glob'>, evidence: Evidence): Promise<Decision> {
  const { globs, match, equals, negate } = check;
  const all = withoutPackages(check.created ? (evidence.created ?? evidence.changed) : evidence.files, globs);
  const fits = picomatch(globs, { dot: true });
  const paths = (globs.some((glob) => /\.git(?:\/|$)/.test(glob)) ? all : withoutGit(all)).filter((path) => fits(path));
  const isOfContent = match !== undefined || equals !== undefined;
  const what = `${check.created ? 'new ' : ''}${globs[0]}`;
  if (paths.length === 0) return decided(negate && (!isOfContent || !!check.optional), lacking(what, evidence));
  if (!isOfContent) return decided(!negate, `The workspace has ${paths[0]}.`);
  let decision = decided(negate, `${quote(paths)} holds no text.`);
  for (const path of paths) {
    const text = (await textIfAny(evidence, path))?.replaceAll('\r\n', '\n');
    if (text === undefined) continue;
    decision = match
      ? checkText({ ...check, match }, path, text)
      : decided((text === equals) !== negate, `${path} has ${text === equals ? 'that text' : quote(text)}.`);
    if ((decision.outcome === 'passed') !== negate) break;
  }
  return decision;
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

export function checkJsonSchema(
  { file, schema, negate }: CheckOf<'json-schema'>,
  evidence: Evidence,
): Promise<Decision> {
  const decide = async (subject: string, json: unknown): Promise<Decision> => {
    if (json === undefined) return decided(false, `${subject} is not JSON.`);
    const fault = await schemaFault(schema, json);
    return decided(!fault !== negate, fault ? `${subject} does not fit: ${fault}.` : `${subject} fits.`);
  };
  if (!file) return decide('The answer', jsonIn(evidence.transcript.answer));
  return checkEach(evidence, file, negate, (path, text) => decide(path, parseJson(text)));
}
