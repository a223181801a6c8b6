import { SetupError } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import { claudeCode } from './claude-code/agent.js';
import { codex } from './codex/agent.js';
import { copilot } from './copilot/agent.js';
import { gemini } from './gemini/agent.js';
import type { AgentChoice, CliAgent } from './install.js';
import { opencode } from './opencode/agent.js';

export const AGENTS = new Map<string, (choice: AgentChoice) => CliAgent>(
  Object.entries({ 'claude-code': claudeCode, codex, gemini, copilot, opencode }),
);

export const DEFAULT_AGENT = 'claude-code';

export function agentNamed(name: string, choice: AgentChoice): CliAgent {
  const create = AGENTS.get(name);
  if (create) return create(choice);
  const names = [...AGENTS.keys()];
  const meant = nearest(name, names) ?? names.find((each) => each.startsWith(name) || name.startsWith(each));
  const remedy = meant ? `Did you mean \`${meant}\`?` : `Choose from ${names.join(', ')}.`;
  throw SetupError.of('unknown-agent', `\`${name}\` is not an agent.`, remedy);
}
