/**
 * Tools go by these names whichever agent called them, and carry these arguments beside the agent's own:
 * `shell {command}`, `read {path}`, `write {path, content}`, `edit {path}`, `search {pattern, path}`,
 * `fetch {url}`, `web-search {query}`, `agent {prompt}`, `skill {name}`, `ask {question}`.
 * An MCP server's tool is `mcp__SERVER__TOOL`, with its own arguments. Any other keeps the agent's name.
 */
export interface ToolCall {
  name: string;
  /** The agent's own name for it, such as `Bash`. */
  nativeName: string;
  input: Record<string, unknown>;
  /** A subagent made it, not the agent that the user talks to. */
  bySubagent?: boolean;
}

export const COMMON_TOOLS = 'shell read write edit search fetch web-search agent skill ask'.split(' ');

export type Step =
  | { kind: 'user'; text: string }
  | { kind: 'assistant'; text: string }
  /** A skill fires as a call of `skill`, however the agent spells that. Its body is never in `output`. */
  | (ToolCall & { kind: 'tool'; output?: string; failed?: boolean });

/** What an agent said and did, the same for every agent. */
export interface Transcript {
  steps: Step[];
  /** The last thing that it said. */
  answer: string;
}

export function callsOf(steps: Step[]): Extract<Step, { kind: 'tool' }>[] {
  return steps.filter((step) => step.kind === 'tool');
}
