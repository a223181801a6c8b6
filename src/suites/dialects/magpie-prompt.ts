import { isObject } from '../../basics/json.js';
import type { Source } from '../source.js';

const SLOT = /\{\{|\}\}|\{(report|corpus|roster)\}/g;

/** The user's message, from the step's template or the built-in one. */
export function userPrompt(template: string | undefined, report: string, corpus?: Source, roster?: Source): string {
  const slots: Record<string, string> = { report, corpus: corpusText(corpus), roster: rosterText(roster) };
  const builtIn = [
    corpus && '## Corpus\n\n{corpus}',
    roster && '## Reporter roster\n\n{roster}',
    corpus || roster ? '## Report\n\n{report}' : '{report}',
    'Return JSON only.\n',
  ];
  return (template ?? builtIn.filter(Boolean).join('\n\n')).replace(
    SLOT,
    (part, slot) => slots[slot] ?? part.charAt(0),
  );
}

function corpusText(corpus: Source | undefined): string {
  const items = (corpus?.items() ?? []).map((item) => {
    const [number, title, body] = ['number', 'title', 'body'].map((key) => plain(item.at(key).value));
    return `#${number} | ${pythonQuoted(title ?? '')}\nBody: ${body}\n`;
  });
  return items.join('\n');
}

function rosterText(roster: Source | undefined): string {
  const entries = Object.entries(isObject(roster?.value) ? roster.value : {});
  return entries.map(([number, email]) => `#${number}: ${plain(email)}`).join('\n') || '(none)';
}

function plain(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? '');
}

/** As Python's `repr` writes a string, which is what the suites' answers were written against. */
function pythonQuoted(text: string): string {
  const escaped = text.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('\t', '\\t');
  return text.includes("'") && !text.includes('"') ? `"${escaped}"` : `'${escaped.replaceAll("'", "\\'")}'`;
}
