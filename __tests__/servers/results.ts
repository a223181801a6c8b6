// The Twirp services behind @actions/cache and @actions/artifact, and the Azure block blobs that they hand out.
import type { IncomingMessage } from 'node:http';
import { inflateRawSync } from 'node:zlib';
import type { Answer } from './github.js';

/** A job's token names its workflow run and the refs whose caches it may read. It writes the first. */
interface Scope {
  run: string;
  refs: string[];
}

const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** Each file's text, by its path. */
function unzip(zip: Buffer): Record<string, string> {
  const files: Record<string, string> = {};
  let at = zip.readUInt32LE(zip.lastIndexOf('PK\x05\x06') + 16);
  while (zip.toString('latin1', at, at + 4) === 'PK\x01\x02') {
    const [name = 0, extra = 0, comment = 0] = [28, 30, 32].map((offset) => zip.readUInt16LE(at + offset));
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const data = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    files[zip.toString('utf8', at + 46, at + 46 + name)] = String(
      zip.readUInt16LE(at + 10) ? inflateRawSync(data) : data,
    );
    at += 46 + name + extra + comment;
  }
  return files;
}

export function resultsService(origin: string) {
  const blobs = new Map<string, Buffer>();
  const uploads = new Map<string, string>();
  const caches: { ref?: string; key: string; version: string; url: string }[] = [];
  const artifacts: { id: number; run: string; name: string; url: string; createdAt: string; expiresAt?: string }[] = [];
  const expiries = new Map<string, string>();
  /** GitHub's ids are not in the order of time. */
  const ids = { descend: false };
  let blobCount = 0;

  function reserve(name: string, extension = '') {
    const url = `${origin}/account/container/${++blobCount}${extension}?sig=signature-${blobCount}`;
    uploads.set(name, url);
    return { ok: true, signed_upload_url: url };
  }

  function blob(method: string | undefined, url: URL, bytes: Buffer): Answer {
    if (method === 'GET') return { body: blobs.get(url.pathname) };
    const block = (id: unknown) => `${url.pathname}#${id}`;
    const part = url.searchParams.get('comp');
    const listed = part === 'blocklist' ? Array.from(String(bytes).matchAll(/<Latest>(.*?)</g), (hit) => hit[1]) : [];
    if (part === 'block') blobs.set(block(url.searchParams.get('blockid')), bytes);
    else blobs.set(url.pathname, part ? Buffer.concat(listed.flatMap((id) => blobs.get(block(id)) ?? [])) : bytes);
    return { status: 201 };
  }

  function twirp(method: string, { run, refs }: Scope, { name, key, version, restore_keys = [], id_filter, ...more }) {
    const own = artifacts.filter((each) => each.run === run);
    switch (method) {
      case 'CreateCacheEntry':
        return reserve(key);
      case 'FinalizeCacheEntryUpload':
        return { ok: true, entry_id: String(caches.push({ ref: refs[0], key, version, url: uploads.get(key) ?? '' })) };
      case 'GetCacheEntryDownloadURL': {
        const newest = (ref: string, prefix: string) =>
          caches.findLast((each) => each.ref === ref && each.version === version && each.key.startsWith(prefix)) ?? [];
        const [hit] = refs.flatMap((ref) => [key, ...restore_keys].flatMap((prefix) => newest(ref, prefix)));
        return hit ? { ok: true, signed_download_url: hit.url, matched_key: hit.key } : { ok: false };
      }
      case 'CreateArtifact':
        expiries.set(name, more.expires_at);
        return reserve(name, '.zip');
      case 'FinalizeArtifact': {
        const id = ids.descend ? 9000 - artifacts.length : artifacts.length + 1;
        const times = { createdAt: new Date().toISOString(), expiresAt: expiries.get(name) };
        artifacts.push({ id, run, name, url: uploads.get(name) ?? '', ...times });
        return { ok: true, artifact_id: String(id) };
      }
      case 'ListArtifacts': {
        const listed = own.filter(({ id }) => !id_filter || String(id) === id_filter);
        // Each upload counts as its own job's, as those of a second attempt are.
        const jobOf = (id: number) => ({ workflow_run_backend_id: run, workflow_job_run_backend_id: String(id) });
        return {
          artifacts: listed.map(({ id, name, createdAt }) => ({
            ...jobOf(id),
            database_id: String(id),
            name,
            size: '1',
            created_at: createdAt,
          })),
        };
      }
      case 'GetSignedArtifactURL':
        return {
          signed_url: own.find((each) => each.name === name && String(each.id) === more.workflow_job_run_backend_id)
            ?.url,
        };
      default:
        return undefined;
    }
  }

  return {
    caches,
    artifacts,
    ids,
    /** The variables that the runner gives a step. */
    env: (scope: Scope) => ({
      ACTIONS_RESULTS_URL: `${origin}/`,
      ACTIONS_CACHE_SERVICE_V2: 'true',
      ACTIONS_RUNTIME_TOKEN: `${encode({ alg: 'none' })}.${encode({ scp: `Actions.Results:${scope.run}:job`, ...scope })}.x`,
    }),
    /** The files of the newest artifact of this name. */
    filesOf(name: string) {
      const url = artifacts.findLast((each) => each.name === name)?.url ?? origin;
      return unzip(blobs.get(new URL(url).pathname) ?? Buffer.alloc(0));
    },
    serve({ method, headers }: IncomingMessage, url: URL, bytes: Buffer): Answer | undefined {
      if (url.pathname.startsWith('/account/')) return blob(method, url, bytes);
      const scope = JSON.parse(Buffer.from(headers.authorization?.split('.')[1] ?? '', 'base64url').toString());
      const body = twirp(url.pathname.split('/').at(-1) ?? '', scope, JSON.parse(String(bytes)));
      return body && { body };
    },
  };
}
