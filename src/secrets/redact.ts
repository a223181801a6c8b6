import { mapStrings } from '../basics/json.js';
import type { Credentials } from './credentials.js';
import { escapedForms, formsOf } from './encodings.js';
import { innerSecrets, NOT_A_SECRET, partsOf, passwordsIn, SECRET_WORD, secretsIn } from './find-secrets.js';

/** It holds no quote or backslash, and no escape is left cut in two, so redacted JSON stays JSON. */
export const REDACTED = '[redacted]';
const CUT_ESCAPE = /(?<!\\)(?:\\\\){0,8}\\(?=\[redacted\])/g;
/** Anything shorter would also turn up in ordinary text. */
const MIN_SECRET_LENGTH = 8;
const MIN_PIECE_LENGTH = 12;
/** One word. The pieces of a path or of JSON would turn up in ordinary text. */
const HAS_TELLING_PIECES = /^[^\s"\\/~][^\s"\\]*$/;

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
/** Between two lines, where a tool may have put a line's number or a diff's sign. */
const GAP = String.raw`[\s\d:|→-]|\\{1,2}[nrt]`;
const PRIVATE_KEY = new RegExp(
  `-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:(?:${GAP}){0,30}[A-Za-z0-9+/=]{16,}){1,200}(?:(?:${GAP}|[A-Za-z+/=]){0,80}-----END [A-Z ]{0,20}PRIVATE KEY-----)?`,
  'g',
);
/** Not a port that a query or another column follows, with an e-mail address in it. */
const URL_PASSWORD = /(:\/\/[^\s:/@"\\,;|?#]{0,256}:)(?!\d{2,5}[,;|?#')\]>])([^\s/@"\\$<{]{1,256})@/g;
const AUTHORIZATION = /(authorization\\{0,7}["']?: ?\\{0,7}["']?(?:bearer|basic|token) )[\w.~+/=-]{16,}/gi;
/** What `base64` and `xxd -p` print: a secret may lie across two of the lines. */
const WRAPPED = /(?<!\\)(?<!(?<!\\)[A-Za-z0-9+/])(?:[A-Za-z0-9+/]{60,76}(?:\r?\n|\\n)){1,2000}[A-Za-z0-9+/]*={0,2}/g;

/** Messages cut long text before it is redacted, which can leave the start or the end of a secret. */
function withoutPieces(text: string, secret: string): string {
  const half = Math.ceil(secret.length / 2);
  // The first characters of a URL say nothing.
  const least = Math.max(MIN_PIECE_LENGTH, secret.includes('://') ? half : Math.min(half, 16));
  const [start, end] = [secret.slice(0, least), secret.slice(-least)];
  const afterStarts = text.split(start).map((part, index) => {
    let length = 0;
    while (index > 0 && length < part.length && part[length] === secret[least + length]) length++;
    return part.slice(length);
  });
  const beforeEnds = afterStarts
    .join(REDACTED)
    .split(end)
    .map((part, index, { length: count }) => {
      let length = 0;
      while (index < count - 1 && length < part.length && part.at(-1 - length) === secret.at(-1 - least - length))
        length++;
      return part.slice(0, part.length - length);
    });
  return beforeEnds.join(REDACTED);
}

export interface Redactor {
  (text: string): string;
  /** Takes on the secrets among variables that a trial gets later, as from a hook. */
  learn(variables: Record<string, string>): void;
}

/**
 * Removes the secrets of the environment and of `credentials`, plain or encoded, and whatever looks like one.
 * `passed` names the variables that trials get, and `marked` those that are secrets whatever their names.
 */
export function createRedactor(
  env: NodeJS.ProcessEnv,
  credentials: Credentials = {},
  passed: string[] = [],
  marked: string[] = [],
): Redactor {
  const ofCredentials = Object.values(credentials).flatMap((credential) => credential.secrets);
  const secrets = [...secretsIn(env, passed, marked), ...ofCredentials];
  let redact = redactSecrets(secrets, secrets);
  const learn: Redactor['learn'] = (variables) => {
    const added = secretsIn(variables, Object.keys(variables), marked).filter((each) => !secrets.includes(each));
    if (added.length === 0) return;
    secrets.push(...added);
    redact = redactSecrets(secrets, secrets);
  };
  return Object.assign((text: string) => redact(text), { learn });
}

/** The same for these values, whatever their names. A path or a plain word is spared unless its name says that it is a secret. */
export function redactorOf(named: [name: string, value: string][]): (text: string) => string {
  const isSecret = ([name, value]: [string, string]): boolean => SECRET_WORD.test(name) || !NOT_A_SECRET.test(value);
  return redactSecrets(
    named.filter(isSecret).flatMap(([, value]) => [value.trim(), ...passwordsIn(value)]),
    named.flatMap(([name, value]) => (SECRET_WORD.test(name) ? value.trim() : [])),
  );
}

function redactSecrets(values: string[], alsoInPieces: string[]): (text: string) => string {
  const fields = alsoInPieces.flatMap(innerSecrets);
  const parts = [...new Set(alsoInPieces.flatMap(partsOf))];
  const cut = [...alsoInPieces, ...fields].filter(
    (secret) => secret.length > MIN_PIECE_LENGTH && HAS_TELLING_PIECES.test(secret),
  );
  const long = [...new Set([...values, ...fields])].filter((secret) => secret.length >= MIN_SECRET_LENGTH);
  const forms = [...new Set(long.flatMap(formsOf))];
  // Longest first, since one secret may hold another.
  const longestFirst = (a: string, b: string): number => b.length - a.length;
  forms.sort(longestFirst);
  const others = [...long, ...parts].sort(longestFirst).map((each) => escapedForms(each) ?? each);

  function redactWrapped(block: string): string {
    const joined = block.replace(/\r?\n|\\n/g, '');
    return forms.some((form) => joined.includes(form)) ? REDACTED : block;
  }
  return (text) => {
    if (text.length < MIN_SECRET_LENGTH) return text;
    const withoutWhole = forms
      .reduce((rest, form) => rest.replaceAll(form, REDACTED), text.replace(WRAPPED, redactWrapped))
      .replace(PRIVATE_KEY, REDACTED)
      .replace(TOKEN, REDACTED)
      .replace(URL_PASSWORD, `$1${REDACTED}@`)
      .replace(AUTHORIZATION, `$1${REDACTED}`);
    const withoutOthers = others.reduce<string>((rest, form) => rest.replaceAll(form, REDACTED), withoutWhole);
    // Last, since another token with the same start would no longer be known by its shape.
    return cut.reduce(withoutPieces, withoutOthers).replace(CUT_ESCAPE, '$&\\');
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
