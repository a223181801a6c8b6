import { sha256 } from '../basics/digest.js';

/** The id that the file gives, else one made of the prompt's first words and its hash. */
export function idOf(given: string | number | undefined, prompt: string): string {
  const id = String(given ?? '').trim();
  if (id) return id;
  const words =
    prompt
      .slice(0, 200)
      .toLowerCase()
      .match(/[\p{L}\p{N}]{1,20}/gu) ?? [];
  return [...words.slice(0, 4), sha256(prompt).slice(0, 6)].join('-');
}
