import { withDeadline } from '../basics/deadline.js';
import { removeFolder } from '../files/remove-folder.js';
import { TrialError } from '../record/trial.js';
import { runToEnd } from '../sandbox/run-to-end.js';
import type { TrialTools } from '../tools/tools.js';
import type { Resources } from './resources.js';

const COMMAND_SECONDS = 120;
const OUTPUT_CHARS = 4_000;

/** Runs a suite's own commands in one trial's workspace. */
export interface Shell {
  isPowerShell: boolean;
  /** Throws `TrialError` if the command does not end in time. `output` is the end of what it printed. */
  run(command: string, seconds?: number): Promise<{ code: number | null; output: string }>;
}

export async function openShell(resources: Resources, cwd: string, tools?: TrialTools): Promise<Shell> {
  const sandbox = await resources.suiteSandbox();
  const isPowerShell = process.platform === 'win32' && sandbox.kind === 'none';
  const run: Shell['run'] = async (command, seconds = COMMAND_SECONDS) => {
    const home = await resources.folder('home');
    const shell = isPowerShell
      ? { file: 'powershell.exe', args: ['-NoProfile', '-Command', command] }
      : { file: 'sh', args: ['-c', command] };
    const writable = [cwd, ...(tools?.launch.writable ?? [])];
    const child = sandbox.launch({ ...shell, readable: [], ...tools?.launch, cwd, home, writable });
    const late = new TrialError('timeout', `The command did not end within ${seconds} s.`);
    try {
      return await withDeadline(seconds, resources.context.signal, late, async (signal) => {
        let output = '';
        const { code } = await runToEnd(child, '', signal, (line) => {
          output = `${output}${line}\n`.slice(-OUTPUT_CHARS);
        });
        return { code, output: output + child.stderrTail() };
      });
    } finally {
      await child.stop();
      await removeFolder(home);
    }
  };
  return { isPowerShell, run };
}
