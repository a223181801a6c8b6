import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openCommand } from '../agents/targets/command-agent.js';
import type { TargetSettings } from '../agents/targets/variables.js';
import { removeFolder } from '../files/remove-folder.js';
import { agentModel } from './agent-model.js';
import type { Model } from './model.js';

/** `--grader-cli`. It runs in an empty folder, so that an agent's CLI finds no instructions there. */
export function commandJudge(command: string, settings: TargetSettings, env: NodeJS.ProcessEnv): Model {
  const model = agentModel('command', async (system) => {
    const folder = await mkdtemp(join(tmpdir(), 'skill-evals-judge-'));
    const session = openCommand('--grader-cli', command, settings, env, { workspace: folder, home: folder, system });
    return { send: session.send, close: () => session.close().then(() => removeFolder(folder)) };
  });
  return { ...model, mayBeProgram: true };
}
