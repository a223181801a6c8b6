import { blocksHtml, lineHtml } from '../report/html/blocks-html.js';
import { headHtml } from '../report/html/head.js';
import { escapeMarkup } from '../report/markup.js';
import type { Coverage } from './coverage.js';
import { coverageBlocks, findingOf, summaryOf, TONES } from './outline.js';

function partHtml(part: Coverage['parts'][number], text: string): string {
  const tone = TONES[part.result];
  const label = `<p><span class="badge ${tone}">${part.result}</span> ${lineHtml(findingOf(part))}</p>`;
  return `<article class="part ${tone}">${label}<pre>${escapeMarkup(text.trim())}</pre></article>`;
}

/** The skill's text with its parts marked. */
export function coverageHtml(coverage: Coverage, skillText: string): string {
  const lines = skillText.split('\n');
  const unmarked = (from: number, to?: number): string => {
    const text = lines.slice(from, to).join('\n').trim();
    return text && `<pre class="part">${escapeMarkup(text)}</pre>`;
  };
  let drawn = 0;
  const sections = coverage.parts.map((part) => {
    if (!part.lines) return '';
    const [first, last] = part.lines;
    const before = unmarked(drawn, first - 1);
    drawn = last;
    return before + partHtml(part, lines.slice(first - 1, last).join('\n'));
  });
  const files = coverage.parts.flatMap((part) => (part.lines ? [] : partHtml(part, part.name)));
  return `${headHtml(`Coverage of ${coverage.skill}`)}
<body>
<header><h1>${lineHtml(summaryOf(coverage))}</h1></header>
<main>
${blocksHtml(coverageBlocks(coverage))}
<h2>SKILL.md</h2>
${sections.join('\n')}${unmarked(drawn)}
${files.length > 0 ? `<h2>Files</h2>\n${files.join('\n')}` : ''}
</main>
</body>
</html>
`;
}
