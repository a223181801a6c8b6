import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../basics/json.js';
import { cleanPath, leaves, locate } from '../files/location.js';
import { listOf, text } from '../files/values.js';
import { type McpServer, mcpServerSchema } from '../skills/mcp-server.js';
import type { Case, Seed, SuiteServer } from './case.js';
import { startingFolders } from './seeds.js';
import type { Source } from './source.js';

const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|rb|php|jar)$/;
const [stdio, remote] = mcpServerSchema.options;
/** YAML reads a port or a switch as no text. */
const word = z.preprocess((value) => (/^(?:number|boolean)$/.test(typeof value) ? String(value) : value), z.string());

export const stdioServerSchema = stdio.extend({
  args: listOf(word).optional(),
  env: z.record(z.string(), word).optional(),
  files: listOf(text).optional().describe("The repository's files and folders that its script needs."),
});
export const remoteServerSchema = remote.extend({ headers: z.record(z.string(), word).optional() });

/** A copy of a file or folder of the repository. Each keeps its path, so that imports hold. */
function copyOf(source: Source, written: string): Extract<Seed, { kind: 'copy' }> | undefined {
  const path = cleanPath(written);
  if (leaves(path) && !path.startsWith('..')) return undefined;
  const from = startingFolders(source, ['suite', 'skill', 'root'])
    .map((folder) => posix.join(folder, path))
    .find((each) => ['file', 'folder'].includes(locate(source.context.root, each, source.document.path)));
  return from === undefined ? undefined : { kind: 'copy', from, to: from.replace(/^(?:\.\.\/)+/, '') };
}

function readServer(source: Source): { server: SuiteServer; files: Seed[] } | undefined {
  if (source.at('url').value !== undefined) {
    const declared: McpServer | undefined = source.read(remoteServerSchema, ['description']);
    return declared && { server: { declared }, files: [] };
  }
  const entry = source.read(stdioServerSchema, ['description']);
  if (!entry) return undefined;
  const { files: named = [], ...declared } = entry;
  const files = named.flatMap((path) => {
    const copy = copyOf(source, path);
    const message = `The server's file ${path} is not in the repository.`;
    if (!copy) source.at('files').error('missing-file', message, "Give its path from the eval file's folder.");
    return copy ?? [];
  });
  const { command, args = [] } = declared;
  for (const word of [...(command.includes('/') ? [command] : []), ...args.filter((each) => SCRIPT.test(each))]) {
    const copy = copyOf(source, word);
    if (copy) return { server: { declared, script: { word, to: copy.to } }, files: [copy, ...files] };
  }
  return { server: { declared }, files };
}

/** Reads `servers`, which has the shape of `.mcp.json` or of its `mcpServers`. Undefined where it has another. */
export function readServers(source: Source): Required<Pick<Case, 'servers' | 'serverFiles'>> | undefined {
  const named = isObject(source.at('mcpServers').value) ? source.at('mcpServers') : source;
  const names = Object.keys(isObject(named.value) ? named.value : {}).filter((name) => !/^[_$]/.test(name));
  const isServer = (name: string): boolean =>
    ['command', 'url', 'args'].some((key) => named.at(name, key).value !== undefined);
  if (!names.some(isServer)) return undefined;
  const read = names.flatMap((name) => {
    const found = readServer(named.at(name));
    return found ? [{ name, ...found }] : [];
  });
  return {
    servers: Object.fromEntries(read.map(({ name, server }) => [name, server])),
    serverFiles: read.flatMap(({ files }) => files),
  };
}
