import { posix } from 'node:path';
import { counted } from '../basics/phrases.js';
import { type Problem, SetupError } from '../basics/problem.js';
import { underGlobs } from '../files/globs.js';
import type { Settings } from '../options/schema.js';
import type { Note } from '../record/run-record.js';
import type { Change } from './change.js';
import { isDecisive } from './defining-files.js';
import { reachOf } from './reach.js';

const SHOWN = 3;

function some(paths: string[]): string {
  const more = paths.length > SHOWN ? ` and ${counted(paths.length - SHOWN, 'other file')}` : '';
  return paths.slice(0, SHOWN).join(', ') + more;
}

function absentSubmodule(file: string, why: string): Problem {
  return {
    level: 'error',
    code: 'submodule-absent',
    file,
    message: `This submodule is not checked out, and ${why}.`,
    remedy:
      'Check it out, with `submodules: recursive` or `git submodule update --init --recursive`. If no skill needs it, list it under `exclude` in skill-evals.yaml.',
  };
}

function sparseCheckout(paths: string[]): Problem {
  return {
    level: 'error',
    code: 'sparse-checkout',
    message: `The change concerns skills, and this sparse checkout leaves out files that they or their evals may use: ${some(paths)}.`,
    remedy:
      'Add their folders to `sparse-checkout`, or run `git sparse-checkout disable`. To leave a skill out on purpose, list it under `exclude` in skill-evals.yaml.',
  };
}

/** Where the change concerns skills, every part of the checkout that they may use has to be there. */
async function requireReached(change: Change, settings: Settings, hidden: string[], absent: string[]): Promise<Note[]> {
  const whole = await change.loadWhole(settings);
  const reach = reachOf(whole, settings);
  const isExcluded = underGlobs(settings.exclude);
  // A file that could not be fetched may be a suite.
  const matters = (path: string): boolean => reach(path) || !!whole.missing?.has(path);
  const concerns = (path: string): boolean => matters(path) || (isDecisive(path) && !isExcluded(path));
  if (!change.files.some((path) => concerns(path) && posix.basename(path) !== 'runs.jsonl')) return [];
  const skillHomes = new Set(whole.skills.map(({ path }) => posix.dirname(path)).filter((folder) => folder !== '.'));
  const isNeeded = (path: string): boolean => reach(path) || skillHomes.has(posix.dirname(path));
  const changed = new Set(change.files);
  const lacking = hidden.filter((path) => matters(path) || (changed.has(path) && concerns(path)));
  const problems = [
    ...(lacking.length > 0 ? [sparseCheckout(lacking)] : []),
    ...absent.filter(isNeeded).map((path) => absentSubmodule(path, 'it may hold a skill or files that one uses')),
  ];
  if (problems.length > 0) throw new SetupError(problems);
  return absent.map((path) => ({
    code: 'submodule-unseen',
    message: `The submodule ${path} is not checked out, so no skill in it was installed. Check it out, or list it under \`exclude\`.`,
  }));
}

/** Throws `SetupError` where the checkout lacks something that the change's verdict may depend on. */
export async function checkCheckout(change: Change, settings: Settings): Promise<Note[]> {
  const isExcluded = underGlobs(settings.exclude);
  const kept = (paths: string[]): string[] => paths.filter((path) => !isExcluded(path));
  const [hidden, absent, stale] = [
    kept(change.checkout.hidden),
    kept(change.checkout.absent),
    kept(change.checkout.stale),
  ];
  const moved = absent.filter((path) => change.files.includes(path));
  if (moved.length > 0) throw new SetupError(moved.map((path) => absentSubmodule(path, 'the change moves or adds it')));
  const isPartial = change.files.length > 0 && hidden.length + absent.length > 0;
  const notes = isPartial ? await requireReached(change, settings, hidden, absent) : [];
  if (stale.length === 0) return notes;
  const message = `A fresh checkout would write ${some(stale)} differently under the new .gitattributes. Trials use the files as they are on disk. Delete them, and bring them back with \`git restore\`.`;
  return [...notes, { code: 'checkout-stale', message }];
}
