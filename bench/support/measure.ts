// What the benchmarks of whole runs share. The agent is the real Claude Code, and the model is scripted.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { AGENTS, CLI } from '../../__tests__/support/paths.js';
import { CLAUDE_CODE } from '../../src/agents/claude-code/package.js';
import { installAgent } from '../../src/agents/install.js';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const claude = (await installAgent(CLAUDE_CODE, { ...process.env, SKILL_EVALS_AGENTS: AGENTS }, console.error))
  .file;

export function folder(files: Record<string, string | object> = {}) {
  const root = mkdtempSync(join(scratch, 'x-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
  return root;
}

/** Runs a process with an allow-listed environment and a fresh home folder. */
export function timed(file: string, args: string[], cwd: string, env: Record<string, string>, input = '') {
  const started = performance.now();
  const child = spawn(file, args, { cwd, env: { PATH: process.env.PATH, HOME: folder(), ...env } });
  child.stdin.end(input);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output = (output + text).slice(-20_000);
    });
  }
  return new Promise<{ seconds: number; status: number | null; output: string }>((resolve) =>
    child.on('close', (status) => resolve({ seconds: (performance.now() - started) / 1000, status, output })),
  );
}

/** A bare `claude -p` for each prompt, in a folder of its own with these skills: no sandbox, gateway or report. */
export async function freshAgents(
  skills: Record<string, string | object>,
  prompts: string[],
  { args, atOnce, env }: { args: string[]; atOnce: number; env: Record<string, string> },
) {
  const staged = Object.fromEntries(Object.entries(skills).map(([path, text]) => [`.claude/${path}`, text]));
  const quiet = { ...env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1' };
  const started = performance.now();
  const runs = await pLimit(atOnce).map(prompts, (prompt) =>
    timed(claude, ['-p', ...args], folder(staged), quiet, prompt),
  );
  return { seconds: (performance.now() - started) / 1000, outputs: runs.map(({ output }) => output) };
}

const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** `skill-evals run` with its default sandbox and gateway. Throws unless it passes or has nothing to do. */
export async function ours(root: string, args: string[], env: Record<string, string>) {
  const command = ['--import', REPORT_MEMORY, CLI, 'run', '--yes', '--quiet', '--output', folder(), ...args];
  const { seconds, status, output } = await timed(process.execPath, command, root, {
    SKILL_EVALS_AGENTS: AGENTS,
    ...env,
  });
  if (status !== 0 || /no sandbox/i.test(output)) throw new Error(`The run did not pass in a sandbox:\n${output}`);
  return { seconds, megabytes: Number(/peak (\d+)/.exec(output)?.[1]) / 1024 };
}

/** Takes turns between the sides, so that a slow minute falls on all alike. Gives each side's median run. */
export async function sideBySide<T extends { seconds: number }>(sides: (() => Promise<T>)[], rounds = 3) {
  const runs = sides.map((): T[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) runs[index].push(await side());
  }
  return runs.map((each) => each.sort((a, b) => a.seconds - b.seconds)[Math.floor(rounds / 2)]);
}

let headed = false;
/** Prints a row of the table. A missed target sets the exit status. */
export function row(work: string, result: string, target = '', met?: boolean) {
  if (!headed) console.log('| Work | Result | Target | Met |\n| --- | --- | --- | --- |');
  headed = true;
  if (met === false) process.exitCode = 1;
  console.log(`| ${work} | ${result} | ${target} | ${met === undefined ? '' : met ? 'yes' : 'no'} |`);
}

export const inSeconds = ({ seconds }: { seconds: number }) => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
export const versus = (a: { seconds: number }, b: { seconds: number }) =>
  `${inSeconds(a)} against ${inSeconds(b)}: ${(b.seconds / a.seconds).toFixed(1)}× faster`;

/** `count` skills that share out the routing cases. A prompt names the skill that the scripted model fires. */
export function routingLibrary(count: number, cases: number) {
  const names = Array.from({ length: count }, (_, index) => `skill-${index}`);
  const prompts = Array.from(
    { length: cases },
    (_, index) => `Case ${index} is for ${index % 3 ? names[index % count] : 'nobody'}`,
  );
  const files = names.flatMap((name, at) => {
    const own = prompts.filter((_, index) => index % count === at);
    const evals = own.map((prompt, id) => ({ id, prompt, should_trigger: prompt.endsWith(name) }));
    const description = `Does the work of ${name}. ${`Use it for topic${at} and subject${at}. `.repeat(8)}`.trim();
    return [
      [
        `skills/${name}/SKILL.md`,
        `---\nname: ${name}\ndescription: ${description}\n---\n${'A line of guidance.\n'.repeat(200)}`,
      ],
      [`skills/${name}/evals/evals.json`, { evals }],
    ];
  });
  return { files: Object.fromEntries(files), prompts };
}

export function route({ prompt }: { prompt: string }) {
  const [skill] = /skill-\d+$/.exec(prompt) ?? [];
  return skill ? { calls: [{ name: 'Skill', input: { skill } }] } : { text: 'Done.' };
}
