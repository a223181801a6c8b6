// Tells the user's own words from a description of them, which a person would act out.
import { type Field, textIn } from './fields.js';

const QUOTED = /^[*_]?(?:"([^"]+)"|“([^“”]+)”|「([^「」]+)」|`([^`]+)`)[*_]?/;
const SAYS_IT_IS_VERBATIM = /prompt|query|question|request|user_message|提示词?|提问/;
const NARRATED = /^(?:(?:the|an?) )?(?:user|agent|assistant)\b|^(?:ask|tell|give) (?:it|the (?:agent|skill|model))\b/i;
const PLACEHOLDER =
  /(?:^|\s)(?:\[[a-z][^\]\n]*[ :][^\]\n]*\](?![([])|<[a-z]+[ _-][a-z _-]+>)|^(?:<.*>|\[.*\]|\.\.\.|…)$/im;

/** The quotation that a text opens with, and what follows it. */
export function quotationIn(text: string): { quoted: string; rest: string } | undefined {
  const [whole, ...inner] = QUOTED.exec(text) ?? [];
  return whole === undefined ? undefined : { quoted: inner.find(Boolean) ?? '', rest: text.slice(whole.length).trim() };
}

function isWhole(prompt: string): boolean {
  return prompt.trim() !== '' && !PLACEHOLDER.test(prompt);
}

/** Undefined where the field may be anything but the words to send. */
export function promptIn(field: Field): string | undefined {
  const [first, second] = field.parts;
  const text = textIn(field);
  const quotation = quotationIn(text);
  if (quotation?.rest === '') return isWhole(quotation.quoted) ? quotation.quoted : undefined;
  const isSetApart = first?.kind === 'quote';
  // Words beside a quotation may be more of the prompt, or a remark on it.
  if (isSetApart ? second : first?.kind === 'list' || /^["“「]/.test(text) || !SAYS_IT_IS_VERBATIM.test(field.key))
    return undefined;
  return isWhole(text) && !NARRATED.test(text) ? text : undefined;
}
