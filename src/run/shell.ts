import { join } from 'node:path';
import { withDeadline } from '../basics/deadline.js';
import { removeFolder } from '../files/remove-folder.js';
import type { CommandOptions, CommandResult } from '../grade/evidence.js';
import type { Files } from '../plan/inputs/fingerprints.js';
import { TrialError } from '../record/trial.js';
import { runToEnd } from '../sandbox/run-to-end.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { TrialTools } from '../tools/tools.js';
import type { Resources } from './resources.js';
import { stage } from './staging/workspace.js';

const COMMAND_SECONDS = 120;
const OUTPUT_CHARS = 4_000;
const STREAM_CHARS = 2 ** 20;

/** Runs commands in one folder. */
export interface Shell {
  isPowerShell: boolean;
  /** Throws `TrialError` if the command does not end in time. */
  run(command: string, options?: CommandOptions): Promise<CommandResult>;
}

/** A shell for a suite's own commands. */
export async function openShell(
  resources: Resources,
  cwd: string,
  tools?: TrialTools,
  scripts?: Files[],
): Promise<Shell> {
  return shellIn(await resources.suiteSandbox(), resources, cwd, tools, scripts);
}

/** Each command gets its own copy of `scripts`, so that neither the agent nor an earlier command can change them. */
export function shellIn(
  sandbox: Sandbox,
  resources: Resources,
  cwd: string,
  tools?: TrialTools,
  scripts: Files[] = [],
): Shell {
  const isPowerShell = process.platform === 'win32' && sandbox.kind === 'none';
  const run: Shell['run'] = async (command, { seconds = COMMAND_SECONDS, input = '' } = {}) => {
    const home = await resources.folder('home');
    const shell = isPowerShell
      ? { file: 'powershell.exe', args: ['-NoProfile', '-Command', command] }
      : { file: 'sh', args: ['-c', command] };
    const writable = [cwd, ...(tools?.launch.writable ?? [])];
    const copy = scripts.length > 0 ? join(home, 'files') : undefined;
    if (copy) await stage(copy, scripts.flat());
    const env = { ...tools?.launch.env, ...(copy && { SKILL_EVALS_FILES: copy }) };
    const streams = { stdout: '', stderr: '' };
    const keep = (name: keyof typeof streams, text: string): void => {
      if (streams[name].length <= STREAM_CHARS) streams[name] += text;
    };
    const onStderr = (text: string): void => keep('stderr', text);
    const child = sandbox.launch({ ...shell, readable: [], ...tools?.launch, env, cwd, home, writable, onStderr });
    const late = new TrialError('timeout', `The command did not end within ${seconds} s.`);
    try {
      return await withDeadline(seconds, resources.context.signal, late, async (signal) => {
        let output = '';
        const { code } = await runToEnd(child, input, signal, (line) => {
          output = `${output}${line}\n`.slice(-OUTPUT_CHARS);
          keep('stdout', `${line}\n`);
        });
        const isWhole = Object.values(streams).every((text) => text.length <= STREAM_CHARS);
        return { code, output: output + child.stderrTail(), ...(isWhole && { streams }) };
      });
    } finally {
      await child.stop();
      await removeFolder(home);
    }
  };
  return { isPowerShell, run };
}
