import { asksOnlyForAbsence } from './absence.js';
import type { Criterion, JudgeAnswer } from './decision.js';
import type { JudgeEvidence } from './judge-evidence.js';

export const NOT_QUOTED = "(The judge's quotation is not in the evidence.)";

const ELISION = /\.{3,}|…|\n/;
/** Where a judge joins passages without marking a gap. */
const JOINT = /(?<=[.;!?])\s+|["”`'],?\s+(?:(?:and|then|and then|[/|→+-]|->)\s+)?["“`']/;
const JSON_KEY = /\\*"[\w-]+\\*"\s*:/;
const VERDICT = /^(?=.*\bid\W+\d)(?=.*\b(?:passed\W+true|score\W+\d))/s;
const FILLERS = new Set(
  'a an and are as at be been but by for from has have i in is it its not of on or that the there this to was were will with you'.split(
    ' ',
  ),
);
/** A passage with fewer bytes than this, in words that are no fillers, could be found in almost any run. */
const LEAST_BYTES = 5;

function unescaped(text: string): string {
  return text
    .replace(/\\+u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\+[nrt]/g, ' ')
    .normalize('NFKC')
    .toLowerCase();
}

function wordsOf(text: string): string[] {
  return unescaped(text).match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** Letters and whole numbers alone, since a judge drops markup, spacing and JSON's escapes as it copies. */
function lettersOf(text: string): string {
  return unescaped(text).replace(/(\p{N}+)|[^\p{L}\p{N}]+/gu, (_, number) => (number ? `<${number}>` : ''));
}

/** Holds what a judge replies against what it was shown. */
export class Quotations {
  private readonly shown: string;
  private readonly work: string[];
  private readonly labels: string[];

  constructor(private readonly material: JudgeEvidence) {
    this.shown = lettersOf(material.text);
    this.work = material.work.map(lettersOf);
    this.labels = [...new Set(material.labels.map(lettersOf))].filter(Boolean).sort((a, b) => b.length - a.length);
  }

  /** Whether every field of an object in the reply stands in the evidence, so that the judge only repeats it. */
  repeats(entry: Record<string, unknown>): boolean {
    return Object.entries(entry).every(
      ([key, value]) => value === '' || this.shown.includes(lettersOf(`${key} ${JSON.stringify(value)}`)),
    );
  }

  /**
   * Undefined for a pass that its quotation does not bear out. Any other decision stands. Reports show a quotation as
   * the agent's words, so one that is not in the evidence is dropped, and the reason says so.
   */
  check(given: JudgeAnswer, criterion: Criterion, imagesSeen: string[]): JudgeAnswer | undefined {
    const passages = given.evidence.split(ELISION).flatMap((part) => (this.holds(part) ? part : part.split(JOINT)));
    const found = passages.every((passage) => this.holds(passage));
    if (found && passages.some((passage) => this.showsWork(passage, criterion))) return given;
    if (citesImage(given, imagesSeen)) return given;
    if (needsQuotation(given, criterion)) return undefined;
    return found ? given : { ...given, evidence: '', reason: `${given.reason} ${NOT_QUOTED}`.trim() };
  }

  /** A passage's letters, with and without the labels that may lead it, as in "tool call Bash: ls". */
  private readings(passage: string): string[] {
    const strip = (letters: string): string[] =>
      this.labels.filter((label) => letters.startsWith(label)).map((label) => letters.slice(label.length));
    const whole = lettersOf(passage);
    return [whole, ...strip(whole), ...strip(whole).flatMap(strip)];
  }

  private holds(passage: string): boolean {
    return this.readings(passage).some((letters) => this.shown.includes(letters));
  }

  private showsWork(passage: string, criterion: Criterion): boolean {
    if (VERDICT.test(passage)) return false;
    if (passage.trim() && this.material.work.some((piece) => piece.trim() === passage.trim())) return true;
    const asked = new Set(wordsOf(criterion.text));
    return [passage, ...passage.split(JSON_KEY)].some((part) => {
      const words = wordsOf(part).filter((word) => !FILLERS.has(word));
      const telling = Buffer.byteLength(words.join('')) >= LEAST_BYTES || words.some((word) => asked.has(word));
      return this.readings(part).some((letters, index) => {
        const enough = telling && (index === 0 || letters.length >= LEAST_BYTES);
        return letters && this.work.some((piece) => (enough ? piece.includes(letters) : piece === letters));
      });
    });
  }
}

function citesImage({ evidence, reason }: JudgeAnswer, seen: string[]): boolean {
  const said = `${evidence}\n${reason}`;
  const named = (path: string): boolean => said.includes(path.slice(path.lastIndexOf('/') + 1));
  return seen.length > 0 && /\p{L}/u.test(evidence) && (seen.some(named) || /\b(image|picture|screenshot)/i.test(said));
}

function needsQuotation({ value }: JudgeAnswer, { form, text, passes }: Criterion): boolean {
  return form !== 'forbidden' && value !== false && (passes?.(value) ?? true) && !asksOnlyForAbsence(text);
}
