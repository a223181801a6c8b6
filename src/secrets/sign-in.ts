import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as z from 'zod';
import { sha256 } from '../basics/digest.js';
import { parseJson } from '../basics/json.js';
import { SetupError } from '../basics/problem.js';
import type { Note } from '../record/run-record.js';
import { pickVariables, variablesMatching } from '../sandbox/environment.js';
import { findProgram } from '../sandbox/probe.js';

/** A way into Claude Code that cannot go through the gateway. */
export interface SignIn {
  via: 'direct';
  /** Which service answers, such as `bedrock`. */
  service: string;
  env: Record<string, string>;
  /** By their path in the agent's home folder. */
  files: Record<string, string>;
  /** For the report. */
  note: Note;
  secrets: string[];
}

/** With no gateway between, the agent itself needs the way out of the network. */
const CONNECTION =
  /^((HTTPS?|NO)_PROXY|(https?|no)_proxy|NODE_EXTRA_CA_CERTS|ANTHROPIC_(BASE_URL|CUSTOM_HEADERS|DEFAULT_\w+_MODEL))$/;
const BEDROCK = /^(AWS_\w+|ANTHROPIC_BEDROCK_\w+|CLAUDE_CODE_(USE_BEDROCK|SKIP_BEDROCK_AUTH))$/;
const VERTEX =
  /^(CLOUD_ML_REGION|VERTEX_REGION_\w+|ANTHROPIC_VERTEX_\w+|G(OOGLE_)?CLOUD_PROJECT|CLAUDE_CODE_(USE_VERTEX|SKIP_VERTEX_AUTH))$/;
const GOOGLE_FILE = '.config/gcloud/application_default_credentials.json';
/** `name = value` in an AWS file, or `"name": "value"` in a Google one. */
const SECRET_IN_FILE = /(?:secret|token|key|key_id|authorization)"?\s*[=:]\s*"?([^"\r\n]+)/gi;
const storedSchema = z.object({
  claudeAiOauth: z.object({ accessToken: z.string().min(1), expiresAt: z.number().nullish() }),
});

const isOn = (value = ''): boolean => /^(1|true|yes|on)$/i.test(value);
const readIfThere = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');

function signIn(
  service: string,
  what: string,
  variables: Record<string, string>,
  files: Record<string, string> = {},
): SignIn {
  const inFiles = Object.values(files).flatMap((text) => [...text.matchAll(SECRET_IN_FILE)].map((hit) => hit[1] ?? ''));
  return {
    via: 'direct',
    service,
    env: variables,
    files: Object.fromEntries(Object.entries(files).filter(([, text]) => text)),
    note: {
      code: 'direct-sign-in',
      message: `The agent could read ${what}, which cannot go through the gateway. Costs are by the agent's own account, and caps are checked between trials.`,
    },
    secrets: [...inFiles, ...Object.values(pickVariables(variables, ['CLAUDE_CODE_OAUTH_TOKEN']))],
  };
}

async function bedrock(env: NodeJS.ProcessEnv, home: string): Promise<SignIn> {
  const { AWS_SHARED_CREDENTIALS_FILE: keys, AWS_CONFIG_FILE: config, ...variables } = variablesMatching(env, BEDROCK);
  // The files hold every profile, so they stay behind where the variables are enough.
  const enough = env.AWS_BEARER_TOKEN_BEDROCK || (env.AWS_ACCESS_KEY_ID && !env.AWS_PROFILE);
  return signIn('bedrock', 'the AWS credentials for Bedrock', variables, {
    '.aws/credentials': enough ? '' : await readIfThere(keys ?? join(home, '.aws/credentials')),
    '.aws/config': enough ? '' : await readIfThere(config ?? join(home, '.aws/config')),
  });
}

async function vertex(env: NodeJS.ProcessEnv, home: string): Promise<SignIn> {
  const text = await readIfThere(env.GOOGLE_APPLICATION_CREDENTIALS || join(home, GOOGLE_FILE));
  return signIn('vertex', 'the Google credentials for Vertex', variablesMatching(env, VERTEX), { [GOOGLE_FILE]: text });
}

async function fromKeychain(env: NodeJS.ProcessEnv): Promise<string> {
  const security = findProgram('security', env);
  if (!security) return '';
  const folder = env.CLAUDE_CONFIG_DIR?.normalize();
  const suffix = folder ? `-${sha256(folder).slice(0, 8)}` : '';
  const args = [
    'find-generic-password',
    ...(env.USER ? ['-a', env.USER] : []),
    '-s',
    `Claude Code-credentials${suffix}`,
    '-w',
  ];
  // Time for the user to answer the keychain's prompt.
  const options = { env: pickVariables(env, ['PATH', 'HOME', 'USER']), timeout: 120_000 };
  return promisify(execFile)(security, args, options).then(
    ({ stdout }) => stdout,
    () => '',
  );
}

function parseStored(text: string): z.infer<typeof storedSchema>['claudeAiOauth'] | undefined {
  return storedSchema.safeParse(parseJson(text.trim())).data?.claudeAiOauth;
}

/** Only the access token is handed on: a trial that used the refresh token would sign the user out. */
async function stored(env: NodeJS.ProcessEnv, home: string): Promise<SignIn> {
  const file = join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), '.credentials.json');
  const isLive = (login: ReturnType<typeof parseStored>): boolean =>
    !!login && (login.expiresAt ?? Infinity) > Date.now();
  const inFile = parseStored(await readIfThere(file));
  const login = isLive(inFile) ? inFile : (parseStored(await fromKeychain(env)) ?? inFile);
  if (!login) {
    const message = `--use-login found no Claude Code sign-in in ${file} or the macOS keychain.`;
    throw SetupError.of('no-login', message, 'Start `claude` and sign in, or set ANTHROPIC_API_KEY.');
  }
  if (!isLive(login)) {
    throw SetupError.of('no-login', 'Your stored Claude Code sign-in has expired.', 'Start `claude` once to renew it.');
  }
  return signIn('subscription', 'your stored Claude Code sign-in', { CLAUDE_CODE_OAUTH_TOKEN: login.accessToken });
}

/** The sign-in to use in place of a key, if any. A key wins over a token that merely lies in the environment. */
export async function readSignIn(
  env: NodeJS.ProcessEnv,
  useLogin: boolean,
  hasKey: boolean,
): Promise<SignIn | undefined> {
  const home = env.HOME || env.USERPROFILE || homedir();
  const token = env.CLAUDE_CODE_OAUTH_TOKEN?.trim();
  let found: SignIn | undefined;
  if (useLogin) found = await stored(env, home);
  else if (isOn(env.CLAUDE_CODE_USE_BEDROCK)) found = await bedrock(env, home);
  else if (isOn(env.CLAUDE_CODE_USE_VERTEX)) found = await vertex(env, home);
  else if (token && !hasKey)
    found = signIn('subscription', 'CLAUDE_CODE_OAUTH_TOKEN', { CLAUDE_CODE_OAUTH_TOKEN: token });
  return found && { ...found, env: { ...variablesMatching(env, CONNECTION), ...found.env } };
}
