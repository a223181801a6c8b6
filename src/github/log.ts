import { error, info, notice, warning } from '@actions/core';
import { groupBy } from '../basics/group-by.js';
import { clip, plainText } from '../basics/plain-text.js';
import type { Annotation } from '../report/annotations.js';

/** GitHub shows no more of one level for a step. */
const MOST_ANNOTATIONS = 10;
const WRITERS = { info, notice, warning, error };

/** The only way for text to reach the log, since the runner would obey a command in it. */
export function log(level: 'info' | Annotation['level'], text: string): void {
  WRITERS[level](level === 'info' ? plainText(text) : clip(plainText(text), 4000));
}

/** `prefix` is the path from the top of the repository to the root. */
export function annotate(annotations: Annotation[], prefix: string): void {
  for (const [level, same] of groupBy(annotations, (each) => each.level)) {
    for (const { file, line, title, message } of same.slice(0, MOST_ANNOTATIONS)) {
      const place = file ? { file: plainText(prefix + file), startLine: line } : {};
      WRITERS[level](clip(plainText(message), 4000), { title: plainText(title), ...place });
    }
  }
}
