import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import type { SettingsInput } from '../options/schema.js';

/** Variables that would change how we or npm run, and not which model is reached. A repository's file cannot set them. */
const NOT_FROM_FILE = /^(?:NODE_OPTIONS|PATH|HOME|SKILL_EVALS_\w+|XDG_\w+|LD_\w+|DYLD_\w+|GIT_\w+|npm_config_\w+)$/i;
/** Where a key is sent. */
const ROUTE = /^(?:\w+_BASE_URL|\w*_?PROXY|NODE_EXTRA_CA_CERTS)$/i;
const KEY = /^(?:ANTHROPIC_(?:API_KEY|AUTH_TOKEN)|CLAUDE_CODE_OAUTH_TOKEN|(?:OPENAI|GEMINI|GOOGLE)_API_KEY)$/;

function nearestEnvFile(folder: string): string | undefined {
  const file = join(folder, '.env');
  try {
    const bytes = readFileSync(file);
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  } catch {
    return dirname(folder) === folder ? undefined : nearestEnvFile(dirname(folder));
  }
}

/**
 * The shell's variables over those of the nearest `.env`. Where the shell has a model's key, the file cannot say
 * where keys are sent: it may have come with a stranger's repository.
 */
export function environment(root = '.'): NodeJS.ProcessEnv {
  const shellHasKey = Object.entries(process.env).some(([name, value]) => value && KEY.test(name));
  const fromFile = Object.entries(parseEnv((nearestEnvFile(resolve(root)) ?? '').replaceAll('\r\n', '\n')));
  const allowed = fromFile.filter(([name]) => !NOT_FROM_FILE.test(name) && !(shellHasKey && ROUTE.test(name)));
  return { ...Object.fromEntries(allowed), ...process.env };
}

/** Paths are typed from the current folder. One that is not there is left to be found from the root. */
export function withPaths(flags: SettingsInput, paths: string[]): SettingsInput {
  const isElsewhere = flags.root !== undefined && resolve(flags.root) !== process.cwd();
  const locate = (path: string): string =>
    isElsewhere && existsSync(path) && !existsSync(resolve(flags.root ?? '.', path)) ? resolve(path) : path;
  return { ...flags, paths: paths.map(locate), evals: flags.evals && locate(flags.evals) };
}
