import type { Criterion, JudgeAnswer } from './decision.js';
import type { JudgeEvidence } from './judge-evidence.js';

export const NOT_QUOTED = "(The judge's quotation is not in the evidence.)";

/** A quotation that starts with this many letters of the check's sentence is a copy of it. */
const COPY_LETTERS = 60;

/** Letters and digits alone, since a judge drops markup and JSON's escapes as it copies. */
function lettersOf(text: string): string {
  return text.replace(/\\+[nrt]|[^\p{L}\p{N}]/gu, '').toLowerCase();
}

/**
 * Reports show a quotation as the agent's words, so one that is not in the evidence is dropped, and the reason says so.
 * Undefined where the judge's only evidence is the check's own sentence, as happens with small models.
 */
export function withCheckedQuotation(
  given: JudgeAnswer,
  criterion: Criterion,
  material: JudgeEvidence,
): JudgeAnswer | undefined {
  const parts = given.evidence.split(/\.{3}|…|\n/).map(lettersOf);
  const shown = lettersOf(material.text);
  if (parts.every((part) => shown.includes(part))) return given;
  // A description of an image may rightly repeat the check's sentence.
  const needsQuotation = criterion.form !== 'forbidden' && given.value !== false && material.images.length === 0;
  if (needsQuotation && lettersOf(criterion.text).includes(parts.join('').slice(0, COPY_LETTERS))) return undefined;
  return { ...given, evidence: '', reason: `${given.reason} ${NOT_QUOTED}`.trim() };
}
