// The ways in which programs write a secret out.

const MAX_ESCAPED_LENGTH = 512;

/** Inside longer data a secret has three forms in base64, by its offset. Their edges depend on its neighbours. */
function base64Forms(bytes: Buffer): string[] {
  const inner = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64'), ...inner].flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]);
}

export function formsOf(secret: string): string[] {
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

/** One character as JSON, a shell, a URL or HTML may escape it. Languages differ in which characters they escape. */
function anyEscapeOf(characters: string): string {
  const code = characters.charCodeAt(0).toString(16).padStart(4, '0');
  const escapes = [`\\\\{0,16}\\u${code}`, String.raw`\\{1,8}u${code}`, `%${code.slice(2)}`, String.raw`&#?\w{2,6};`];
  if (characters === "'") escapes.push(String.raw`'\\{1,8}''`);
  return `(?:${escapes.join('|')})`;
}

/** Finds a secret whichever of its punctuation is escaped. None for one that has no punctuation, or is very long. */
export function escapedForms(secret: string): RegExp | undefined {
  const pattern = secret.replace(/\\+$/, '').replace(/\\+|[^\w-]/g, anyEscapeOf);
  return pattern.includes('(') && secret.length <= MAX_ESCAPED_LENGTH ? new RegExp(pattern, 'gi') : undefined;
}
