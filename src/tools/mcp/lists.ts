import { ErrorCode, type Result } from '@modelcontextprotocol/sdk/types.js';
import { isObject } from '../../basics/json.js';
import { type Backend, errorResult, protocolError } from './backend.js';

const MAX_PAGES = 100;
/** By method: the key of its result. */
const OTHER_LISTS = {
  'prompts/list': 'prompts',
  'resources/list': 'resources',
  'resources/templates/list': 'resourceTemplates',
};

async function allPages(backend: Backend, method: string, key: string): Promise<Record<string, unknown>[]> {
  const pages: Result[] = [];
  do {
    const cursor = pages.at(-1)?.nextCursor;
    pages.push(await backend.request({ method, params: cursor ? { cursor } : {} }));
  } while (pages.at(-1)?.nextCursor && pages.length < MAX_PAGES);
  return pages.flatMap((page) => page[key]).filter(isObject);
}

export async function toolsOf(backend: Backend): Promise<Record<string, unknown>[]> {
  return backend.capabilities.tools ? allPages(backend, 'tools/list', 'tools') : [];
}

/** A copy of what a server lists, which does nothing else and needs the server no longer. */
export async function onlyLists(backend: Backend, tools: Record<string, unknown>[]): Promise<Backend> {
  const { info, capabilities, instructions } = backend;
  const lists = new Map<string, Result>([
    ['tools/list', { tools }],
    ['tools/call', errorResult('Tools cannot be called now.')],
  ]);
  for (const [method, key] of Object.entries(OTHER_LISTS)) {
    if (!capabilities[key === 'prompts' ? key : 'resources']) continue;
    // Many servers that have resources do not know of templates.
    lists.set(method, { [key]: await allPages(backend, method, key).catch(() => []) });
  }
  const request: Backend['request'] = async ({ method }) =>
    lists.get(method) ?? Promise.reject(protocolError(ErrorCode.MethodNotFound, 'Method not found'));
  return { info, capabilities, instructions, request };
}
