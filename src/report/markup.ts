import { plainText } from '../basics/plain-text.js';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For the text and the double-quoted attributes of HTML and XML, without the characters that XML forbids. */
export function escapeMarkup(text: string): string {
  return plainText(text).replace(/[&<>"\ufffe\uffff]/g, (character) => ENTITIES[character] ?? '');
}
