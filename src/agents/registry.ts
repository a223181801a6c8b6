import { SetupError } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import type { Agent } from './agent.js';
import { claudeCode } from './claude-code/agent.js';
import { CLAUDE_CODE } from './claude-code/package.js';
import { codex } from './codex/agent.js';
import { CODEX } from './codex/package.js';
import { copilot } from './copilot/agent.js';
import { COPILOT } from './copilot/package.js';
import { gemini } from './gemini/agent.js';
import { GEMINI } from './gemini/package.js';
import type { AgentChoice, AgentPackage } from './install.js';
import { opencode } from './opencode/agent.js';
import { OPENCODE } from './opencode/package.js';

export const AGENTS = new Map<string, { package: AgentPackage; create(choice: AgentChoice): Agent }>([
  ['claude-code', { package: CLAUDE_CODE, create: claudeCode }],
  ['codex', { package: CODEX, create: codex }],
  ['gemini', { package: GEMINI, create: gemini }],
  ['copilot', { package: COPILOT, create: copilot }],
  ['opencode', { package: OPENCODE, create: opencode }],
]);

export const DEFAULT_AGENT = 'claude-code';

export function agentNamed(name: string, choice: AgentChoice): Agent {
  const known = AGENTS.get(name);
  if (known)
    return { ...known.create(choice), package: { ...known.package, version: choice.version ?? known.package.version } };
  const names = [...AGENTS.keys()];
  const meant = nearest(name, names) ?? names.find((each) => each.startsWith(name) || name.startsWith(each));
  const remedy = meant ? `Did you mean \`${meant}\`?` : `Choose from ${names.join(', ')}.`;
  throw SetupError.of('unknown-agent', `\`${name}\` is not an agent.`, remedy);
}
