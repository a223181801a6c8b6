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
