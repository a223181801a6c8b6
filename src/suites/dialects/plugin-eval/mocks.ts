import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../../basics/json.js';
import { entriesOf } from '../../../files/file-tree.js';
import { flag } from '../../../files/values.js';
import type { Check } from '../../check.js';
import type { Mocks, MockTool } from '../../mocks/mocks.js';
import type { Source } from '../../source.js';
import { textAt } from '../peers/files.js';
import { notCalled, patternOf } from '../peers/graders.js';
import { readKeys, sourceAt } from '../peers/reading.js';
import { readMarkdown } from './markdown.js';

const TYPES = ['string', 'number', 'boolean', 'array', 'object'];
const mockSchema = z.object({
  type: z.literal('fixed', 'expected fixed, since a model cannot play a server here').optional(),
  error: flag.optional(),
  expect: z.record(z.string(), z.unknown()).optional(),
});

/** Checks that no call breaks what `expect` says of one argument. */
function expectation(tool: string, path: string, at: Source): Check {
  const [, pattern, flags] = (typeof at.value === 'string' && /^\/(.+)\/([a-z]*)$/s.exec(at.value)) || [];
  const call = { name: tool, spelling: 'claude-code' } as const;
  if (pattern) {
    const fitting = patternOf(at, pattern, flags);
    return { kind: 'calls', call: { ...call, unless: { [path]: fitting } }, min: 0, max: 0 };
  }
  const leaf: object =
    TYPES.includes(String(at.value)) && typeof at.value === 'string' ? { type: at.value } : { enum: [at.value].flat() };
  const value = path
    .split('.')
    .reduceRight((inner, key) => ({ type: 'object', required: [key], properties: { [key]: inner } }), leaf);
  return notCalled({ ...call, schema: { value, negate: true } });
}

function listingsOf(suite: Source, path: string): Map<unknown, MockTool['listing']> {
  const { value } = sourceAt(suite, path);
  const tools = [isObject(value) ? (value.tools ?? (isObject(value.result) && value.result.tools)) : value].flat();
  return new Map(tools.filter(isObject).map(({ name, ...listing }) => [name, listing]));
}

/** Reads the `mocks/<server>/<tool>.md` of each folder. A later folder's tool replaces its namesake. Throws `SetupError`. */
export function readMockFolders(
  suite: Source,
  folders: string[],
): { mocks?: Mocks; checks: Check[]; sources: string[] } {
  const { root } = suite.context;
  const sources: string[] = [];
  const paths = folders.flatMap((folder) =>
    entriesOf(root, posix.join(folder, 'mocks'))
      .filter((server) => server.isDirectory() && !server.name.startsWith('.'))
      .flatMap(({ name: server }) =>
        entriesOf(root, posix.join(folder, 'mocks', server)).map(({ name }) => ({
          server,
          name,
          path: posix.join(folder, 'mocks', server, name),
        })),
      ),
  );
  const files = new Map(paths.map((file) => [`${file.server}/${file.name}`, file]));
  const mcp = new Map<string, Record<string, MockTool>>();
  const checks: Check[] = [];
  for (const { server, name, path } of files.values()) {
    if (!name.endsWith('.md') || /^readme\.md$/i.test(name)) continue;
    const { keys, body } = readMarkdown(suite, path);
    const listed = files.get(`${server}/_tools.json`)?.path;
    sources.push(path, ...(listed ? [listed] : []));
    if (name === '_server.md')
      keys.error('unread-key', 'A model cannot play a server here.', 'Give each tool a fixed answer.');
    const entry = readKeys(keys, mockSchema, [], true);
    if (!entry) continue;
    if (/\{\{\s*file:[^}]*\{input/.test(body))
      keys.error('unread-key', "A file that a call's input picks cannot be an answer here.", 'Name one file.');
    const tool = name.slice(0, -'.md'.length);
    const text = body.replace(/\{\{\s*file:([^{}]+)\}\}/g, (_, file: string) =>
      textAt(keys, file, [posix.dirname(path)], sources),
    );
    const result = { content: [{ type: 'text', text }], ...(entry.error && { isError: true }) };
    const listing = (listed && listingsOf(suite, listed).get(tool)) || {};
    mcp.set(server, { ...mcp.get(server), [tool]: { listing, answers: [{ result, isTemplate: true }] } });
    checks.push(
      ...Object.keys(entry.expect ?? {}).map((key) =>
        expectation(`mcp__${server}__${tool}`, key, keys.at('expect', key)),
      ),
    );
  }
  const servers = Object.fromEntries([...mcp].map(([name, tools]) => [name, { tools }]));
  return { mocks: mcp.size > 0 ? { commands: {}, mcp: servers } : undefined, checks, sources };
}
