import { groupsOf } from '../../basics/group-by.js';
import type { TextMatch } from '../check.js';

/** The first answer that matches a call, and is not used up, is given. */
export interface Answer {
  /** How many calls it answers in one trial. Without it, all. */
  times?: number;
}

export interface CommandAnswer extends Answer {
  /** One test of the arguments joined by spaces, or one for each argument. Without it, any call matches. */
  args?: TextMatch | TextMatch[];
  /** Bytes, one character to a byte. */
  stdout: string;
  stderr: string;
  exit: number;
}

export interface ToolAnswer extends Answer {
  /** As a `tool` check's. With `exact`, the call has these and no others. */
  args?: Record<string, unknown>;
  exact?: boolean;
  /** Tests of arguments, by their dotted paths. */
  patterns?: Record<string, TextMatch>;
  /** Whether `{{input.PATH}}` in the result stands for that argument. */
  isTemplate?: true;
  /** As MCP's `tools/call` gives it. */
  result: Record<string, unknown>;
}

export interface MockTool {
  /** As MCP's `tools/list` gives it, less the name. */
  listing: Record<string, unknown>;
  answers: ToolAnswer[];
}

export interface MockServer {
  instructions?: string;
  tools: Record<string, MockTool>;
}

/** What stands in for programs and MCP servers, by their names. It holds the content of every file that it names. */
export interface Mocks {
  commands: Record<string, CommandAnswer[]>;
  mcp: Record<string, MockServer>;
}

/** Every name of any of the records, with its values in their order. */
function byName<T, U>(records: Record<string, T>[], join: (values: T[]) => U): Record<string, U> {
  const entries = records.flatMap((record) => Object.entries(record));
  const groups = groupsOf(entries, ([name]) => name);
  return Object.fromEntries(groups.map((same) => [same[0][0], join(same.map(([, value]) => value))]));
}

function combineTools(tools: MockTool[]): MockTool {
  const listing = Object.assign({}, ...tools.map((tool) => tool.listing).reverse());
  return { listing, answers: tools.flatMap((tool) => tool.answers) };
}

function combineServers(servers: MockServer[]): MockServer {
  const instructions = servers.find((server) => server.instructions !== undefined)?.instructions;
  const tools = servers.map((server) => server.tools);
  return { instructions, tools: byName(tools, combineTools) };
}

/** The earlier ones' answers come first, and their descriptions win. */
export function combine(all: Mocks[]): Mocks | undefined {
  if (all.length < 2) return all[0];
  const [commands, mcp] = [all.map((each) => each.commands), all.map((each) => each.mcp)];
  return { commands: byName(commands, (lists) => lists.flat()), mcp: byName(mcp, combineServers) };
}

/** The servers as an agent sees them until it calls a tool. */
export function withoutAnswers(mcp: Mocks['mcp']): Mocks['mcp'] {
  const listed = ({ tools }: MockServer): MockServer['tools'] =>
    byName([tools], ([tool]) => ({ listing: tool?.listing ?? {}, answers: [] }));
  return Object.fromEntries(
    Object.entries(mcp).map(([name, server]) => [name, { instructions: server.instructions, tools: listed(server) }]),
  );
}
