// Whatever in a text could stand for a file or a folder. It errs towards too much.
import { withPartedPaths } from './glued-paths.js';

export interface Allusion {
  /** As written, from after its last variable. */
  path: string;
  /** A `name` is a file's, with or without its ending, or a folder's. */
  kind: 'name' | 'folder';
}

const ADDRESS = /\b[a-z]{2,10}:\/\/\S+/g;
const RUN = /[\p{L}\p{N}_.@/\\*?${}<>%-]+/gu;
/** A step that is filled in later: a pattern, a placeholder or a variable. */
const OPEN = /[*?${}<>%]/;
const QUOTE = /["'`]/;
const CALLED_FOLDER = /(?<![\w-])[\w-]+(?=[`"'*]{0,2} (?:sub)?(?:folder|director(?:y|ies)|dir)\b)/gi;
const CALLED_FILE = /(?<![\w-])[\w-]+(?=[`"'*]{0,2} (?:file|template|script|doc(?:ument)?|guide|reference)\b)/gi;
const IMPORTED = /(?<=(?:\bimport|\bfrom|\s-m) )[\w.]+/g;
const BARE_PATH = /(?<![\p{L}\p{N}_./@$}-])[\p{L}\p{N}_][\p{L}\p{N}_./-]*\.[a-z]\w*/gu;

/** The paths of files that are written with no `./` before them, such as `formats/table.md`. */
export function barePathsIn(text: string): string[] {
  return [...new Set(withPartedPaths(text.replace(ADDRESS, '')).match(BARE_PATH))];
}

/** Less the full stop after it, and the marks of emphasis or of a link around it. */
function trimmed(run: string): string {
  const inner = run.replace(/^@|^\*\*(?=[^/*])|(?<=[^/*])\*\*\.?$/g, '').replace(/(?<=[^./])[.?]{1,3}$|(?<=\/)\.$/, '');
  return /^(?:<[^<>]+>|\*[^*/.][^*]*\*)$/.test(inner) ? inner.slice(1, -1) : inner;
}

function allusionsOf(run: string): Allusion[] {
  const steps = run.split(/[/\\]+/);
  if (steps.length === 1 && /\*\.\w+$/.test(run)) return [{ path: '.', kind: 'folder' }];
  // Of `$HOME/formats/<kind>.md` that is `formats`, and of `skills/*/hint.md` also `hint.md`.
  const stretches: string[][] = [[]];
  for (const step of steps) step === '' || OPEN.test(step) ? stretches.push([]) : stretches.at(-1)?.push(step);
  return stretches.flatMap((stretch, index): Allusion[] =>
    stretch.length > 0 ? [{ path: stretch.join('/'), kind: index + 1 < stretches.length ? 'folder' : 'name' }] : [],
  );
}

/** A plain word counts if it is quoted, imported or called a file or a folder. In code, so does one that starts a line. */
export function allusionsIn(written: string, isCode: boolean): Allusion[] {
  const text = withPartedPaths(written.replace(ADDRESS, ''));
  const runs = new Set<string>();
  for (const { 0: run, index } of text.matchAll(RUN)) {
    const before = text[index - 1] ?? '\n';
    const isSetOff = (QUOTE.test(before) && QUOTE.test(text[index + run.length] ?? '')) || (isCode && before === '\n');
    if (run.length <= 300 && (isSetOff || /[/\\]|[._-]./.test(run))) runs.add(trimmed(run));
  }
  const modules = (text.match(IMPORTED) ?? []).filter((each) => isCode || each.includes('.'));
  const names = new Set([...modules.flatMap((each) => each.split('.')), ...(text.match(CALLED_FILE) ?? [])]);
  return [
    ...[...runs].flatMap(allusionsOf),
    ...[...names].filter(Boolean).map((path): Allusion => ({ path, kind: 'name' })),
    ...[...new Set(text.match(CALLED_FOLDER))].map((path): Allusion => ({ path, kind: 'folder' })),
  ];
}
