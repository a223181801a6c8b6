import { SetupError } from '../problem.js';
import { nearest } from '../suggest.js';
import type { Agent } from './agent.js';
import { claudeCode } from './claude-code/agent.js';
import type { AgentChoice } from './install.js';

const AGENTS = new Map<string, (choice: AgentChoice) => Agent>([['claude-code', claudeCode]]);

export const DEFAULT_AGENT = 'claude-code';

export function agentNamed(name: string, choice: AgentChoice): Agent {
  const create = AGENTS.get(name);
  if (create) return create(choice);
  const names = [...AGENTS.keys()];
  const meant = nearest(name, names) ?? names.find((each) => each.startsWith(name) || name.startsWith(each));
  const remedy = meant ? `Did you mean \`${meant}\`?` : `Choose from ${names.join(', ')}.`;
  throw SetupError.of('unknown-agent', `\`${name}\` is not an agent.`, remedy);
}
