import { isObject } from '../../basics/json.js';
import type { TextMatch } from '../check.js';
import type { Source } from '../source.js';
import type { MockFiles } from './mock-files.js';
import { answersIn, readNamed, readStrictly, spelled } from './mock-source.js';
import type { CommandAnswer, Mocks } from './mocks.js';
import { commandAnswerSchema } from './syntax.js';

/** A name that is safe in a shell's command and as a file's. */
export const PROGRAM_NAME = /^\w[\w.+-]*$/;
const RUN_AGENTS = ['sh', 'bash', 'zsh', 'env', 'node'];

/** `*` stands for any text, and `\*` for a star. */
function wildcards(written: string): TextMatch {
  const pattern = written.replace(/\\\*|\*+|[\\^$.+?()[\]{}|]/g, (part) =>
    part.startsWith('*') ? '.*' : `\\${part.at(-1)}`,
  );
  return { pattern: `^${pattern}$`, flags: 's' };
}

/** The bytes of a value as whole lines, which is how programs print. */
function printed(value: unknown = ''): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return Buffer.from(text === '' || text.endsWith('\n') ? text : `${text}\n`).toString('latin1');
}

function readAnswer(source: Source, files: MockFiles): CommandAnswer[] {
  const isBare = !isObject(source.value) && !Array.isArray(source.value) && source.value !== null;
  const entry = isBare ? { stdout: source.value } : readStrictly(source, commandAnswerSchema);
  if (!entry) return [];
  const { args, stdout, file, stderr, exit = 0, times } = entry;
  if (file !== undefined && stdout !== undefined) {
    source.error('invalid-value', 'This answer has both "stdout" and "file".', 'Remove one.');
  }
  return [
    {
      args: typeof args === 'string' ? wildcards(args) : args?.map(wildcards),
      stdout: file === undefined ? printed(stdout) : (files.bytes(spelled(source, 'file'))?.toString('latin1') ?? ''),
      stderr: printed(stderr),
      exit,
      times,
    },
  ];
}

export function checkProgramName(entry: Source, name: string): void {
  if (!PROGRAM_NAME.test(name)) {
    const remedy = 'Give the name alone, with no path, and put its arguments under "args".';
    entry.error('invalid-value', `"${name}" is not the name of a program.`, remedy);
  } else if (RUN_AGENTS.includes(name)) {
    const remedy = 'Mock the program that the script calls.';
    entry.error('invalid-value', `${name} cannot be mocked, since the agents themselves run on it.`, remedy);
  }
}

export function readCommands(source: Source, files: MockFiles): Mocks['commands'] {
  return readNamed(source, 'program', (entry, name) => {
    checkProgramName(entry, name);
    return answersIn(entry).flatMap((item) => readAnswer(item, files));
  });
}
