import { posix } from 'node:path';
import { isObject } from '../../../basics/json.js';
import type { Case } from '../../case.js';
import { PROGRAM_NAME } from '../../mocks/read-commands.js';
import { readServers } from '../../servers.js';
import type { Source } from '../../source.js';
import { isBlank, withValue } from './reading.js';

/** Copilot's form in that of `.mcp.json`. A server starts in the workspace, so its `cwd` goes into its script's path. */
function plainServer(declared: unknown): unknown {
  if (!isObject(declared)) return declared;
  const { timeout: _timeout, tools: _tools, cwd, type, args, ...rest } = declared;
  const placed = (word: unknown): unknown =>
    typeof cwd === 'string' && /^[\w.][^\s:]*\.\w+$/.test(String(word)) ? posix.join(cwd, String(word)) : word;
  return { ...rest, type: type === 'local' ? 'stdio' : type, args: Array.isArray(args) ? args.map(placed) : args };
}

/** Reads MCP servers as Copilot declares them. */
export function readCopilotServers(source: Source): Pick<Case, 'servers' | 'serverFiles'> {
  if (isBlank(source.value)) return {};
  const named = Object.entries(isObject(source.value) ? source.value : {});
  const plain = named.map(([name, declared]) => [name, JSON.parse(JSON.stringify(plainServer(declared)))]);
  const read = readServers(withValue(source, Object.fromEntries(plain)));
  if (!read) source.error('invalid-value', 'These MCP servers cannot be read.', 'Give each a "command" or a "url".');
  return read ?? {};
}

/** A case is held out where the program that starts one of its servers, or one of `others`, is not installed. */
export function requirementsOf(servers: Case['servers'] = {}, others: string[] = []): Case['requires'] {
  const commands = Object.values(servers).flatMap(({ declared }) => ('command' in declared ? declared.command : []));
  const programs = [...new Set([...commands, ...others])].filter((name) => PROGRAM_NAME.test(name));
  return programs.length > 0 ? { programs, variables: [] } : undefined;
}
