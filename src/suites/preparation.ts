import * as z from 'zod';
import { isObject } from '../basics/json.js';
import { listOf, text } from '../files/values.js';
import type { Case } from './case.js';
import type { Source } from './source.js';

const programName = z.string().regex(/^\w[\w.+-]*$/, 'expected the name of a program, with no path or version');
const variableName = z.string().regex(/^[A-Za-z_]\w*$/, 'expected the name of an environment variable');

/** A capitalised word, and then either a full stop or three more plain words. */
const SENTENCE = /^[A-Z][a-z]*,? (?:.*[\w)'"`]\.$|(?:[\w'-]+,? ){2}\w)/s;

export const setupSchema = listOf(text).describe(
  "Shell commands that run in the workspace before the agent. The file's run first.",
);

export const requiresSchema = z
  .object({
    programs: listOf(programName).describe("Programs that must be on the trial's `PATH`."),
    variables: listOf(variableName).describe('Variables that the trial must have.'),
  })
  .partial()
  .describe('What the case cannot run without. A case that lacks any of it is held out.');

export const siblingsSchema = listOf(text).describe("Other skills that the suite's own needs, by name.");

/** Other tools keep notes of other shapes under these keys, and their files must still load. */
function unread(source: Source, remedy: string): undefined {
  if (source.value === undefined || source.value === null) return undefined;
  return void source.warn('unknown-value', `This "${String(source.pointer.at(-1))}" has no effect.`, remedy);
}

function readSetup(source: Source): string[] {
  const { data: commands } = setupSchema.safeParse(source.value);
  if (commands && !commands.some((command) => SENTENCE.test(command.trim()))) return commands;
  return unread(source, 'Give a shell command, or a list of them.') ?? [];
}

function readRequires(source: Source): z.output<typeof requiresSchema> | undefined {
  if (isObject(source.value)) return source.read(requiresSchema);
  return unread(source, 'List names under "programs" or "variables".');
}

export type Preparation = Pick<Case, 'setup' | 'requires' | 'siblings'>;

/** Reads the `setup`, `requires` and `siblings` of a file or a case, and adds them to those `before`. */
export function readPreparation(source: Source, before: Preparation = {}): Preparation {
  const setup = [...(before.setup ?? []), ...readSetup(source.at('setup'))];
  const own = readRequires(source.at('requires'));
  const all = (kind: 'programs' | 'variables'): string[] => [
    ...new Set([...(before.requires?.[kind] ?? []), ...(own?.[kind] ?? [])]),
  ];
  const requires = { programs: all('programs'), variables: all('variables') };
  const named = siblingsSchema.safeParse(source.at('siblings').value).data;
  const listed = named ?? unread(source.at('siblings'), 'List the names of skills.') ?? [];
  const siblings = [...new Set([...(before.siblings ?? []), ...listed])];
  return {
    ...(siblings.length > 0 && { siblings }),
    ...(setup.length > 0 && { setup }),
    ...(requires.programs.length + requires.variables.length > 0 && { requires }),
  };
}
