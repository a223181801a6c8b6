import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../../basics/json.js';
import { literalPattern } from '../../../basics/literal-pattern.js';
import { listOf, text } from '../../../files/values.js';
import type { TextMatch } from '../../check.js';
import type { CommandAnswer, Mocks, MockTool, ToolAnswer } from '../../mocks/mocks.js';
import { checkProgramName } from '../../mocks/read-commands.js';
import type { Source } from '../../source.js';
import { folderOf, textAt } from '../peers/files.js';
import { patternOf } from '../peers/graders.js';
import { count, later, readKeys, word } from '../peers/reading.js';

const anyObject = z.record(z.string(), z.unknown());
const serverSchema = z.object({ name: text, tools: anyObject });
const toolSchema = z.object({
  description: z.string().optional(),
  input_schema: anyObject.optional(),
  responses: later,
});
const responseSchema = z.object({
  match: anyObject.optional(),
  match_regex: z.record(z.string(), word).optional(),
  return: later,
  error: text.optional(),
});
const commandSchema = z.object({ name: text, responses: later });
const commandResponseSchema = z.object({
  args: listOf(word).optional(),
  args_regex: listOf(word).optional(),
  stdout: later,
  fixture: text.optional(),
  stderr: word.optional(),
  exit_code: count.optional(),
});

const asText = (value: unknown = ''): string => (typeof value === 'string' ? value : JSON.stringify(value));

function readResponse(item: Source): ToolAnswer[] {
  const entry = readKeys(item, responseSchema, [], true);
  if (!entry) return [];
  const { match: args, match_regex: written = {}, error } = entry;
  const patterns = Object.entries(written).map(([name, pattern]) => [name, patternOf(item, pattern)]);
  const result = { content: [{ type: 'text', text: error ?? asText(entry.return) }], ...(error && { isError: true }) };
  return [{ ...(args && { args, exact: true }), patterns: Object.fromEntries(patterns), result }];
}

function readTool(source: Source): MockTool {
  const { description, input_schema: inputSchema } = readKeys(source, toolSchema, [], true) ?? {};
  const listing = {
    ...(description && { description }),
    ...(inputSchema && { inputSchema: { type: 'object', ...inputSchema } }),
  };
  return { listing, answers: source.at('responses').items().flatMap(readResponse) };
}

function readCommandResponse(item: Source, sources: string[]): CommandAnswer[] {
  const entry = readKeys(item, commandResponseSchema, [], true);
  if (!entry) return [];
  const whole = (pattern: string): TextMatch =>
    patternOf(item, pattern.replace(/^(\(\?[ims]+\))?([\s\S]*)$/, '$1^(?:$2)$$'));
  const args = (entry.args?.map(literalPattern) ?? entry.args_regex)?.map(whole);
  const folders = [folderOf(item), posix.dirname(folderOf(item))];
  const bytes = (value: unknown): string => Buffer.from(asText(value)).toString('latin1');
  const stdout = entry.fixture ? textAt(item, entry.fixture, folders, sources) : entry.stdout;
  return [{ args, stdout: bytes(stdout), stderr: bytes(entry.stderr), exit: entry.exit_code ?? 0 }];
}

/** Reads `mcp_mocks` and `command_mocks`. Each replaces its namesake in `before`. */
export function readWazaMocks(owner: Source, sources: string[], before?: Mocks): Mocks | undefined {
  const servers = owner
    .at('mcp_mocks')
    .items()
    .flatMap((item) => {
      const entry = readKeys(item, serverSchema, [], true);
      const tools = Object.keys(isObject(entry?.tools) ? entry.tools : {}).map((name) => [
        name,
        readTool(item.at('tools', name)),
      ]);
      return entry ? [[entry.name, { tools: Object.fromEntries(tools) }]] : [];
    });
  const commands = owner
    .at('command_mocks')
    .items()
    .flatMap((item) => {
      const entry = readKeys(item, commandSchema, [], true);
      if (!entry) return [];
      checkProgramName(item.at('name'), entry.name);
      return [
        [
          entry.name,
          item
            .at('responses')
            .items()
            .flatMap((each) => readCommandResponse(each, sources)),
        ],
      ];
    });
  if (servers.length + commands.length === 0) return before;
  return {
    commands: { ...before?.commands, ...Object.fromEntries(commands) },
    mcp: { ...before?.mcp, ...Object.fromEntries(servers) },
  };
}
