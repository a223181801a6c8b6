import { unescape as percentDecoded } from 'node:querystring';

const NAMED = String.raw`(?:^|[\s;?&])(?:pwd|\w{0,32}(?:password|key|secret|token)) ?= ?`;
/** Each captures a password. Where one may end at several places, there is a pattern for each. */
const FORMS = [
  // A URL's. People leave `@` unescaped in it, and `/` too, which must not turn a port and a path into a password.
  String.raw`://[^\s:/]{0,256}:([^\s/$<{]{1,256})@`,
  String.raw`://[^\s:/]{0,256}:(?!\d+/)([^\s$<{]{1,256})@`,
  // A token in place of the user's name.
  String.raw`://(?=[\w.~%-]{0,256}\d)([\w.~%-]{16,256}):?(?:x-oauth-basic)?@`,
  // Go's MySQL driver, and Oracle's for Java.
  String.raw`^[\w.@-]{1,256}:(\S{1,256})@(?:\w+\(|/)`,
  String.raw`^jdbc:oracle:\w+:\w+/(\S{1,256})@`,
  // `Server=db;Password=…;`, `host=db password=…` and a URL's query.
  ...[
    String.raw`\{([^}]{1,256})\}`,
    '"([^"]+)"',
    "'([^']+)'",
    '([^;]+)',
    String.raw`([^\s;]+)`,
    String.raw`([^\s;&]+)`,
  ].map((value) => `${NAMED}(?=${value})`),
].map((form) => new RegExp(form, 'gi'));

/** What may be a password in a URL or a connection string, as it is written and as a program reads it. */
export function possiblePasswords(value: string): string[] {
  const written = FORMS.flatMap((form) => [...value.matchAll(form)].map(([, password = '']) => password));
  return written.flatMap((password) => [password, percentDecoded(password)]);
}
