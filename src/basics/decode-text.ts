import { isUtf8 } from 'node:buffer';

const BYTE_ORDER_MARKS = { fffe: 'utf-16le', feff: 'utf-16be', efbbbf: 'utf-8' };

/** With no mark, UTF-16 shows in the zero half of its first character. */
function likelyEncoding(bytes: Buffer): string {
  if (bytes[0] && bytes[1] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1]) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/**
 * The one place that chooses an encoding. A byte-order mark decides, and is dropped. Give `unmarked` as `utf-8` for a
 * program's output, where one stray byte or a cut in mid-character must not change how the rest is read.
 */
export function decodeText(bytes: Buffer, unmarked = likelyEncoding(bytes)): string {
  const start = bytes.toString('hex', 0, 3);
  const encoding = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark))?.[1] ?? unmarked;
  // Some Node versions decode Windows-1252 as Latin-1 unless they are streaming, and lose its quotes and dashes.
  return new TextDecoder(encoding).decode(bytes, { stream: encoding === 'windows-1252' });
}
