// A rubric that is kept in a file or a section of its own is one check for the judge.
import { readTextIfAble } from '../files/read-text.js';
import { fixtureAt } from './seeds.js';
import type { Source } from './source.js';

/** A longer text is a manual, and would crowd the transcript out of the judge's request. */
export const MAX_RUBRIC = 12_000;
const OF_CHECKS = /rubric|criteri|assert|checks|checklist|expectations|grading|judge/i;
const FILE = /^[\w./-]+\.(?:md|txt|json|ya?ml)(?:#\S*)?$/;

export function rubricCheck(text: string): string {
  return `The work meets this rubric, in every part that applies to this one request:\n${text.trim()}`;
}

/** Whether a key of checks holds only the paths of files. */
export function namesRubrics({ pointer, value }: Source): boolean {
  const items = [value].flat();
  return (
    OF_CHECKS.test(String(pointer.at(-1))) &&
    items.length > 0 &&
    items.every((item) => typeof item === 'string' && FILE.test(item))
  );
}

/** Undefined if one of the files is missing, empty or too long. */
export function rubricsNamedBy(source: Source, folders: string[]): { path: string; check: string }[] | undefined {
  const rubrics = [source.value].flat().map((written) => {
    const path = fixtureAt(source, String(written), folders)?.from;
    const text = path && readTextIfAble(source.context.root, path)?.trim();
    return text && text.length <= MAX_RUBRIC ? { path, check: rubricCheck(text) } : undefined;
  });
  return rubrics.every((each) => each !== undefined) ? rubrics : undefined;
}
