import { mapStrings } from '../basics/json.js';
import type { Credentials } from './credentials.js';

/** It holds no quote or backslash, and no escape is left cut in two, so redacted JSON stays JSON. */
export const REDACTED = '[redacted]';
const CUT_ESCAPE = /(?<!\\)(?:\\\\){0,8}\\(?=\[redacted\])/g;
/** Anything shorter would also turn up in ordinary text. */
const MIN_SECRET_LENGTH = 8;
const SECRET_NAME =
  /(^|[_-])((API)?KEY|(AUTH)?TOKEN|SECRET|PAT|AUTH|CREDENTIALS?)$|PASSW(OR)?D$|TOKEN_BEDROCK$|(^|_)SECRET_KEY_/i;
/** Enough for a variable that is passed to trials, which is how a skill gets a secret. */
export const SECRET_WORD = /KEY|TOKEN|SECRET|PASS|AUTH(?!OR_)|CREDENTIAL|WEBHOOK|COOKIE|DSN|CONNECTION_STRING/i;
/** A path, or a plain word such as a placeholder or a setting. */
const NOT_A_SECRET = /^(\/[\w.-]+\/[\w./-]*\.\w+|[a-z]{1,12})$/;

/** At the start of a word, which in JSON may follow `\n`, and in a terminal's output a colour. */
const START = String.raw`(?:(?<!\\)(?<!(?<!\\)[\w-])|(?<=\dm))`;
const TOKENS = [
  String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`,
  'sk-[A-Za-z0-9]{32,}',
  'gh[pousr]_[A-Za-z0-9_]{30,}',
  String.raw`github_pat_\w{30,}`,
  String.raw`glpat-[\w-]{20,}`,
  '(?:npm|hf)_[A-Za-z0-9]{30,}',
  String.raw`pypi-AgE[\w-]{30,}`,
  String.raw`xox[abeprs]-[\w-]{16,}`,
  '[sr]k_live_[A-Za-z0-9]{16,}',
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
  String.raw`AIza[\w-]{35,}`,
  String.raw`ya29\.[\w-]{20,}`,
  String.raw`eyJ[\w-]{8,512}\.eyJ[\w-]{8,}\.[\w-]*`,
  'skill-evals-pass-[a-f0-9]{48}',
];
const TOKEN = new RegExp(`${START}(?:${TOKENS.join('|')})`, 'g');
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:(?:\s|\\{1,2}[nr]){0,20}[A-Za-z0-9+/=]{16,}){1,200}(?:(?:[\sA-Za-z0-9+/=]|\\{1,2}[nr]){0,60}-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"\\]{0,256}:)([^\s/@"\\$<{]{1,256})@/g;
const AUTHORIZATION = /(authorization\\{0,7}["']?: ?\\{0,7}["']?(?:bearer|basic|token) )[\w.~+/=-]{16,}/gi;
/** What `base64` and `xxd -p` print: a secret may lie across two of the lines. */
const WRAPPED = /(?<!\\)(?<!(?<!\\)[A-Za-z0-9+/])(?:[A-Za-z0-9+/]{60,76}(?:\r?\n|\\n)){1,2000}[A-Za-z0-9+/]*={0,2}/g;

function passwordsIn(value: string): string[] {
  return [...value.matchAll(URL_PASSWORD)]
    .map((hit) => hit[2] ?? '')
    .filter((password) => !NOT_A_SECRET.test(password));
}

function secretsIn(env: NodeJS.ProcessEnv, passed: string[]): string[] {
  const isSecret = (name: string): boolean =>
    SECRET_NAME.test(name) || (passed.includes(name) && SECRET_WORD.test(name));
  return Object.entries(env).flatMap(([name, value = '']) => [
    ...(isSecret(name) && !NOT_A_SECRET.test(value) ? [value.trim()] : []),
    ...passwordsIn(value),
  ]);
}

/** Inside longer data a secret has three forms in base64, by its offset. Their edges depend on its neighbours. */
function base64Forms(bytes: Buffer): string[] {
  const inner = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64'), ...inner].flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]);
}

function formsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const hex = bytes.toString('hex');
  const quoted = (text: string): string => JSON.stringify(text).slice(1, -1);
  const reversed = [...secret].reverse().join('');
  return [
    secret,
    quoted(secret),
    // An agent's log is JSON, and holds tools' answers, which may be JSON that holds more.
    quoted(quoted(secret)),
    quoted(quoted(quoted(secret))),
    encodeURIComponent(bytes.toString()),
    reversed,
    hex,
    hex.toUpperCase(),
    ...base64Forms(bytes),
  ].map((form) => form.replace(/\\+$/, ''));
}

/** Removes the secrets of the environment and of `credentials`, plain or encoded, and whatever looks like one. */
export function createRedactor(
  env: NodeJS.ProcessEnv,
  credentials: Credentials = {},
  passed: string[] = [],
): (text: string) => string {
  const ofCredentials = Object.values(credentials).flatMap((credential) => credential.secrets);
  return redactSecrets([...secretsIn(env, passed), ...ofCredentials]);
}

/** The same for these values, whatever their names. A path or a plain word is spared unless its name says that it is a secret. */
export function redactorOf(named: [name: string, value: string][]): (text: string) => string {
  const isSecret = ([name, value]: [string, string]): boolean => SECRET_WORD.test(name) || !NOT_A_SECRET.test(value);
  return redactSecrets(named.filter(isSecret).flatMap(([, value]) => [value.trim(), ...passwordsIn(value)]));
}

function redactSecrets(secrets: string[]): (text: string) => string {
  const forms = [...new Set(secrets.filter((secret) => secret.length >= MIN_SECRET_LENGTH).flatMap(formsOf))];
  // Longest first, since one secret may hold another.
  forms.sort((a, b) => b.length - a.length);

  function redactWrapped(block: string): string {
    const joined = block.replace(/\r?\n|\\n/g, '');
    return forms.some((form) => joined.includes(form)) ? REDACTED : block;
  }
  return (text) => {
    if (text.length < MIN_SECRET_LENGTH) return text;
    return forms
      .reduce((rest, form) => rest.replaceAll(form, REDACTED), text.replace(WRAPPED, redactWrapped))
      .replace(CUT_ESCAPE, '$&\\')
      .replace(PRIVATE_KEY, REDACTED)
      .replace(TOKEN, REDACTED)
      .replace(URL_PASSWORD, `$1${REDACTED}@`)
      .replace(AUTHORIZATION, `$1${REDACTED}`);
  };
}

/** A copy of plain data with `redact` applied to every string in it, keys included. */
export function redactAll<T>(value: T, redact: (text: string) => string): T {
  return mapStrings(value, redact);
}

/** Whether `recorded` is `text`, but for what was redacted. */
export function isRecordOf(recorded: string, text: string): boolean {
  const [first = '', ...middle] = recorded.split(REDACTED);
  const last = middle.pop();
  if (last === undefined) return recorded === text;
  let at = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}
