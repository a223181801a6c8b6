// Which values are secrets, and which parts of them.
import { isObject, parseJson } from '../basics/json.js';
import { possiblePasswords } from './connection-string.js';

const MIN_PART_LENGTH = 16;
const SECRET_NAME =
  /(^|[_-])((API)?KEY|(AUTH)?TOKEN|SECRET|PAT|AUTH|CREDENTIALS?)$|PASSW(OR)?D$|TOKEN_BEDROCK$|(^|_)SECRET_KEY_/i;
/** Enough for a variable that is passed to trials, which is how a skill gets a secret. */
export const SECRET_WORD = /KEY|TOKEN|SECRET|PASS|AUTH(?!OR_)|CREDENTIAL|WEBHOOK|COOKIE|DSN|CONNECTION_STRING/i;
/** A path, or a plain word such as a placeholder or a setting. */
export const NOT_A_SECRET = /^(\/[\w.-]+\/[\w./-]*\.\w+|[a-z]{1,12})$/;

export function passwordsIn(value: string): string[] {
  return possiblePasswords(value).filter((password) => !NOT_A_SECRET.test(password));
}

/** The texts in JSON, each with the name of its field. */
function fieldsOf(data: unknown, name = ''): [name: string, text: string][] {
  if (Array.isArray(data)) return data.flatMap((each) => fieldsOf(each, name));
  if (isObject(data)) return Object.entries(data).flatMap(([key, each]) => fieldsOf(each, key));
  return typeof data === 'string' ? [[name, data]] : [];
}

/** The secrets inside one that is JSON, such as a service account's. */
export function innerSecrets(secret: string): string[] {
  return fieldsOf(parseJson(secret)).flatMap(([name, text]) =>
    SECRET_WORD.test(name) && !NOT_A_SECRET.test(text) && !text.includes('://') ? text : passwordsIn(text),
  );
}

/** The long parts of a secret that has several, such as a header or a whole file: its lines, words and bare values. */
export function partsOf(secret: string): string[] {
  const fields = fieldsOf(parseJson(secret));
  const texts = fields.length > 0 ? fields.map(([, text]) => text) : [secret];
  // A part with a quote in it could match the quotes of JSON itself.
  const lines = texts.flatMap((text) => text.split(/\n|\\n|"/)).map((line) => line.trim());
  const words = lines.flatMap((line) => line.split(/\s/));
  const values = words.flatMap((word) => word.split(/[',;=<>]|:(?!\/\/)/)).filter((value) => /\d/.test(value));
  return [...lines, ...words, ...values].filter((part) => part.length >= MIN_PART_LENGTH && !part.startsWith('-----'));
}

export function secretsIn(env: NodeJS.ProcessEnv, passed: string[], marked: string[]): string[] {
  const isSecret = (name: string): boolean =>
    SECRET_NAME.test(name) || marked.includes(name) || (passed.includes(name) && SECRET_WORD.test(name));
  return Object.entries(env).flatMap(([name, value = '']) => [
    ...(isSecret(name) && !NOT_A_SECRET.test(value) ? [value.trim()] : []),
    ...passwordsIn(value),
  ]);
}
