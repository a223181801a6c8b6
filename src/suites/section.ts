import { SetupError } from '../basics/problem.js';
import { readText } from '../files/read-text.js';
import { proseLines } from '../skills/prose.js';

/** From the heading up to the next of the same or a higher level. Throws `SetupError`. */
export function readSection(root: string, file: string, heading: string, text = readText(root, file)): string {
  const headings = proseLines(text).filter((line) => levelOf(line.text) > 0);
  const start = headings.find((line) => line.text.trimEnd() === heading.trim());
  if (!start) {
    const message = `${file} has no heading "${heading}".`;
    const remedy = 'Restore the heading, or change "step_heading" in step-config.json.';
    throw new SetupError([{ level: 'error', code: 'missing-section', message, remedy, file }]);
  }
  const end = headings.find((line) => line.index > start.index && levelOf(line.text) <= levelOf(start.text));
  return text.split('\n').slice(start.index, end?.index).join('\n').trimEnd();
}

function levelOf(line: string): number {
  return /^(#{1,6}) /.exec(line)?.[1]?.length ?? 0;
}
