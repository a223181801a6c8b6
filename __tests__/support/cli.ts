import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Script, startModel } from '../servers/model.js';
import { cleanUp } from './clean-up.js';
import { folder } from './folders.js';
import { AGENTS, CLI } from './paths.js';

/** An allow-listed environment with a fresh home folder, and so an empty result cache. */
export function cleanEnv(extra: Record<string, string> = {}): Record<string, string> {
  const system = process.platform === 'win32' ? { SystemRoot: process.env.SystemRoot ?? '' } : {};
  const home = folder();
  return {
    PATH: process.env.PATH ?? '',
    HOME: home,
    USERPROFILE: home,
    SKILL_EVALS_AGENTS: AGENTS,
    ...system,
    ...extra,
  };
}

/** Starts a bundle with Node. `done` resolves when it has exited. */
export function startNode(script: string, args: string[], cwd: string, env: Record<string, string>) {
  const child = spawn(process.execPath, [script, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  cleanUp(() => void child.kill());
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const done = new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (status) => resolve({ status, ...output })),
  );
  return { child, done };
}

/** Runs the built CLI. */
export function cli(root: string, args: string[], env: Record<string, string> = {}) {
  return startNode(CLI, args, root, cleanEnv(env)).done;
}

/** Runs `skill-evals run --yes` and reads the record, if it left one. */
export async function run(root: string, args: string[], env: Record<string, string> = {}) {
  const output = folder();
  const result = await cli(root, ['run', '--yes', '--output', output, ...args], env);
  const file = join(output, 'run.json');
  return { ...result, output, record: existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined };
}

/** A scripted model that is closed when the test ends. */
export async function scriptedModel(script: Script) {
  const model = await startModel(script);
  cleanUp(async () => void (await model.close()));
  return model;
}
