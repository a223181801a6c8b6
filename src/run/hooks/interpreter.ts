import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { promisify } from 'node:util';
import { TrialError } from '../../record/trial.js';
import type { Command, Sandbox } from '../../sandbox/sandbox.js';
import nodeHost from './host.mjs?raw';
import pythonHost from './host.py?raw';

const PYTHON_FLAGS = ['-B', '-u', '-X', 'utf8'];
const WHERE_IS_PYTHON = 'import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))';

/** What runs a hooks file: a program, the script that it is given, and what a sandbox must let it read. */
export interface Interpreter extends Command {
  host: { name: string; text: string };
  readable: string[];
}

/** `python3` is often a version manager's shim, which needs a home folder that the sandbox hides. */
async function locatePython(env: NodeJS.ProcessEnv): Promise<string[]> {
  for (const name of ['python3', 'python']) {
    try {
      const options = { env, cwd: tmpdir(), timeout: 30_000 };
      return JSON.parse((await promisify(execFile)(name, ['-I', '-c', WHERE_IS_PYTHON], options)).stdout);
    } catch {
      // The next name may work.
    }
  }
  throw new TrialError('hook', 'hooks.py needs Python 3, and there is no python3 on PATH. Install it.');
}

export async function interpreterFor(
  file: string,
  kind: Sandbox['kind'],
  env: NodeJS.ProcessEnv,
): Promise<Interpreter> {
  // A container has programs of its own, and the host's may not run there.
  const contained = kind === 'docker';
  if (file.endsWith('.py')) {
    const [python = 'python3', ...readable] = contained ? [] : await locatePython(env);
    return { file: python, args: PYTHON_FLAGS, host: { name: 'host.py', text: pythonHost }, readable };
  }
  const readable = contained ? [] : [process.execPath];
  return { file: readable[0] ?? 'node', args: [], host: { name: 'host.mjs', text: nodeHost }, readable };
}
