import * as z from 'zod';
import { isObject } from '../basics/json.js';
import { listOf, text } from '../files/values.js';
import type { Case, Requirements } from './case.js';
import { combine } from './mocks/mocks.js';
import { PROGRAM_NAME } from './mocks/read-commands.js';
import { readMocks } from './mocks/read-mocks.js';
import { readServers } from './servers.js';
import type { Source } from './source.js';

const programName = z.string().regex(PROGRAM_NAME, 'expected the name of a program, with no path or version');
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
    servers: listOf(text).describe('MCP servers that the trial must have, real or mocked.'),
  })
  .partial()
  .describe('What the case cannot run without. A case that lacks any of it is held out.');

export const siblingsSchema = listOf(text).describe(
  "Other skills, or its plugin's slash commands, that the suite's skill needs.",
);

/** Other tools keep notes of other shapes under these keys, and their files must still load. */
function unread(source: Source, remedy: string): undefined {
  if (source.value === undefined || source.value === null) return undefined;
  return void source.warn('unknown-value', `This "${String(source.pointer.at(-1))}" has no effect.`, remedy);
}

/** The shell commands of a `setup`. Undefined where it is prose, or of another shape. */
export function commandsIn(value: unknown): string[] | undefined {
  const { data: commands } = setupSchema.safeParse(value);
  return commands?.some((command) => SENTENCE.test(command.trim())) ? undefined : commands;
}

function readRequires(source: Source): z.output<typeof requiresSchema> | undefined {
  if (isObject(source.value)) return source.read(requiresSchema);
  return unread(source, 'List names under "programs", "variables" or "servers".');
}

type Tools = Pick<Case, 'mocks' | 'mockFiles' | 'servers' | 'serverFiles' | 'fault'>;

function readTools(source: Source, before: Tools): Tools {
  const own = readMocks(source.at(source.at('mocks').value === undefined ? 'mock' : 'mocks'));
  const mocks = combine([own.mocks, before.mocks].filter((each) => each !== undefined));
  const mockFiles = [...(own.mockFiles ?? []), ...(before.mockFiles ?? [])];
  const fault = own.fault ?? before.fault;
  const remedy = 'Give each server a "command" or a "url" under its name, as in .mcp.json.';
  const real = readServers(source.at('servers')) ?? unread(source.at('servers'), remedy);
  const serverFiles = [...(before.serverFiles ?? []), ...(real?.serverFiles ?? [])];
  return {
    ...(mocks && { mocks }),
    ...(mockFiles.length > 0 && { mockFiles }),
    ...(fault && { fault }),
    ...((real ?? before.servers) && { servers: { ...before.servers, ...real?.servers }, serverFiles }),
  };
}

export type Preparation = Pick<Case, 'setup' | 'requires' | 'siblings'> & Tools;

/** Reads what a file or a case has done, checked and started before the agent, and adds it to what came `before`. */
export function readPreparation(source: Source, before: Preparation = {}): Preparation {
  const setup = [...(before.setup ?? []), ...(commandsIn(source.at('setup').value) ?? [])];
  const own = readRequires(source.at('requires'));
  const all = (kind: keyof Requirements): string[] => [
    ...new Set([...(before.requires?.[kind] ?? []), ...(own?.[kind] ?? [])]),
  ];
  const servers = all('servers');
  const requires = { programs: all('programs'), variables: all('variables'), ...(servers.length > 0 && { servers }) };
  const named = siblingsSchema.safeParse(source.at('siblings').value).data;
  const listed = named ?? unread(source.at('siblings'), 'List the names of skills.') ?? [];
  const siblings = [...new Set([...(before.siblings ?? []), ...listed])];
  return {
    ...(siblings.length > 0 && { siblings }),
    ...(setup.length > 0 && { setup }),
    ...(Object.values(requires).flat().length > 0 && { requires }),
    ...readTools(source, before),
  };
}
