import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SetupError } from '../basics/problem.js';
import { removeFolder } from '../files/remove-folder.js';
import type { ModelAccess } from '../gateway/gateway.js';
import type { SessionSetting } from './agent.js';

/** Writes an agent's settings, by their path in its home folder. An object is written as JSON. */
export async function writeHome(home: string, files: Record<string, string | object | undefined>): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    if (content === undefined) continue;
    await mkdir(dirname(join(home, path)), { recursive: true });
    await writeFile(join(home, path), typeof content === 'string' ? content : JSON.stringify(content), { mode: 0o600 });
  }
}

export async function emptyHome(home: string): Promise<void> {
  await Promise.all((await readdir(home)).map((name) => removeFolder(join(home, name))));
}

export function gatewayOf(agent: string, { access }: SessionSetting): Extract<ModelAccess, { via: 'gateway' }> {
  if (access?.via === 'gateway') return access;
  throw SetupError.of(
    'agent-access',
    `${agent} reaches its model only with an API key. A stored sign-in or a cloud provider works for Claude Code alone.`,
    "Set the vendor's API key. `skill-evals doctor` names the variables.",
  );
}

/** An agent's own limit on a request to a self-hosted server: long enough for the gateway to give up first. */
export const SLOW_REQUEST_MS = 3_600_000;
