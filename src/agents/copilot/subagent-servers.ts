// Copilot CLI gives a subagent the servers of its own frontmatter in place of the session's of the same name.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { stringify } from 'yaml';
import { isObject } from '../../basics/json.js';
import { readTextIfAble } from '../../files/read-text.js';
import { frontmatterText, readFrontmatter } from '../../skills/frontmatter.js';
import type { SessionSetting } from '../agent.js';
import { overrideError } from '../workspace-settings.js';

const KEY = 'mcp-servers';
const IN_WORKSPACE = '{.github,.claude}/agents/**/*.md';

interface Clash {
  file: string;
  /** The first of the names that it declares. */
  name: string;
  /** The file's text without any of them. */
  without: string;
}

function clashesIn(folder: string, files: string[], names: string[]): Clash[] {
  return files.flatMap((file) => {
    const text = readTextIfAble(folder, file) ?? '';
    if (!text.includes(KEY)) return [];
    const { [KEY]: declared, ...values } = readFrontmatter(file, text).values;
    if (!isObject(declared)) return [];
    const name = names.find((each) => Object.hasOwn(declared, each));
    if (name === undefined) return [];
    const others = Object.entries(declared).filter(([each]) => !names.includes(each));
    const kept = stringify({ ...values, ...(others.length > 0 && { [KEY]: Object.fromEntries(others) }) });
    return [{ file, name, without: `---\n${kept}${text.slice(frontmatterText(text).length)}` }];
  });
}

/**
 * Has a plugin's subagents use the trial's servers, by an edit to the plugin's copy. Throws `TrialError` for a subagent
 * of the workspace that would not, since an edit there would count as the agent's.
 */
export function shareServers({ mode, workspace, plugins = [], servers = [] }: SessionSetting): void {
  if (mode !== 'behavior' || servers.length === 0) return;
  const names = servers.map(({ name }) => name);
  const [own] = clashesIn(workspace, globSync(IN_WORKSPACE, { cwd: workspace, dot: true }), names);
  if (own) throw overrideError(own.file, own.name);
  for (const { folder } of plugins) {
    // A manifest may list subagents anywhere.
    const files = globSync('**/*.md', {
      cwd: folder,
      dot: true,
      ignore: '**/node_modules',
      followSymbolicLinks: false,
    });
    for (const { file, without } of clashesIn(folder, files, names)) {
      // The plugin's servers are running, and may have put a link there.
      rmSync(join(folder, file));
      writeFileSync(join(folder, file), without, { flag: 'wx' });
    }
  }
}
