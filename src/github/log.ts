import { error, info, notice, warning } from '@actions/core';
import { groupsOf } from '../basics/group-by.js';
import { clip, plainText } from '../basics/plain-text.js';
import type { Annotation } from '../report/annotations.js';

/** GitHub shows no more of one level for a step. */
const MOST_ANNOTATIONS = 10;
const WRITERS = { info, notice, warning, error };

/** The only way for text to reach the log, since the runner would obey a command in it. */
export function log(level: 'info' | Annotation['level'], text: string): void {
  WRITERS[level](level === 'info' ? plainText(text) : clip(plainText(text), 4000));
}

/** Those that GitHub has room for. */
export function shownOf(annotations: Annotation[]): Annotation[] {
  return groupsOf(annotations, ({ level }) => level).flatMap((same) => same.slice(0, MOST_ANNOTATIONS));
}

/** `prefix` is the path from the top of the repository to the root. */
export function annotate(annotations: Annotation[], prefix: string): void {
  for (const { file, line, level, title, message } of annotations) {
    const place = file ? { file: plainText(prefix + file), startLine: line } : {};
    WRITERS[level](clip(plainText(message), 4000), { title: plainText(title), ...place });
  }
}
