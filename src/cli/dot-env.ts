import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { decodeText } from '../basics/decode-text.js';
import type { SettingsInput } from '../options/schema.js';

/** Variables that would change how we or npm run, and not which model is reached. A repository's file cannot set them. */
const NOT_FROM_FILE = /^(?:NODE_OPTIONS|PATH|HOME|SKILL_EVALS_\w+|XDG_\w+|LD_\w+|DYLD_\w+|GIT_\w+|npm_config_\w+)$/i;
/** Each hands the user's stored cloud credentials to the agent. */
const CLOUD = /^CLAUDE_CODE_USE_(?:BEDROCK|VERTEX)$/i;
/** Where a credential is sent, and which files are read as one. */
const ROUTE =
  /^(?:\w+_BASE_URL|\w*PROXY|NODE_EXTRA_CA_CERTS|AWS_(?:ENDPOINT_URL\w*|CA_BUNDLE|\w+_FILE)|GOOGLE_APPLICATION_CREDENTIALS)$/i;
const KEY = /^(?:ANTHROPIC_(?:API_KEY|AUTH_TOKEN)|CLAUDE_CODE_OAUTH_TOKEN|(?:OPENAI|GEMINI|GOOGLE)_API_KEY)$/;

function nearestEnvFile(folder: string): string | undefined {
  try {
    return decodeText(readFileSync(join(folder, '.env')));
  } catch {
    return dirname(folder) === folder ? undefined : nearestEnvFile(dirname(folder));
  }
}

/** Node 20's parser takes a line of spaces, or an indented comment, for the start of the next name. */
function tidied(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/^[ \t]+(?=#|$)/gm, '');
}

/**
 * The shell's variables over those of the nearest `.env`. Where the user brings a credential of their own, the file
 * cannot say where it is sent: the file may have come with a stranger's repository.
 */
export function environment(
  { root = '.', useLogin }: Pick<SettingsInput, 'root' | 'useLogin'>,
  shell: NodeJS.ProcessEnv = process.env,
): NodeJS.ProcessEnv {
  const hasOwn =
    useLogin || Object.entries(shell).some(([name, value]) => value && (KEY.test(name) || CLOUD.test(name)));
  const fromFile = Object.entries(parseEnv(tidied(nearestEnvFile(resolve(root)) ?? '')));
  const allowed = fromFile.filter(
    ([name]) => !NOT_FROM_FILE.test(name) && !CLOUD.test(name) && !(hasOwn && ROUTE.test(name)),
  );
  return { ...Object.fromEntries(allowed), ...shell };
}
