import type { Finding } from './decision.js';
import type { Exhibit } from './exhibit.js';

export const NOT_QUOTED = "(The judge's quotation is not in the evidence.)";

/** Letters and digits alone, since a judge drops markup and JSON's escapes as it copies. */
function lettersOf(text: string): string {
  return text.replace(/\\+[nrt]|[^\p{L}\p{N}]/gu, '').toLowerCase();
}

/** A report shows a quotation as the agent's own, so one that is not in the evidence is dropped, and the reason says so. */
export function withCheckedQuotation(finding: Finding, exhibit: Exhibit): Finding {
  const parts = finding.evidence.split(/\.{3}|…|\n/).map(lettersOf);
  const shown = lettersOf(exhibit.text);
  if (parts.every((part) => shown.includes(part))) return finding;
  return { ...finding, evidence: '', reason: `${finding.reason} ${NOT_QUOTED}`.trim() };
}
