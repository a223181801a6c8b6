import { isObject } from '../../basics/json.js';
import { nearest } from '../../basics/suggest.js';
import type { Case } from '../case.js';
import type { Source } from '../source.js';
import { MockFiles } from './mock-files.js';
import { readStrictly, spelled } from './mock-source.js';
import { combine, type Mocks } from './mocks.js';
import { readCommands } from './read-commands.js';
import { readMockServers } from './read-mcp.js';
import { keysOf, mocksSchema } from './syntax.js';

const DATA_FILE = /\.(?:jsonc?|ya?ml)\s*$/i;
const PROSE = /\S+ \S+ \S+ /;
const ANSWER_KEY = /^(?:args|std(?:out|err)|exit.*|returns?|responses?|answers|result|output|error|file|mcp__.*)$/;
const NOTE_KEY = /^(?:commands|mcp|tools|files|servers)$/;
const REMEDY =
  'Put programs under "commands" and MCP servers under "mcp", there or in a YAML or JSON file that it names.';

export function hasShapeOfMocks(value: unknown): boolean {
  return isObject(value) && keysOf(mocksSchema).some((key) => isObject(value[key]));
}

/** Whether a value of another shape is still meant to answer calls, and is no mere note. */
function isMeantToAnswer(value: unknown): boolean {
  if (typeof value === 'string') return /^\S*(?:\/|\.\w{2,5}$)\S*$/.test(value);
  if (Array.isArray(value)) return value.some(isMeantToAnswer);
  if (!isObject(value)) return false;
  const tells = (key: string): boolean => ANSWER_KEY.test(key) || nearest(key, ['commands', 'mcp']) !== undefined;
  return Object.entries(value).some(([key, inner]) => tells(key) || key.includes(' ') || isMeantToAnswer(inner));
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === 'object' && Object.values(value).every(isEmpty) && !hasShapeOfMocks(value));
}

export type ReadMocks = Pick<Case, 'mocks' | 'mockFiles' | 'fault'>;

/**
 * Reads `mocks`: the mocks themselves, the path of a file of them, or a list of either. Other tools have the key too,
 * so another shape is only a warning. If that still looks like answers, its case gets a fault and does not run.
 */
export function readMocks(source: Source): ReadMocks {
  const files = new MockFiles(source.document.path);
  let fault: string | undefined;
  const readOne = (item: Source): Mocks[] => {
    const isPath = typeof item.value === 'string' && DATA_FILE.test(item.value) && !PROSE.test(item.value);
    const own = isPath ? files.document(item) : item;
    // Under `commands`, such a name would refuse every call.
    const refuses =
      isObject(own?.value) &&
      Object.entries(own.value).some(([key, list]) => Array.isArray(list) && list.length === 0 && !NOTE_KEY.test(key));
    if (!own || (!isPath && isEmpty(own.value) && !isMeantToAnswer(own.value) && !refuses)) return [];
    // A file may hold the key as a suite does.
    const top = isPath && hasShapeOfMocks(own.at('mocks').value) ? own.at('mocks') : own;
    if (hasShapeOfMocks(top.value)) {
      readStrictly(top, mocksSchema);
      const commands = readCommands(spelled(top, 'commands'), files);
      return [{ commands, mcp: readMockServers(spelled(top, 'mcp'), files) }];
    }
    if (isPath || isMeantToAnswer(own.value)) {
      fault = `The mocks in ${own.document.path} cannot be read, and the case must not run without them.`;
      own.warn('unread-mocks', 'These mocks are in no known form, so their cases cannot run.', REMEDY);
    } else source.warn('unknown-value', 'This "mocks" has no effect, so nothing is mocked.', REMEDY);
    return [];
  };
  const mocks = combine(source.items().flatMap(readOne));
  return { mocks, mockFiles: [...files.paths], fault };
}
