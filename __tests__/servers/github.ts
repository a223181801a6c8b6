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

/** As the artifact service answers while an account's storage is full, and for a name that is taken. */
export const STORAGE_FULL = {
  status: 403,
  body: { code: 'permission_denied', msg: 'insufficient usage to create artifact' },
};
export const NAME_TAKEN = {
  status: 409,
  body: { code: 'already_exists', msg: 'an artifact with this name already exists on the workflow run' },
};

/** A workflow's `permissions`. */
export type Permissions = Record<string, string>;
/** The permission that each route needs in a private repository. The others need none. */
const SCOPES: [RegExp, string][] = [
  [/\/(issues|pulls)\b/, 'pull-requests'],
  [/\/statuses\b/, 'statuses'],
  [/\/actions\//, 'actions'],
  [/\/(contents|compare)\//, 'contents'],
];

function allows(permissions: Permissions, route: string) {
  const scope = SCOPES.find(([pattern]) => pattern.test(route))?.[1];
  return !scope || permissions[scope] === 'write' || (permissions[scope] === 'read' && route.startsWith('GET'));
}

function pageOf(items: unknown[], url: URL): Answer {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : undefined;
  return { body: items.slice((page - 1) * size, page * size), headers };
}

export async function startGitHub() {
  const tokens = new Map<string, Permissions>();

  /** The routes whose paths hold a name. */
  function named(route: string, url: URL, sent): Answer | undefined {
    const [, kind, name = ''] = /^(\w+ \w+)\/(.+?)(?:\/permission|\/statuses)?$/.exec(route) ?? [];
    switch (kind) {
      case 'GET collaborators': {
        const role = github.roles[name] ?? 'read';
        return { body: { permission: { maintain: 'write', triage: 'read' }[role] ?? role, role_name: role } };
      }
      case 'POST statuses':
        if (sent.description.length > 140 || /[^\0-\uffff]/u.test(sent.description)) return { status: 422, body: {} };
        github.statuses.unshift({ sha: name, ...sent });
        return { status: 201, body: sent };
      case 'GET commits':
        return pageOf(
          github.statuses.filter(({ sha }) => sha === name),
          url,
        );
      case 'GET contents':
        return name in github.files
          ? { body: { content: Buffer.from(github.files[name]).toString('base64') } }
          : NOT_FOUND;
      case 'GET compare':
        return github.compare(...name.split('...'));
      default:
        return undefined;
    }
  }

  function rest(route: string, url: URL, sent: { body?: string }): Answer {
    const { body } = sent;
    const answer = named(decodeURIComponent(route).replace(`/repos/${REPOSITORY}/`, ''), url, sent);
    if (answer) return answer;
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
      case 'GET pulls/N/comments':
        return pageOf(github.reviewComments, url);
      case 'POST pulls/N/comments':
        if (!github.isInDiff(sent)) return { status: 422, body: { message: 'line must be part of the diff' } };
        github.reviewComments.push({ ...sent, id: github.requests.length, user: github.viewer });
        return { status: 201, body: sent };
      case 'DELETE pulls/comments/N':
        github.reviewComments = github.reviewComments.filter((each) => each.id !== id);
        return { status: 204 };
      case 'GET pulls':
        return pageOf(
          github.pulls.filter(({ head }) => head.label === url.searchParams.get('head')),
          url,
        );
      case 'GET pulls/N':
        return github.pulls.flatMap((pull) => (pull.number === id ? { body: pull } : []))[0] ?? NOT_FOUND;
      case 'GET actions/runs': {
        const runs = github.runs.filter((run) =>
          ['head_sha', 'event'].every((key) => run[key] === url.searchParams.get(key)),
        );
        return { body: { total_count: runs.length, workflow_runs: runs.toReversed() } };
      }
      case 'GET actions/runs/N':
        return { body: github.runs.find((run) => run.id === id) };
      case 'POST actions/runs/N/rerun':
        if (github.runs.find((run) => run.id === id)?.status !== 'completed') {
          return { status: 403, body: { message: 'This workflow is already running' } };
        }
        github.reruns.push(id);
        return { status: 201, body: {} };
      case 'GET actions/runs/N/artifacts': {
        const artifacts = results.artifacts.filter(({ run }) => run === String(id));
        return {
          body: {
            total_count: artifacts.length,
            artifacts: artifacts.map(({ id, name, createdAt }) => ({ id, name, created_at: createdAt })),
          },
        };
      }
      case 'GET actions/artifacts/N/zip':
        return { status: 302, headers: { location: results.artifacts.find((each) => each.id === id)?.url ?? '' } };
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
      const token = request.headers.authorization?.replace('token ', '') ?? '';
      const permissions = tokens.get(token);
      if (token !== MADE_UP_TOKEN && !permissions) return { status: 401, body: {} };
      if (permissions && !allows(permissions, route)) return FORBIDDEN;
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
    reviewComments: [] as Record<string, unknown>[],
    isInDiff: (_comment: object) => true,
    /** By login. Anyone else may read. */
    roles: {} as Record<string, string>,
    /** Newest first. */
    statuses: [] as Record<string, string>[],
    runs: [] as Record<string, string | number>[],
    /** The ids of the runs that were asked to run again. */
    reruns: [] as number[],
    /** The default branch's, by path. */
    files: {} as Record<string, string>,
    compare: (..._commits: string[]): Answer => NOT_FOUND,
    /** A job's token, which may do only this. `MADE_UP_TOKEN` may do everything. */
    tokenWith(permissions: Permissions) {
      const token = `${MADE_UP_TOKEN}-${tokens.size}`;
      tokens.set(token, permissions);
      return token;
    },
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
