import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCredentials } from '../../src/secrets/credentials.js';
import { createRedactor } from '../../src/secrets/redact.js';
import { programs } from '../sandbox/setting.js';
import { type Files, folder } from '../support/folders.js';

const login = (accessToken: string, expiresAt = Date.now() + 3_600_000) => ({
  claudeAiOauth: { accessToken, refreshToken: 'made-up-refresh', expiresAt },
  mcpOAuth: { server: 'made-up-other' },
});

/** With a made-up home, and no `PATH` on which to find the real keychain. */
function read(env: Record<string, string>, files: Files = {}, useLogin = false) {
  return readCredentials({ HOME: folder(files), ...env }, { useLogin });
}

test('a vendor has a credential only if a variable holds one', async () => {
  const env = { ANTHROPIC_API_KEY: ' ', OPENAI_API_KEY: 'one\n', GOOGLE_API_KEY: 'two', GEMINI_API_KEY: 'three' };
  expect(await read(env, { '.claude/.credentials.json': login('made-up-access') })).toEqual({
    openai: expect.objectContaining({ baseUrl: 'https://api.openai.com/v1', headers: { authorization: 'Bearer one' } }),
    google: expect.objectContaining({ headers: { 'x-goog-api-key': 'three' } }),
  });
});

test('a subscription token is handed over with a note, unless there is a key', async () => {
  const env = { CLAUDE_CODE_OAUTH_TOKEN: 'made-up', HTTPS_PROXY: 'http://proxy.invalid' };
  const { anthropic } = await read({ ...env, GITHUB_TOKEN: 'other' });
  expect(anthropic).toEqual(expect.objectContaining({ via: 'direct', env }));
  expect(anthropic).toHaveProperty(
    'note.message',
    expect.stringContaining('The agent could read CLAUDE_CODE_OAUTH_TOKEN'),
  );
  expect((await read({ ...env, ANTHROPIC_API_KEY: 'key' })).anthropic?.via).toBe('gateway');
});

test("Bedrock gets the AWS files only where the variables are not enough, and the files' secrets are redacted", async () => {
  const files = { '.aws/credentials': '[default]\naws_secret_access_key = made/up/secret1\n' };
  const env = { CLAUDE_CODE_USE_BEDROCK: '1', AWS_REGION: 'us-east-1' };
  const credentials = await read({ ...env, ANTHROPIC_API_KEY: 'key' }, files);
  expect(credentials.anthropic).toEqual(expect.objectContaining({ service: 'bedrock', env, files }));
  expect(createRedactor({}, credentials)('is made/up/secret1')).toBe('is [redacted]');
  expect((await read({ ...env, AWS_ACCESS_KEY_ID: 'id' }, files)).anthropic).toHaveProperty('files', {});
});

test("Vertex's key file goes where Google's library looks for it", async () => {
  const text = '{"client_secret": "made-up-secret1"}';
  const env = { CLAUDE_CODE_USE_VERTEX: 'true', CLOUD_ML_REGION: 'global' };
  const credentials = await read({ ...env, GOOGLE_APPLICATION_CREDENTIALS: join(folder({ key: text }), 'key') });
  const files = { '.config/gcloud/application_default_credentials.json': text };
  expect(credentials.anthropic).toEqual(expect.objectContaining({ service: 'vertex', env, files }));
  expect(createRedactor({}, credentials)(text)).not.toContain('made-up');
});

test('of a stored sign-in only the access token is handed over, and it is redacted', async () => {
  const CLAUDE_CONFIG_DIR = folder({ '.credentials.json': login('made-up-access') });
  const credentials = await read({ CLAUDE_CONFIG_DIR, ANTHROPIC_API_KEY: 'key' }, {}, true);
  expect(credentials.anthropic).toHaveProperty('env', { CLAUDE_CODE_OAUTH_TOKEN: 'made-up-access' });
  expect(JSON.stringify(credentials)).not.toMatch(/made-up-(refresh|other)/);
  expect(createRedactor({}, credentials)('made-up-access')).toBe('[redacted]');
});

test.skipIf(process.platform === 'win32')('the keychain is asked where the file is missing or stale', async () => {
  const security = `[ "$*" = "find-generic-password -a someone -s Claude Code-credentials -w" ] && echo '${JSON.stringify(login('from-keychain'))}'`;
  for (const files of [{}, { '.claude/.credentials.json': login('stale', 1) }]) {
    const { anthropic } = await read({ PATH: programs({ security }), USER: 'someone' }, files, true);
    expect(anthropic).toHaveProperty('env.CLAUDE_CODE_OAUTH_TOKEN', 'from-keychain');
  }
});

test.each([
  [null, 'found no Claude Code sign-in'],
  ['{"claudeAiOauth": made-up', 'found no Claude Code sign-in'],
  [login('made-up', 1), 'has expired'],
])('a stored sign-in of %j is an error with a remedy', async (content, message) => {
  await expect(read({}, { '.claude/.credentials.json': content }, true)).rejects.toThrow(
    new RegExp(`${message}.*Start \`claude\``),
  );
});
