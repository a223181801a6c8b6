import { isAbsolute, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { CallToolRequestSchema, ErrorCode, type Result } from '@modelcontextprotocol/sdk/types.js';
import { groupsOf } from '../../basics/group-by.js';
import { childOf, isObject, mapStrings, parseJson, valueAt } from '../../basics/json.js';
import { hasMatch } from '../../grade/call-patterns.js';
import { isCall, PATHS } from '../../grade/tool-calls.js';
import { endsWithPath } from '../../grade/workspace-file.js';
import { isRecordOf } from '../../secrets/redact.js';
import type { MockServer, MockTool, ToolAnswer } from '../../suites/mocks/mocks.js';
import type { Answers } from '../answers.js';
import { type Backend, errorResult, protocolError, toolsOwn } from './backend.js';
import { withWorkspace } from './workspace-name.js';

/** The wanted arguments, with the given text wherever it fits one that a recording has redacted. */
function unredacted<T>(wanted: T, given: unknown): T {
  if (typeof wanted === 'string') return typeof given === 'string' && isRecordOf(wanted, given) ? (given as T) : wanted;
  if (Array.isArray(wanted)) return wanted.map((each, index) => unredacted(each, childOf(given, index))) as T;
  if (!isObject(wanted)) return wanted;
  return Object.fromEntries(
    Object.entries(wanted).map(([key, each]) => [key, unredacted(each, childOf(given, key))]),
  ) as T;
}

/** The end of a path is enough for a check, but the answer for `README.md` is not that for `docs/README.md`. */
function isDeeper(given: unknown, wanted: unknown, workspace: string): boolean {
  if (typeof given !== 'string' || typeof wanted !== 'string' || given === wanted) return false;
  const path = given.startsWith(workspace + sep) ? given.slice(workspace.length + 1) : given;
  return (!isAbsolute(path) || isAbsolute(wanted)) && !endsWithPath(wanted, path);
}

function matches(
  { args = {}, exact, patterns = {} }: ToolAnswer,
  input: Record<string, unknown>,
  workspace: string,
): boolean {
  const wanted = unredacted(withWorkspace(args, workspace), input);
  if (
    exact
      ? !isDeepStrictEqual(toolsOwn(input), toolsOwn(wanted))
      : !isCall({ name: '', nativeName: '', input }, '', wanted)
  )
    return false;
  if ([...PATHS].some((key) => isDeeper(input[key], wanted[key], workspace))) return false;
  return Object.entries(patterns).every(([path, pattern]) => hasMatch(pattern, valueAt(input, path)));
}

/** Some vendors refuse a schema whose arguments have no type, or whose lists' items have none. */
function schemaOf(value: unknown): object {
  if (Array.isArray(value)) return { type: 'array', items: schemaOf(value[0] ?? '') };
  return value === null ? {} : { type: typeof value };
}

/** The names and types of the arguments that the answers ask for, so that a model can give them. Never their values. */
function inputSchemaOf({ answers }: MockTool): object {
  const named = answers.flatMap(({ args = {}, patterns = {} }): [string, object][] => [
    ...Object.entries(args).map(([name, value]): [string, object] => [name, schemaOf(value)]),
    ...Object.keys(patterns).map((path): [string, object] => [path.replace(/[.[].*/, ''), {}]),
  ]);
  const properties = groupsOf(named, ([name]) => name).map(([[name, schema], ...others]) => [
    name,
    others.every(([, other]) => isDeepStrictEqual(other, schema)) ? schema : {},
  ]);
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: true };
}

/** Clients refuse an answer whose structured content is not as they expect it. */
function structured(result: Result, tool: MockTool | undefined, client = ''): Result {
  const data = parseJson(String(valueAt(result, 'content.0.text')));
  if (data === undefined || result.structuredContent) return result;
  if (isObject(data) && tool?.listing.outputSchema && !result.isError) return { ...result, structuredContent: data };
  if (!client.startsWith('gemini-cli')) return result;
  // It takes a first text in JSON for structured content, which must be an object and fit the tool's schema.
  if (result.isError) return { ...result, content: [{ type: 'text', text: '' }, result.content].flat() };
  return isObject(data) ? result : { ...result, structuredContent: {} };
}

function filled({ result, isTemplate }: ToolAnswer, input: Record<string, unknown>): Result {
  const argument = (_: string, path: string): string => {
    const value = valueAt(input, path) ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  return isTemplate ? mapStrings(result, (text) => text.replace(/\{\{\s*input\.([^{}\s]+)\s*\}\}/g, argument)) : result;
}

export function mockBackend(server: string, mock: MockServer, answers: Answers, workspace: string): Backend {
  const tools = new Map(Object.entries(mock.tools));
  const listed = [...tools].map(([name, tool]) => ({ name, inputSchema: inputSchemaOf(tool), ...tool.listing }));
  return {
    info: { name: server, version: '1.0.0' },
    capabilities: { tools: {} },
    instructions: withWorkspace(mock.instructions, workspace),
    async request(request, _options, client) {
      if (request.method === 'tools/list') return { tools: withWorkspace(listed, workspace) };
      if (request.method !== 'tools/call') throw protocolError(ErrorCode.MethodNotFound, 'Method not found');
      const { name, arguments: input = {} } = CallToolRequestSchema.parse(request).params;
      const call = `mcp__${server}__${name} ${JSON.stringify(input)}`;
      const tool = tools.get(name);
      const picked = answers.pick(call, tool?.answers ?? [], (answer) => matches(answer, input, workspace));
      return typeof picked === 'string'
        ? errorResult(picked)
        : structured(filled(withWorkspace(picked, workspace), input), tool, client);
    },
  };
}
