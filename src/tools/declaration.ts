import { mapStrings } from '../basics/json.js';
import { joined } from '../basics/phrases.js';
import type { Settings } from '../options/schema.js';
import { SECRET_WORD } from '../secrets/find-secrets.js';
import type { McpServer } from '../skills/mcp-server.js';
import type { RealServer } from './wanted-servers.js';

const VARIABLE = /\$\{([\w.]+)(?::-([^}]*))?\}/g;
export const PLUGIN_VARIABLES = ['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PLUGIN_DATA', 'CLAUDE_PROJECT_DIR'] as const;
/** Every process has these. A server with a URL is no process of ours. */
const OF_PROCESSES = ['HOME', 'TMPDIR', 'PATH', 'PWD'];

/** What a run can give a server. `variables` are those of `pass-env` and of hooks. */
export interface Provisions {
  variables: Record<string, string>;
  network: Settings['network'];
}

function variablesIn(declared: McpServer): { name: string; hasDefault: boolean }[] {
  const hits = [...JSON.stringify(declared).matchAll(VARIABLE)];
  return hits.map(([, name = '', fallback]) => ({ name, hasDefault: fallback !== undefined }));
}

/** Why the server cannot run and what to do, where its declaration shows that. It follows "the server". */
export function unmetNeed({ declared, pluginFolder }: RealServer, given: Provisions): string | undefined {
  if ('url' in declared && given.network === 'none') return 'has a URL, which `network: none` does not reach. Mock it.';
  const known = [
    ...Object.keys(given.variables),
    ...(pluginFolder === undefined ? [] : PLUGIN_VARIABLES),
    ...('command' in declared ? OF_PROCESSES : []),
  ];
  const unset = variablesIn(declared).filter(({ name, hasDefault }) => !hasDefault && !known.includes(name));
  if (unset.length === 0) return undefined;
  const names = joined([...new Set(unset.map(({ name }) => name))]);
  if (unset.some(({ name }) => name.startsWith('user_config.')))
    return `needs ${names}, which the trial lacks. Declare it under the plugin's \`userConfig\`, or mock the server.`;
  return `needs ${names}, which the trial lacks. Set that and list it under \`pass-env\`, or mock the server.`;
}

export function expand(declared: McpServer, variables: Record<string, string>): McpServer {
  const values = new Map(Object.entries(variables));
  return mapStrings(declared, (text) =>
    text.replace(VARIABLE, (_, name: string, fallback = '') => values.get(name) || fallback),
  );
}

/** By name, what a server is given that may be a secret: its `env` or headers of such a name, and the variables that it names. */
export function valuesGiven(declared: McpServer, variables: Record<string, string>): [string, string][] {
  const expanded = expand(declared, variables);
  const own = Object.entries(('url' in expanded ? expanded.headers : expanded.env) ?? {}).filter(([name]) =>
    SECRET_WORD.test(name),
  );
  const named = Object.entries(variables).filter(([name]) => variablesIn(declared).some((each) => each.name === name));
  // A server may repeat a header's token without the scheme before it.
  const tokens = own.map(([name, value]): [string, string] => [name, value.replace(/^(?:bearer|basic|token) +/i, '')]);
  return [...own, ...named, ...tokens];
}
