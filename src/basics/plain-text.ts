import { stripVTControlCharacters } from 'node:util';

/** Control characters but tab and line feed, the marks that reorder text, and halves of surrogate pairs. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|\p{Bidi_Control}|\p{Cs}/gu;

// The Actions runner compares by culture, which skips invisible characters: they must not hide a command from us.
const COMMAND_AT_START = /^((?:[^\S\n]|[\p{DI}\p{Cf}])*:)(?=[\p{DI}\p{Cf}]*:)/gmu;
const COMMAND_ANYWHERE = /(#[\p{DI}\p{Cf}]*#[\p{DI}\p{Cf}]*)(?=\[)/gu;

/** Makes others' text safe for a terminal and for an Actions log: no escapes, and no `::` or `##[` command. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n')
    .replace(UNPRINTABLE, '')
    .replace(COMMAND_AT_START, '$1 ')
    .replace(COMMAND_ANYWHERE, '$1 ');
}

/** At most `max` UTF-16 units, with no character cut in half. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** `plainText` on one line of at most `max` characters. */
export function oneLine(text: string, max: number): string {
  return clip(plainText(clip(text, max * 4)).replace(/\s+/g, ' '), max);
}
