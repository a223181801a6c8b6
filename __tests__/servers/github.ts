// GitHub on loopback: the REST routes that the Action uses, and the cache and artifact services with their blob store.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { cleanUp } from '../support/clean-up.js';
import { resultsService } from './results.js';

export const REPOSITORY = 'acme/skills';
export const MADE_UP_TOKEN = 'made-up-token-93c1e07a5b';
const WORKFLOW_BOT = { login: 'github-actions[bot]', type: 'Bot' };

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** Replaces an answer. `serve` does what the request asks, as a server may before it fails. */
type Fault = (route: string, serve: () => Answer) => Answer | undefined;

export const FORBIDDEN = { status: 403, body: { message: 'Resource not accessible by integration' } };
const NOT_FOUND = { status: 404, body: { message: 'Not Found' } };

function pageOf(items: unknown[], url: URL): Answer {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : undefined;
  return { body: items.slice((page - 1) * size, page * size), headers };
}

export async function startGitHub() {
  function rest(route: string, url: URL, { body }: { body?: string }): Answer {
    const id = Number(/\/(\d+)(\/|$)/.exec(route)?.[1]);
    if (body && body.length > 65_536) return { status: 422, body: { message: 'Body is too long' } };
    switch (route.replace(`/repos/${REPOSITORY}/`, '').replace(/\d+/, 'N')) {
      case 'GET issues/N/comments':
        return pageOf(
          github.comments.filter(({ issue }) => issue === id),
          url,
        );
      case 'POST issues/N/comments':
        return { status: 201, body: github.addComment(body ?? '', github.viewer, id) };
      case 'PATCH issues/comments/N':
        return { body: Object.assign(github.comments[id - 1] ?? {}, { body }) };
      case 'GET pulls':
        return pageOf(
          github.pulls.filter(({ head }) => head.label === url.searchParams.get('head')),
          url,
        );
      case 'GET pulls/N':
        return { body: github.pulls.find(({ number }) => number === id) };
      case 'GET actions/runs/N/artifacts': {
        const artifacts = results.artifacts.filter(({ run }) => run === String(id));
        return { body: { total_count: artifacts.length, artifacts: artifacts.map(({ id, name }) => ({ id, name })) } };
      }
      case 'GET actions/artifacts/N/zip':
        return { status: 302, headers: { location: results.artifacts[id - 1]?.url ?? '' } };
      case 'POST /graphql':
        return { body: { data: { viewer: { login: github.viewer.login } } } };
      default:
        return NOT_FOUND;
    }
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url ?? '', origin);
    const bytes = await buffer(request);
    const route = `${request.method} ${url.pathname.replace(/^\/api(\/v3)?/, '')}`;
    const serve = (): Answer => {
      if (!url.pathname.startsWith('/api/')) return results.serve(request, url, bytes) ?? NOT_FOUND;
      if (request.headers.authorization !== `token ${MADE_UP_TOKEN}`) return { status: 401, body: {} };
      return rest(route, url, JSON.parse(bytes.toString() || '{}'));
    };
    github.requests.push(route);
    const { status = 200, headers, body = '' } = github.fault(route, serve) ?? serve();
    const isJson = typeof body === 'object' && !Buffer.isBuffer(body);
    const content = isJson ? Buffer.from(JSON.stringify(body)) : Buffer.from(body as Buffer);
    const type = isJson && { 'content-type': 'application/json' };
    response.writeHead(status, { ...type, 'content-length': content.length, ...headers }).end(content);
  }

  const server = createServer(handle);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  cleanUp(() => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections()));
  const origin = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  const results = resultsService(origin);
  const github = {
    /** With a path, as on an Enterprise server. */
    apiUrl: `${origin}/api/v3`,
    results,
    requests: [] as string[],
    comments: [] as { id: number; issue: number; body: string; user: typeof WORKFLOW_BOT }[],
    pulls: [] as { number: number; head: { label: string } }[],
    /** Whose token it is. */
    viewer: WORKFLOW_BOT,
    fault: (() => undefined) as Fault,
    addComment(body: string, user = WORKFLOW_BOT, issue = 7) {
      const comment = { id: github.comments.length + 1, issue, body, user };
      github.comments.push(comment);
      return comment;
    },
  };
  return github;
}

export type GitHub = Awaited<ReturnType<typeof startGitHub>>;
