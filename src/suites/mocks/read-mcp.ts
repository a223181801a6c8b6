import type * as z from 'zod';
import { childOf, isObject } from '../../basics/json.js';
import { textOf } from '../../files/read-text.js';
import { readPattern } from '../pattern.js';
import type { Source } from '../source.js';
import type { MockFiles } from './mock-files.js';
import { answersIn, readNamed, readStrictly, spelled } from './mock-source.js';
import type { MockServer, Mocks, MockTool, ToolAnswer } from './mocks.js';
import { keysOf, mockServerSchema, toolAnswerSchema, toolSchema } from './syntax.js';

type Entry = z.output<typeof toolAnswerSchema>;

function hasAny({ value }: Source, keys: string[]): boolean {
  return keys.some((key) => childOf(value, key) !== undefined);
}

function resultOf(source: Source, entry: Entry, files: MockFiles): ToolAnswer['result'] {
  const { file, error, result } = entry;
  const returns = isObject(source.value) ? spelled(source, 'returns').value : source.value;
  const message = typeof error === 'boolean' ? undefined : error;
  const given = Object.entries({ returns, file, error: message, result }).filter(([, value]) => value !== undefined);
  if (given.length > 1) {
    source.error('invalid-value', `This answer has both "${given[0]?.[0]}" and "${given[1]?.[0]}".`, 'Remove one.');
  } else if (given.length === 0 && error !== true) {
    source.error('missing-key', 'This answer does not say what the tool returns.', 'Add "returns", "file" or "error".');
  }
  const bytes = file === undefined ? undefined : files.bytes(spelled(source, 'file'));
  const value = bytes ? textOf(bytes) : given.length > 0 ? given[0]?.[1] : 'The call failed.';
  const content = [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }];
  return { ...(result ?? { content }), ...(error !== undefined && error !== false && { isError: true }) };
}

function readPatterns(source: Source, written: Record<string, string>): ToolAnswer['patterns'] {
  const read = Object.entries(written).flatMap(([path, pattern]) => {
    const match = readPattern(pattern);
    if (!('fault' in match)) return [[path, match]];
    source
      .at(path)
      .error('invalid-pattern', `${match.fault}.`, 'Put a backslash before a sign that is meant as it is.');
    return [];
  });
  return Object.fromEntries(read);
}

function readAnswer(source: Source, files: MockFiles): ToolAnswer[] {
  const isBare = !isObject(source.value) && !Array.isArray(source.value) && source.value !== null;
  const entry = isBare ? {} : readStrictly(source, toolAnswerSchema);
  if (!entry) return [];
  const { args, exact, matches, times } = entry;
  const patterns = matches && readPatterns(source.at('matches'), matches);
  return [{ args, exact, patterns, times, result: resultOf(source, entry, files) }];
}

/** A list of answers, one answer, or an object that describes the tool and lists them. */
function readTool(source: Source, files: MockFiles): MockTool {
  const answersAt = (list: Source): ToolAnswer[] => answersIn(list).flatMap((item) => readAnswer(item, files));
  const isAnswer = hasAny(source, keysOf(toolAnswerSchema)) && !hasAny(source, keysOf(toolSchema));
  if (!isObject(source.value) || isAnswer) return { listing: {}, answers: answersAt(source) };
  const entry = readStrictly(source, toolSchema) ?? {};
  const { title, description, input_schema: inputSchema, output_schema: outputSchema, annotations, _meta } = entry;
  const given = Object.entries({ title, description, inputSchema, outputSchema, annotations, _meta });
  const listing = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return { listing, answers: answersAt(spelled(source, 'answers')) };
}

/** Its tools by name, or those under `tools` and its `instructions` beside them. */
function readServer(source: Source, files: MockFiles): MockServer {
  const toolsAt = (named: Source): MockServer['tools'] => readNamed(named, 'tool', (tool) => readTool(tool, files));
  const tools = source.at('tools');
  const isToolItself = Array.isArray(spelled(tools, 'answers').value) || typeof tools.at('returns').value === 'string';
  const isWrapped = typeof source.at('instructions').value === 'string' || (isObject(tools.value) && !isToolItself);
  if (!isWrapped) return { tools: toolsAt(source) };
  return { instructions: readStrictly(source, mockServerSchema)?.instructions, tools: toolsAt(tools) };
}

export function readMockServers(source: Source, files: MockFiles): Mocks['mcp'] {
  return readNamed(source, 'server', (server, name) => {
    const [, own, tool] = /^mcp__(.+?)__(.+)/.exec(name) ?? [];
    if (tool) server.error('invalid-value', `"${name}" is a tool, and no server.`, `Put "${tool}" under "${own}".`);
    return readServer(server, files);
  });
}
