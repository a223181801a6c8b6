const REDACTED = '<redacted>';

/** One word of a shell command, with its quotes and substitutions. A quote that is never closed takes the rest. */
const WORD = /(?:\$\([^()]*\)|[^\s'"\\]|\\[\s\S]?|'[^']*(?:'|$)|"(?:[^"\\]|\\[\s\S]?)*(?:"|$))+/g;
const ASSIGNMENT = /^((?:\$env:|--env=|[(;&|]+)?[A-Za-z_][\w.]*=)./s;
const CREDENTIAL_FLAG =
  /^(-u|--(proxy-)?user|--?([\w-]*[-_])?((api|access|auth|secret|private)?(key|token)|secret|pass(word|wd|phrase)?|auth(orization)?|bearer|credentials?|cookie|pat))$/i;
const HEADER_FLAG = /^(-H|--([\w-]*-)?headers?)$/;
const HEADER = /^([\w-]+)\s*:/;
const CREDENTIAL_HEADER = /^[\w-]*(authorization|key|token|secret|cookie)\s*:./i;
const JSON_CREDENTIAL = /((?:authorization|key|token|secret|password)\\?"\s*:\s*\\?")[^"\\]+/gi;

function redactHeader(word: string): string {
  const name = HEADER.exec(word.replace(/^['"]/, ''))?.[1];
  return name ? `'${name}: ${REDACTED}'` : REDACTED;
}

function redactValue(flag: string, value: string): string | undefined {
  if (HEADER_FLAG.test(flag)) return redactHeader(value);
  // `python -u script.py` is no user and password.
  if (flag === '-u' && !value.includes(':')) return undefined;
  return CREDENTIAL_FLAG.test(flag) ? REDACTED : undefined;
}

function redactWord(word: string): string {
  const assignment = ASSIGNMENT.exec(word);
  if (assignment) return assignment[1] + REDACTED;
  const [, flag, sign, value] = /^(--?[\w-]+(?==)|-[Hu])(=?)(.+)$/s.exec(word) ?? [];
  const hidden = flag && value && redactValue(flag, value);
  if (hidden) return `${flag}${sign}${hidden}`;
  // A quoted word may be a whole command, as after `sh -c`, or one assignment.
  const [, quote, inner] = /^(['"])(.*)\1$/s.exec(word) ?? [];
  if (CREDENTIAL_HEADER.test(inner ?? word)) return redactHeader(word);
  if (/^['"]?[{[]/.test(word)) return word.replace(JSON_CREDENTIAL, `$1${REDACTED}`);
  if (inner !== undefined) {
    const name = ASSIGNMENT.exec(inner)?.[1];
    return quote + (name ? name + REDACTED : redactCommand(inner.replaceAll('\\"', '"'))) + quote;
  }
  return word
    .replace(/(?<=:\/\/)[^/@\s]+(?=@)/, REDACTED)
    .replace(/(?<=[?&][\w-]*(?:key|token|secret|password|sig|signature)=)[^&\s]+/gi, REDACTED)
    .replace(/(?<=[;&|][A-Z_][A-Z\d_]*=).+/s, REDACTED);
}

/** A command with its inline variables, credential flags, headers and the credentials in its URLs hidden. */
export function redactCommand(command: string): string {
  let previous = '';
  return command.replace(WORD, (word) => {
    // A backslash at the end of a line is no value.
    if (/^\\\r?\n?$/.test(word)) return word;
    const flag = previous;
    previous = word.replace(/^(['"])(.*)\1$/, '$2');
    return (word.startsWith('--') ? undefined : redactValue(flag, word)) ?? redactWord(word);
  });
}
