import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import { BASH_ENV } from '../../sandbox/environment.js';
import type { SessionSetting } from '../agent.js';

/**
 * Copilot CLI takes `BASH_ENV` from its shell, and ignores its `bashEnv` setting over ACP. That file is what keeps mocks
 * first on the `PATH`, so this writes a Bash that has it back, and gives the variable that names that Bash.
 */
export async function bashVariables({ home, hasMockedPrograms }: SessionSetting): Promise<Record<string, string>> {
  if (!hasMockedPrograms || process.platform === 'win32') return {};
  const file = join(home, '.copilot/bash');
  const lines = [
    '#!/bin/sh',
    `export BASH_ENV=${quote([join(home, BASH_ENV)])}`,
    // Its own first choice.
    '[ ! -x /bin/bash ] || exec /bin/bash "$@"',
    'exec bash "$@"',
  ];
  await writeFile(file, `${lines.join('\n')}\n`, { mode: 0o755 });
  return { COPILOT_BASH_PATH: file };
}
