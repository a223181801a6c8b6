import { plainText } from '../basics/plain-text.js';
import { formatProblem, type Problem } from '../basics/problem.js';

export function print(lines: string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${plainText(line)}\n`).join(''));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function problemLine(problem: Problem): string {
  const text = `${problem.level}: ${formatProblem(problem)}`;
  // A warning's code is what `silence` takes. It stays out of lines that are meant to be pasted.
  return problem.level === 'warning' ? `${text}${text.includes('\n') ? '\n' : ' '}[${problem.code}]` : text;
}
