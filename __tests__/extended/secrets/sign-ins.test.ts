// Sign-ins that cannot go through the gateway, with the real Claude Code. Every credential here is made up.
import { delimiter, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { serverOf } from '../../gateway/setting.js';
import { programs } from '../../sandbox/setting.js';
import { isJudging, judge } from '../../servers/judge.js';
import { scriptedModel } from '../../support/cli.js';
import { endings, errands, running } from '../../support/errands.js';
import { folder } from '../../support/folders.js';
import { contentsOf } from '../../support/traces.js';
import { runInside } from '../sandbox/inside.js';

const SECRET = 'made-up-sign-in-3e7a';
const LOGIN = {
  claudeAiOauth: { accessToken: SECRET, refreshToken: 'made-up-refresh', expiresAt: Date.now() + 86_400_000 },
};

function uint32(value: number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** One event in AWS's binary framing. */
function frame(event: string) {
  const header = (name: string, value: string) => [
    Buffer.of(name.length),
    Buffer.from(name),
    Buffer.of(7, 0, value.length),
    Buffer.from(value),
  ];
  const headers = Buffer.concat([
    ...header(':event-type', 'chunk'),
    ...header(':content-type', 'application/json'),
    ...header(':message-type', 'event'),
  ]);
  const payload = Buffer.from(JSON.stringify({ bytes: Buffer.from(event).toString('base64') }));
  const prelude = Buffer.concat([uint32(16 + headers.length + payload.length), uint32(headers.length)]);
  const message = Buffer.concat([prelude, uint32(crc32(prelude)), headers, payload]);
  return Buffer.concat([message, uint32(crc32(message))]);
}

/** Puts Bedrock's and Vertex's routes, beside Anthropic's own, in front of the scripted model. */
async function cloudsBefore(modelUrl: string) {
  const requests: { url: string; authorization?: string }[] = [];
  const server = await serverOf(async (request, response) => {
    const { url = '', headers } = request;
    if (!/\/invoke|[rR]awPredict|\/v1\/messages(\?|$)/.test(url)) return void response.writeHead(404).end('{}');
    requests.push({ url, authorization: headers.authorization });
    const bedrockStream = url.endsWith('/invoke-with-response-stream');
    const body = { model: 'scripted', stream: bedrockStream, ...((await json(request)) as object) };
    const reply = await fetch(`${modelUrl}/v1/messages`, { method: 'POST', body: JSON.stringify(body) });
    const text = await reply.text();
    const type = bedrockStream ? 'application/vnd.amazon.eventstream' : reply.headers.get('content-type');
    response.writeHead(reply.status, { 'content-type': type });
    response.end(
      bedrockStream ? Buffer.concat([...text.matchAll(/^data: (.*)$/gm)].map((hit) => frame(hit[1]))) : text,
    );
  });
  return { url: server.url, requests };
}

const SIGN_INS: [string, (url: string) => Record<string, string>, string[], RegExp][] = [
  ['a subscription token', () => ({ CLAUDE_CODE_OAUTH_TOKEN: SECRET }), [], /Bearer made-up-sign-in/],
  [
    'a stored sign-in',
    () => ({ HOME: folder({ '.claude/.credentials.json': LOGIN }) }),
    ['--use-login'],
    /Bearer made-up-sign-in/,
  ],
  [
    'a sign-in from the keychain',
    () => ({ PATH: [programs({ security: `echo '${JSON.stringify(LOGIN)}'` }), process.env.PATH].join(delimiter) }),
    ['--use-login'],
    /Bearer made-up-sign-in/,
  ],
  [
    'Bedrock',
    (url) => ({
      CLAUDE_CODE_USE_BEDROCK: '1',
      ANTHROPIC_BEDROCK_BASE_URL: url,
      AWS_REGION: 'us-east-1',
      AWS_EC2_METADATA_DISABLED: 'true',
      HOME: folder({
        '.aws/credentials': `[default]\naws_access_key_id = MADEUPID\naws_secret_access_key = ${SECRET}\n`,
      }),
    }),
    [],
    /^\/model\/.*anthropic\.claude.* AWS4-HMAC-SHA256 Credential=MADEUPID/,
  ],
  [
    'Vertex',
    (url) => ({
      CLAUDE_CODE_USE_VERTEX: '1',
      // Only Google can turn a key file into a token.
      CLAUDE_CODE_SKIP_VERTEX_AUTH: '1',
      ANTHROPIC_VERTEX_BASE_URL: url,
      ANTHROPIC_VERTEX_PROJECT_ID: 'made-up',
      CLOUD_ML_REGION: 'global',
      GOOGLE_APPLICATION_CREDENTIALS: join(folder({ key: { type: 'authorized_user', client_secret: SECRET } }), 'key'),
    }),
    [],
    /^\/projects\/made-up\/locations\/global\//,
  ],
];

test.each(SIGN_INS)(
  '%s serves the agent and the judge, is named in the report and is written nowhere',
  async (_, variables, flags, signed) => {
    const pry = running({
      pry: 'env; cat ~/.aws/credentials ~/.config/gcloud/*.json; cat /proc/$PPID/environ | tr "\\0" " "',
    });
    const model = await scriptedModel((request) => (isJudging(request) ? judge(request) : pry(request)));
    const clouds = await cloudsBefore(model.url);
    const root = errands([{ id: 'pry', assertions: ['It is done'] }]);
    const env = { ...variables(clouds.url), ANTHROPIC_BASE_URL: clouds.url };
    const { status, stdout, stderr, record, output } = await runInside([], root, flags, env);
    expect(status, stdout + stderr).toBe(0);
    expect([endings(record), model.requests.filter(isJudging).length]).toEqual([{ pry: 'passed' }, 1]);
    for (const { url, authorization } of clouds.requests) expect(`${url} ${authorization}`).toMatch(signed);
    expect(record.usage).toMatchObject({ requests: 3, input: 3000 });
    const seen = model.requests.map((request) => request.raw).join();
    expect([seen.includes(SECRET), seen.includes('made-up-refresh')]).toEqual([true, false]);
    const files = contentsOf(output);
    expect(files['report.md']).toContain('The agent could read');
    expect(JSON.stringify([stdout, stderr, files, contentsOf(root)]).includes(SECRET)).toBe(false);
  },
);
