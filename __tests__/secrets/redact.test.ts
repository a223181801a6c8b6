import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRedactor, redactorOf } from '../../src/secrets/redact.js';

const SECRET = 'made-up/Secret+"4f9d>>>2c7b?1e8a';
const redact = createRedactor({ SERVICE_TOKEN: SECRET });
const wrap = (text: string, width: number) => text.replace(new RegExp(`.{${width}}`, 'g'), '$&\n');

/** Put together here, so that no scanner takes this file for a leak. */
const SHAPED = [
  ['sk-ant-', 'api03-', 'a1B'.repeat(20)],
  ['sk-', 'proj-', 'a1_'.repeat(20)],
  ['ghs', '_', 'a1B'.repeat(12)],
  ['github', '_pat_', 'a1_'.repeat(20)],
  ['npm', '_', 'a1B'.repeat(12)],
  ['xox', 'b-', '12-'.repeat(12)],
  ['AK', 'IA', 'A1'.repeat(8)],
  ['AI', 'za', 'a1B-c'.repeat(7)],
  ['eyJ', 'hbGciOiJub25lIn0.eyJ', 'zdWIiOiJ4In0.c2ln'],
  ['-----BEGIN ', `PRIVATE KEY-----\n${'QUJD'.repeat(16)}\nQUI=\n-----END `, 'PRIVATE KEY-----'],
].map((parts) => parts.join(''));

test.each([
  'ANTHROPIC_API_KEY',
  'INPUT_ANTHROPIC-API-KEY',
  'INPUT_GITHUB-TOKEN',
  'ACTIONS_RUNTIME_TOKEN',
  'AWS_SECRET_ACCESS_KEY',
  'AWS_BEARER_TOKEN_BEDROCK',
  'JUDGE_API_KEY',
  'PGPASSWORD',
  'SECRET_KEY_BASE',
])('the value of %s is a secret', (name) => {
  expect(createRedactor({ [name]: 'made-up-4f9d' })('a made-up-4f9d b')).toBe('a [redacted] b');
});

test("a proxy's password is a secret wherever it turns up", () => {
  expect(createRedactor({ HTTPS_PROXY: 'http://user:made-up-4f9d@proxy.invalid' })('made-up-4f9d')).toBe('[redacted]');
});

test.each([
  ['postgres://app:made%21up%404f9d@db.invalid/shop', 'made!up@4f9d'],
  ['postgres://app:made%up-4f9d@db.invalid/shop', 'made%up-4f9d'],
  ['Server=db;User Id=app;Password=made-up-4f9d;Database=shop', 'made-up-4f9d'],
  ['postgres://app@srv:made-up-4f9d@db.invalid/shop', 'made-up-4f9d'],
  ['postgres://app:made@up/4f9d@db.invalid/shop', 'made@up/4f9d'],
  ['https://made-up-4f9d-0123456789@git.invalid/shop.git', 'made-up-4f9d-0123456789'],
  ['app:made-up-4f9d@tcp(db:3306)/shop', 'made-up-4f9d'],
  ['jdbc:oracle:thin:app/made-up-4f9d@db:1521/shop', 'made-up-4f9d'],
  ['Server=db; Password = made&up 4f9d; Database=shop', 'made&up 4f9d'],
  ['host=db password=made&up-4f9d dbname=shop', 'made&up-4f9d'],
  ['Server=db;PWD={made;up-4f9d}', 'made;up-4f9d'],
  ['AccountName=shop;AccountKey=made+up/4f9d==', 'made+up/4f9d=='],
  ["host=db password='made up 4f9d' dbname=shop", 'made up 4f9d'],
  ['jdbc:mysql://db.invalid/shop?user=app&password=made%21up-4f9d&ssl=true', 'made!up-4f9d'],
])('the password in %s is a secret by itself', (STORE, password) => {
  expect(createRedactor({ STORE })(`In shop: ${password}.`)).toBe('In shop: [redacted].');
});

describe("a key's lines", () => {
  const lines = [1, 2, 3].map((n) => createHash('sha384').update(String(n)).digest('base64'));
  const pem = [`-----BEGIN ${'PRIVATE'} KEY-----`, ...lines, 'c2hvcnQ=', `-----END ${'PRIVATE'} KEY-----`];

  test.each(['     #\t', '#→', '#: ', '#-', '-', '+'])('are removed where each starts with %j', (start) => {
    const text = pem.map((line, index) => start.replace('#', String(index + 1)) + line).join('\n');
    const left = `${start.replace('#', '1')}[redacted]`;
    expect(createRedactor({})(text)).toBe(left);
    expect(JSON.parse(createRedactor({ APP_KEY: pem.join('\n') })(JSON.stringify(text)))).toBe(left);
  });

  test.each([pem.join('\n'), pem.join('\\n'), JSON.stringify({ private_key: pem.join('\n') })])(
    'are removed one by one if a variable holds them: %#',
    (APP_KEY) => expect(createRedactor({ APP_KEY })(`app.pem:3:${lines[1]}`)).toBe('app.pem:3:[redacted]'),
  );
});

test('the secret part of a longer value is removed by itself, and its short words are not', () => {
  const account = {
    id: 'shop-project',
    app: { secret: 'made-up-4f9d' },
  };
  const env = { SHOP_CREDENTIALS: JSON.stringify(account), SHOP_AUTH: 'Bearer made-up-0123456789' };
  const text = `${account.id} Bearer`;
  for (const each of [createRedactor(env), redactorOf(Object.entries(env))])
    expect(each(`${text}: made-up-4f9d, made-up-0123456789`)).toBe(`${text}: [redacted], [redacted]`);
});

test.each([
  ['acme:\n  api_key: "made-up-0123456789"\n  region: eu', 'made-up-0123456789'],
  ['A=b\r\nHOOK=https://hooks.invalid/in/made-up\r\n', 'HOOK=https://hooks.invalid/in/made-up'],
  ['login app\npassword made!up#4f9d$0123', 'made!up#4f9d$0123'],
  ['{ "prod": "made-up-0123456789" }', 'made-up-0123456789'],
  ['["made-up-0123456789", "other"]', 'made-up-0123456789'],
  ['{ "secret_url": "https://hooks.invalid/in/made-up" }', 'https://hooks.invalid/in/made-up'],
  ['//npm.invalid/:_auth=made-up-0123456789', 'made-up-0123456789'],
  ['<server>\n<password>made-up-0123456789</password>', 'made-up-0123456789'],
  ['sid=made-up-0123456789; theme=dark', 'made-up-0123456789'],
])('a long part of %j is removed by itself', (SHOP_SECRET, part) => {
  const redactor = createRedactor({ SHOP_SECRET });
  expect([redactor(`Read ${part} in eu.`), redactor(`"${part}"`)]).toEqual(['Read [redacted] in eu.', '"[redacted]"']);
});

test.each([
  ['Go', String.raw`m'a\u0026d+e/u\"p-é`],
  ['.NET', String.raw`m\u0027a\u0026d\u002Be/u\u0022p-\u00E9`],
  ['PHP', String.raw`m'a&d+e\/u\"p-\u00e9`],
  ['HTML', 'm&#x27;a&amp;d+e/u&quot;p-é'],
  ['a shell', String.raw`m'\''a&d+e/u"p-é`],
  ['a path', 'm%27a%26d%2be/u%22p-é'],
])('a secret is removed as %s escapes it, also inside JSON', (_, text) => {
  const redactor = createRedactor({ DB_PASSWORD: `m'a&d+e/u"p-é` });
  expect([redactor(`<${text}>`), redactor(JSON.stringify(text))]).toEqual(['<[redacted]>', '"[redacted]"']);
});

test.each([
  'http://billing:8080,DOWN,ana@shop.invalid',
  'http://billing,12:30,ana@shop.invalid',
  'http://localhost:8080?email=ana@shop.invalid',
  '|http://billing:8080|ana@shop.invalid|',
])('%s holds no password', (text) => expect(createRedactor({})(text)).toBe(text));

test('ordinary text and settings stay as they are', () => {
  const env = {
    MAX_THINKING_TOKENS: '10000000',
    SSH_AUTH_SOCK: '/tmp/agent',
    GOOGLE_APPLICATION_CREDENTIALS: '/keys/project.json',
    GIT_AUTHOR_NAME: 'Test Author',
    GIT_CONFIG_KEY_0: 'safe.directory',
    OPENAI_API_KEY: 'placeholder',
    SHORT_KEY: 'a-1',
    PATH: '/usr/bin:/opt/homebrew/opt/node@20/bin',
    REGISTRY: 'http://localhost:4873/packages/@acme',
    BUILD_REPOSITORY_URI: 'https://Acme-Engineering-Tools@git.invalid/shop',
    IMAGE: 'node:20-bookworm@sha256:0a1b',
    REMOTE: 'ssh://git@git.invalid/shop.git',
  };
  const text = `${Object.values(env)} risk-project-management-plan-for-the-year sk-learn http://host:80/a@b ${'0a'.repeat(32)}\nAuthorization: Bearer $TOKEN`;
  expect(createRedactor(env)(text)).toBe(text);
});

test.each([
  ['JSON', JSON.stringify(SECRET).slice(1, -1)],
  ['a URL', encodeURIComponent(SECRET)],
  ['hex', Buffer.from(SECRET).toString('hex')],
  ['upper-case hex', Buffer.from(SECRET).toString('hex').toUpperCase()],
  ['base64', btoa(SECRET)],
  ['reverse', [...SECRET].reverse().join('')],
])('a secret in %s is removed', (_, form) => {
  expect(redact(`a ${form} b`)).toBe('a [redacted] b');
});

test('a secret is removed from encoded data wherever it lies, and however that is wrapped', () => {
  for (let offset = 0; offset < 120; offset++) {
    const data = Buffer.from(`${'x'.repeat(offset)}${SECRET}${'y'.repeat(70)}`);
    const wrapped = wrap(data.toString('base64'), 76);
    for (const text of [
      data.toString('base64'),
      data.toString('base64url'),
      wrapped,
      JSON.stringify(wrapped),
      wrap(data.toString('hex'), 60),
    ]) {
      expect(redact(text), text).toContain('[redacted]');
    }
  }
});

test.each(SHAPED)('what looks like a credential is removed, in text and in JSON (%#)', (shaped) => {
  expect(redact(`KEY=${shaped} next`)).toBe('KEY=[redacted] next');
  expect(redact(`\u001b[32m${shaped}`)).toBe('\u001b[32m[redacted]');
  expect(JSON.parse(redact(JSON.stringify(`line\n${shaped}\nnext`)))).toBe('line\n[redacted]\nnext');
});

test('a password in a URL and the value of an authorization header are removed', () => {
  expect(redact('postgres://app:hunter22@db/x')).toBe('postgres://app:[redacted]@db/x');
  expect(redact(`AUTHORIZATION: basic ${btoa('x-access-token:made-up')}`)).toBe('AUTHORIZATION: basic [redacted]');
});

test('redacted JSON is still JSON, and holds no secret', () => {
  const awkward = createRedactor({ A_TOKEN: SECRET, B_TOKEN: 'nothing-4f9d', C_TOKEN: 'made-up-4f9d\\' });
  const parts = [
    ...SHAPED,
    SECRET,
    'othing-4f9d',
    'made-up-4f9d',
    `pm_${'a'.repeat(36)}`,
    '\n',
    '\\',
    '"',
    '://a:',
    '@',
    '\u001b',
    ' ',
  ];
  const property = fc.property(fc.array(fc.constantFrom(...parts)), (chosen) => {
    expect(JSON.parse(awkward(JSON.stringify(chosen.join(''))))).not.toContain(SECRET);
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

test('megabytes of near misses are got through and left alone', () => {
  const misses = [
    'eyJ-',
    '1meyJ',
    '\\',
    'eyJaaaaaaaaa.x ',
    'a',
    'sk-',
    '://a:',
    '-----BEGIN PRIVATE KEY----- ',
    `${'A'.repeat(76)}\n`,
    '\\n',
    ' ',
  ];
  for (const miss of misses) {
    const text = miss.repeat(2e6 / miss.length);
    expect(redact(text) === text, miss).toBe(true);
  }
});

test('a variable that is passed to trials needs only a hint in its name', () => {
  const env = { SLACK_WEBHOOK_URL: 'https://hooks.invalid/T1/B2', TOKEN_PROD: 'made-up-4f9d', REGION: 'north-pole-1' };
  const text = Object.values(env).join(' ');
  expect(createRedactor(env, {}, Object.keys(env))(text)).toBe('[redacted] [redacted] north-pole-1');
});

test("a secret is removed from JSON inside JSON, as an agent's log holds a tool's answer", () => {
  const nested = (secret: string, token: string) => {
    const answer = JSON.stringify({ secret, Authorization: `Bearer ${token}` });
    return [answer, JSON.stringify({ answer })].map((output) => JSON.stringify({ output }));
  };
  expect(nested(SECRET, 'made-up-4f9d2c7b1e8a').map(redact)).toEqual(nested('[redacted]', '[redacted]'));
});

test.each([
  ['0123456789abcdef0a1b2c3d4e5f00112233aabb', 16],
  ['p@ss!w0rd-4f9d#2c7b1', 12],
  [`https://hooks.example.invalid/services/${'T0B1x'.repeat(5)}`, 32],
])('what a cut leaves of %s is removed from %i characters on', (secret, least) => {
  const redactor = createRedactor({ SERVICE_TOKEN: secret });
  for (let length = least; length < secret.length; length++) {
    const text = `key=${secret.slice(0, length)}… and …${secret.slice(-length)} at last`;
    expect(redactor(text)).toBe('key=[redacted]… and …[redacted] at last');
  }
  const short = `${secret.slice(0, least - 1)} ${secret.slice(1 - least)}`;
  expect(redactor(short)).toBe(short);
});

test('text that only starts as a secret path or a secret in JSON does is left alone', () => {
  const env = { A_CREDENTIALS: '/home/runner/work/temp/login', B_KEY: '{"type":"service_account","id":"4f9d"}' };
  const text = '{"type":"service_account","path":"/home/runner/work/temp/notes"}';
  expect(createRedactor(env)(text)).toBe(text);
});
