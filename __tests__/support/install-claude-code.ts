import { CLAUDE_CODE } from '../../src/agents/claude-code/package.js';
import { installAgent } from '../../src/agents/install.js';
import { AGENTS } from './paths.js';

export default async function setup() {
  await installAgent(CLAUDE_CODE, { ...process.env, SKILL_EVALS_AGENTS: AGENTS }, console.log);
}
