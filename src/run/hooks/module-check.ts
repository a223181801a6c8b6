import { removeFolder } from '../../files/remove-folder.js';
import type { CustomCheck } from '../../grade/evidence.js';
import { HooksProcess, type ProcessSetting } from './hooks-process.js';

/**
 * Calls one export of the `checks` module in a new process, so no call sees another's state, and removes `scratch`.
 * Resolves to what it returned, unchecked. Rejects if it throws, is missing or runs out of time.
 */
export async function runModuleCheck(
  setting: ProcessSetting,
  name: string,
  [evidence, options]: Parameters<CustomCheck>,
): Promise<unknown> {
  const readable = [...setting.readable, evidence.workspace];
  const child = new HooksProcess({ ...setting, readable });
  try {
    const ending = await child.call('a custom check', { name, evidence, options });
    if ('error' in ending) throw new Error(child.describe('a custom check', ending));
    return ending.done.result;
  } finally {
    await child.close();
    await removeFolder(setting.scratch);
  }
}
