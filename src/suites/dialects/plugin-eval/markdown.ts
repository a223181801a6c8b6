import { parseDocument } from '../../../files/read-document.js';
import { readText } from '../../../files/read-text.js';
import { frontmatterText } from '../../../skills/frontmatter.js';
import { Source } from '../../source.js';

/** A Markdown file's frontmatter, which is empty where it has none, and its body. Throws `SetupError`. */
export function readMarkdown({ context, document: suite }: Source, path: string): { keys: Source; body: string } {
  const text = readText(context.root, path, suite.path);
  const head = frontmatterText(text);
  const document = parseDocument(`${path}.yaml`, head);
  const body = (head ? text.slice(head.length).replace(/^.*/, '') : text).trim();
  return { keys: new Source({ ...document, path, value: document.value ?? {} }, context), body };
}
