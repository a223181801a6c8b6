import { isDeepStrictEqual } from 'node:util';
import type { Result } from '@modelcontextprotocol/sdk/types.js';
import { stringify } from 'yaml';
import { groupBy } from '../../basics/group-by.js';
import { isObject, valueAt } from '../../basics/json.js';
import { messageOf } from '../../basics/problem.js';
import { REDACTED, redactAll } from '../../secrets/redact.js';
import { type Backend, errorResult, toolsOwn } from './backend.js';
import { withoutWorkspace } from './workspace-name.js';

/** With the room that YAML adds, it stays under the limit on a file of mocks. */
const MAX_RECORDED_CHARS = 4 * 2 ** 20;
/** A schema's keys that hold values, and those that say what a value looks like. */
const LIMITS = ['enum', 'const', 'pattern'];
const SHAPES = ['pattern', 'format', 'minLength', 'maxLength', 'uniqueItems'];

interface Call {
  tool: string;
  args: unknown;
  result: Result;
}

interface Recorded {
  instructions?: string;
  /** By name, as the server last listed them. */
  tools: Map<string, Record<string, unknown>>;
  calls: Call[];
}

function answerOf(result: Result): object {
  const text = valueAt(result, 'content.0.text');
  const { isError, ...rest } = result;
  const isText = typeof text === 'string' && isDeepStrictEqual(rest, { content: [{ type: 'text', text }] });
  return isText ? { [isError ? 'error' : 'returns']: text } : { result: { content: [], ...result } };
}

/** A call's answers come in their recorded order, and the last one stays. Redacted arguments match more, so they go last. */
function answersOf(calls: Call[]): object[] {
  const runs: (Call & { times?: number })[] = [];
  for (const call of calls.toSorted((a, b) => Number(isRedacted(a.args)) - Number(isRedacted(b.args)))) {
    const last = runs.findLast(({ args }) => isDeepStrictEqual(args, call.args));
    if (last?.times && isDeepStrictEqual(last.result, call.result)) last.times++;
    else runs.push({ ...call, times: 1 });
  }
  return runs.map(({ args, result, times }, index) => {
    const isLast = !runs.slice(index + 1).some((later) => isDeepStrictEqual(later.args, args));
    return { args, exact: true, times: isLast ? undefined : times, ...answerOf(result) };
  });
}

/** Some servers write what they lack as null. */
function withoutNulls(keys: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== null));
}

/** `true` and `false` are schemas too, but some agents take only objects, and so do mocks. */
function schemaOf(written: unknown): unknown {
  if (!isObject(written)) return written;
  const schema = withoutNulls(written);
  if (!isObject(schema.properties)) return schema;
  const asObject = (each: unknown): unknown => (each === true ? {} : each === false ? { not: {} } : each);
  const properties = Object.entries(schema.properties).map(([name, each]) => [name, asObject(each)]);
  return { ...schema, properties: Object.fromEntries(properties) };
}

function isRedacted(value: unknown): boolean {
  return JSON.stringify(value ?? '').includes(REDACTED);
}

/** Agents check calls and answers against their schemas. So a limit goes if it was redacted, or if one of `values` was. */
function withoutLostLimits(schema: unknown, values: unknown[]): unknown {
  const hasRedactedValue = isRedacted(values);
  // An object under such a key is the schema of a property with that name.
  const isLost = ([key, value]: [string, unknown]): boolean =>
    !isObject(value) && ((LIMITS.includes(key) && isRedacted(value)) || (SHAPES.includes(key) && hasRedactedValue));
  const loosened = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(loosened);
    if (!isObject(part)) return part;
    const kept = Object.entries(part).filter((entry) => !isLost(entry));
    return Object.fromEntries(kept.map(([key, value]) => [key, loosened(value)]));
  };
  return loosened(schema);
}

/** Tools keep their names, as servers do, or the mock would not take their place. */
function mockOf({ instructions, tools, calls }: Recorded, cleaned: <T>(value: T) => T): object {
  // Calls that differ only in what is redacted are one call in the replay.
  const asReplayed = calls.map(({ tool, ...call }) => ({ tool, ...cleaned(call) }));
  const byTool = groupBy(asReplayed, ({ tool }) => tool);
  const mocked = [...tools].map(([name, tool]) => {
    const { title, description, inputSchema, outputSchema, annotations, _meta } = cleaned(tool);
    const own = byTool.get(name) ?? [];
    const schemas = {
      input_schema: withoutLostLimits(
        schemaOf(inputSchema),
        own.map(({ args }) => args),
      ),
      output_schema: withoutLostLimits(
        schemaOf(outputSchema),
        own.map(({ result }) => result),
      ),
    };
    const listing = withoutNulls({ title, description, ...schemas, annotations, _meta });
    return [name, { ...listing, answers: answersOf(own) }];
  });
  return { instructions: cleaned(instructions), tools: Object.fromEntries(mocked) };
}

/** One trial's calls of real servers' tools, in the form of mocks. */
export class Recording {
  private readonly servers = new Map<string, Recorded>();
  private room = MAX_RECORDED_CHARS;

  constructor(
    private readonly workspace: string,
    private readonly redact: (text: string) => string,
  ) {}

  /** Gives a backend that is recorded. `tools` are those that it listed as it started. */
  watch(name: string, backend: Backend, tools: unknown): Backend {
    const recorded: Recorded = { instructions: backend.instructions, tools: new Map(), calls: [] };
    this.servers.set(name, recorded);
    const noteTools = (listed: unknown): void => {
      for (const tool of [listed].flat().filter(isObject)) recorded.tools.set(String(tool.name), tool);
    };
    noteTools(tools);
    const request: Backend['request'] = async (asked, options) => {
      const noteCall = (result: Result): void => {
        if (asked.method !== 'tools/call' || options?.signal?.aborted) return;
        const call = { tool: String(asked.params?.name), args: toolsOwn(asked.params?.arguments ?? {}), result };
        this.room -= JSON.stringify(call).length;
        if (this.room >= 0) recorded.calls.push(call);
      };
      try {
        const result = await backend.request(asked, options);
        if (asked.method === 'tools/list') noteTools(result.tools);
        noteCall(result);
        return result;
      } catch (error) {
        noteCall(errorResult(messageOf(error)));
        throw error;
      }
    };
    return { ...backend, request };
  }

  /** Undefined where no tool was called. Servers that were not called are in it too, so that a replay needs none. */
  text(): string | undefined {
    if (this.room === MAX_RECORDED_CHARS) return undefined;
    const cleaned = <T>(value: T): T => redactAll(withoutWorkspace(value, this.workspace), this.redact);
    const mcp = Object.fromEntries([...this.servers].map(([name, recorded]) => [name, mockOf(recorded, cleaned)]));
    const cut = this.room < 0 ? '# The later calls are left out, since the file would be too large.\n' : '';
    const yaml = stringify({ mcp }, { lineWidth: 0, aliasDuplicateObjects: false });
    return `# Recorded by skill-evals. Read it for private data before you commit it.\n${cut}${yaml}`;
  }
}
