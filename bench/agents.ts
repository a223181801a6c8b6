// What a warm process saves for each agent: the same routing cases with and without `--cold`, against an instant model.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { say, startModel } from '../__tests__/servers/model.js';
import { AGENTS, CLI } from '../__tests__/support/paths.js';
import { CLAUDE_CODE } from '../src/agents/claude-code/package.js';
import { CODEX } from '../src/agents/codex/package.js';
import { COPILOT } from '../src/agents/copilot/package.js';
import { GEMINI } from '../src/agents/gemini/package.js';
import { installAgent } from '../src/agents/install.js';
import { OPENCODE, RIPGREP } from '../src/agents/opencode/package.js';

const CASES = Number(process.argv[2] ?? 20);
const TARGET = 1.5;
const PACKAGES = { 'claude-code': CLAUDE_CODE, codex: CODEX, gemini: GEMINI, copilot: COPILOT, opencode: OPENCODE };

for (const each of [...Object.values(PACKAGES), RIPGREP]) {
  await installAgent(each, { ...process.env, SKILL_EVALS_AGENTS: AGENTS }, console.error);
}

const scratch = mkdtempSync(join(tmpdir(), 'bench-'));
const [root, home] = [join(scratch, 'project'), join(scratch, 'home')];
const skill = join(root, 'skills/tides');
const evals = Array.from({ length: CASES }, (_, id) => ({ id, prompt: `Question ${id}?`, should_trigger: false }));
for (const folder of [join(skill, 'evals'), home]) mkdirSync(folder, { recursive: true });
writeFileSync(join(skill, 'SKILL.md'), '---\nname: tides\ndescription: Predicts tides.\n---\n\nUse the table.\n');
writeFileSync(join(skill, 'evals/evals.json'), JSON.stringify({ skill_name: 'tides', evals }));

const model = await startModel(() => say('An answer.'));
const env = Object.assign(
  { PATH: process.env.PATH, HOME: home, SKILL_EVALS_AGENTS: AGENTS },
  ...Object.values(model.envOf),
);

/** Throws unless every case passes. */
async function seconds(agent: string, ...flags: string[]): Promise<number> {
  const args = ['run', '--agent', agent, '--mode', 'routing', '--jobs', '1', '--yes', '--no-cache', '--no-journal'];
  const started = performance.now();
  await promisify(execFile)(process.execPath, [CLI, ...args, ...flags], { cwd: root, env });
  return (performance.now() - started) / 1000;
}

try {
  console.log(`| Agent | ${CASES} cases, cold | Warm | Times faster | Target |\n| --- | --- | --- | --- | --- |`);
  for (const agent of Object.keys(PACKAGES)) {
    // The first run may unpack the agent, and reads it into the disk cache.
    await seconds(agent, '--only', '0');
    const [cold, warm] = [await seconds(agent, '--cold'), await seconds(agent)];
    console.log(`| ${agent} | ${cold.toFixed(1)} s | ${warm.toFixed(1)} s | ${(cold / warm).toFixed(1)} | ${TARGET} |`);
    if (cold / warm < TARGET) process.exitCode = 1;
  }
} finally {
  await model.close();
  rmSync(scratch, { recursive: true, force: true });
}
