import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRedactor } from '../../src/secrets/redact.js';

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

test('ordinary text and settings stay as they are', () => {
  const env = {
    MAX_THINKING_TOKENS: '10000000',
    SSH_AUTH_SOCK: '/tmp/agent',
    GOOGLE_APPLICATION_CREDENTIALS: '/keys/project.json',
    GIT_AUTHOR_NAME: 'Test Author',
    GIT_CONFIG_KEY_0: 'safe.directory',
    OPENAI_API_KEY: 'placeholder',
    SHORT_KEY: 'a-1',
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
