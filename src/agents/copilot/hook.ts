import { randomUUID } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import script from './await-ruling.cjs?raw';

// Copilot CLI does not ask before it loads a skill, reads a file or starts a subagent, and a refused request for
// permission ends its turn. So in routing a hook holds every call until our ruling appears in the hook's folder.
const FOLDER = '.copilot/rulings';
const SCRIPT = `${FOLDER}/await-ruling.cjs`;

export const HOOK_FILES = { [SCRIPT]: script };

export function hooksOf(home: string): object {
  const words = [process.execPath, join(home, SCRIPT)];
  const powershell = `& ${words.map((word) => `'${word.replaceAll("'", "''")}'`).join(' ')}`;
  return { preToolUse: [{ type: 'command', bash: quote(words), powershell, timeoutSec: 60 }] };
}

export function postRuling(
  home: string,
  ruling: { sessionId: string; toolName: string; toolArgs: unknown; allow: boolean },
): void {
  const file = join(home, FOLDER, randomUUID());
  writeFileSync(file, JSON.stringify(ruling));
  renameSync(file, `${file}.json`);
}
