import { posix } from 'node:path';
import { isUnder } from '../basics/paths.js';
import { counted } from '../basics/phrases.js';
import type { Problem } from '../basics/problem.js';
import { readChange } from '../changes/change.js';
import { traceLineage } from '../changes/lineage.js';
import { underGlobs } from '../files/globs.js';
import { findInTree, isFileEntry, readEntries } from '../git/git-tree.js';
import { readConfiguration } from '../options/file.js';
import { mergeSettings } from '../options/load.js';
import type { Settings } from '../options/schema.js';
import type { Project } from '../suites/case.js';
import { isInInstalled } from '../suites/discovery/skill-folders.js';
import { askedFor, journalTest } from './find.js';
import { readText } from './journal-files.js';
import { insideRoot, JOURNAL_FILE } from './locations.js';
import { contentOf, isRecordLine, type JournalLine, linesIn } from './read.js';

/** A journal of the base whose records are not all still there. */
interface LostRecords {
  path: string;
  /** Where the journal is now, unless it is gone. */
  now?: string;
  lines: JournalLine[];
}

const RESTORE = 'Journals are only appended to, so put it back. If the ref has moved on, merge it first.';

function missingFrom(text: string, lines: JournalLine[]): JournalLine[] {
  const written = new Set(text.split('\n').map((line) => line.trim()));
  const absent = lines.filter((line) => !written.has(line.text));
  if (absent.length === 0) return [];
  const said = new Set(Array.from(linesIn(text), contentOf));
  return absent.filter((line) => !said.has(contentOf(line)));
}

/** A journal that left its path has moved to the one that holds most of its records. */
function lostRecordsOf(
  path: string,
  lines: JournalLine[],
  head: Map<string, string>,
  before: Map<string, string>,
): LostRecords {
  const same = head.get(path);
  if (same !== undefined) return { path, now: path, lines: missingFrom(same, lines) };
  return [...head]
    .filter(([other, text]) => before.get(other) !== text)
    .map(([now, text]) => ({ path, now, lines: missingFrom(text, lines) }))
    .reduce<LostRecords>((best, loss) => (loss.lines.length < best.lines.length ? loss : best), { path, lines });
}

/** Whether all that a journal was about is gone too. A skill that moved is not gone. */
function wasRemovedWithSkill(journal: string, head: Project, base: Project): boolean {
  const suites = base.suites.filter((suite) => suite.journal === journal);
  const folder = posix.dirname(journal);
  const ofSuites = suites.flatMap((suite) => suite.skill ?? []);
  const skills = ofSuites.length > 0 ? ofSuites : base.skills.filter((skill) => isUnder(journal, skill.path));
  if (skills.length === 0) return !head.files.some((file) => isUnder(file, folder));
  const { deletedSkills } = traceLineage(head, base);
  return skills.every((skill) => deletedSkills.includes(skill));
}

function describe({ path, now, lines }: LostRecords, ref: string, excused: boolean): Problem[] {
  const held = counted(lines.length, 'record');
  if (excused) {
    const message = `This journal was removed with its skill. At ${ref} it held ${held}.`;
    return [{ level: 'warning', code: 'journal-removed', file: path, message }];
  }
  const fault = { level: 'error', code: 'journal-rewritten', file: now ?? path, remedy: RESTORE } as const;
  if (!now) return [{ ...fault, message: `This journal was deleted. At ${ref} it held ${held}.` }];
  return lines.map(({ number, value }) => ({
    ...fault,
    message: `The record of ${value.date}, line ${number} at ${ref}, was edited or removed.`,
  }));
}

async function explain(losses: LostRecords[], settings: Settings, commit: string, ref: string): Promise<Problem[]> {
  const change = await readChange(settings.root, commit, { exact: true });
  try {
    const root = await change.baseRoot();
    // The base's `exclude` is used. Otherwise a change could exclude the journal that it rewrites.
    const baseSettings = mergeSettings(await readConfiguration(root).catch(() => ({})), { root: settings.root });
    const isExcluded = underGlobs(baseSettings.exclude);
    const [head, base] = await Promise.all([change.loadHead(baseSettings), change.loadBase(baseSettings)]);
    return losses
      .filter(({ path }) => !isExcluded(path))
      .flatMap((loss) => describe(loss, ref, !loss.now && wasRemovedWithSkill(loss.path, head, base)));
  } finally {
    await change.dispose();
  }
}

/** For git to find the files that may be journals. */
export function journalPathspecs({ root, journal }: Settings): string[] {
  const chosen = typeof journal === 'string' && insideRoot(root, journal);
  return [`*${JOURNAL_FILE}`, ...(chosen ? [`:(literal)${chosen}`] : [])];
}

/** Each record that `commit` has and that the working tree's `files` have edited or lost, in whatever order they lie. */
export async function checkAppendOnly(
  settings: Settings,
  files: string[],
  commit: string,
  ref: string,
): Promise<Problem[]> {
  const { root } = settings;
  const [isOne, isAsked] = [journalTest(settings), askedFor(settings)];
  const stored = (await findInTree(root, commit, journalPathspecs(settings))).filter(
    (entry) => isFileEntry(entry) && isOne(entry.path) && !isInInstalled(entry.path, []),
  );
  const before = new Map((await readEntries(root, stored)).map(({ path, content }) => [path, content.toString()]));
  const head = new Map<string, string>();
  // A journal that became a link holds nothing.
  for (const path of files.filter(isOne)) head.set(path, await readText(root, path).catch(() => ''));
  const losses = [...before]
    .filter(([path, text]) => isAsked(path) && head.get(path) !== text)
    .map(([path, text]) => lostRecordsOf(path, [...linesIn(text)].filter(isRecordLine), head, before))
    .filter(({ lines }) => lines.length > 0);
  return losses.length === 0 ? [] : explain(losses, settings, commit, ref);
}
