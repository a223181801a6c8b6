// Measured on the pinned agents. Tests hold each figure to what the agent sends.

const CLAUDE_CODE_BYTES = 61_500;
const FIRST_REQUEST_BYTES = new Map([
  ['claude-code', CLAUDE_CODE_BYTES],
  ['codex', 44_500],
  ['gemini', 46_500],
  ['copilot', 42_000],
  ['opencode', 30_000],
]);

/** The characters that Claude Code's own skills take in its listing. They keep their descriptions at any budget. */
export const BUNDLED_LISTING_CHARS = 6_451;

/** The size of a first request without its prompt and skills. An agent that we do not know is taken as Claude Code. */
export function firstRequestBytes(agent: string): number {
  return FIRST_REQUEST_BYTES.get(agent) ?? CLAUDE_CODE_BYTES;
}
