import { realpathSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { sha256 } from '../../basics/digest.js';
import { isObject } from '../../basics/json.js';
import { tryOr } from '../../basics/try-or.js';
import { readBytes, textOf } from '../../files/read-text.js';
import { readFrontmatter } from '../../skills/frontmatter.js';
import type { SessionSetting } from '../agent.js';
import { overrideError } from '../workspace-settings.js';

/**
 * Gemini CLI loads a workspace's subagent only once its user has accepted it. This is its record of that, for them all.
 * Throws `TrialError` for one whose own server would get it past a mock.
 */
export function acceptedSubagents({ mode, workspace, servers = [] }: SessionSetting): object | undefined {
  const files = mode === 'answer' ? [] : globSync('.gemini/agents/[!_]*.md', { cwd: workspace, dot: true });
  const hashes = files.flatMap((file) => {
    const bytes = tryOr(() => readBytes(workspace, file), undefined);
    if (!bytes) return [];
    const { name, mcp_servers: own } = readFrontmatter(file, textOf(bytes)).values;
    const clash = servers.find((server) => isObject(own) && Object.hasOwn(own, server.name));
    if (clash && mode === 'behavior') throw overrideError(file, clash.name);
    return typeof name === 'string' ? [[name, sha256(bytes.toString())]] : [];
  });
  return hashes.length > 0 ? { [realpathSync(workspace)]: Object.fromEntries(hashes) } : undefined;
}
