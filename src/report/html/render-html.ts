import type { RunRecord } from '../../record/run-record.js';
import { escapeMarkup } from '../markup.js';
import { textOf } from '../outline/blocks.js';
import { outlineOf } from '../outline/outline.js';
import { blocksHtml, lineHtml } from './blocks-html.js';
import { dataHtml } from './data.js';
import { headHtml } from './head.js';
import { heatMapsHtml } from './heat-map.js';
import script from './page/main.ts?bundle';
import { trendHtml } from './trend.js';

function aboutHtml({ startedAt, revision, pullRequest, policy }: RunRecord): string {
  const facts = [
    revision &&
      `${revision.branch} at ${revision.commit.slice(0, 7)}${revision.dirty ? ', with uncommitted edits' : ''}`,
    pullRequest !== undefined && `pull request ${pullRequest}`,
    `gate: ${policy.gate}`,
    startedAt.replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC'),
  ];
  return escapeMarkup(facts.filter(Boolean).join(' · '));
}

function bodyHtml(record: RunRecord, outline: ReturnType<typeof outlineOf>): string {
  const grid = '<div id="grid"><noscript>The grid of cases and the transcripts need JavaScript.</noscript></div>';
  const sections = Object.entries({
    Summary: blocksHtml(outline.figures),
    Cases: record.cases.length > 0 ? grid : '',
    Findings: blocksHtml(outline.failures),
    [record.estimate ? 'Routing (estimate)' : 'Routing']: heatMapsHtml(record),
    'Earlier runs': trendHtml(record),
    Details: blocksHtml([...outline.problems, ...outline.details, ...outline.selection]),
  }).filter(([, html]) => html);
  const links = sections.map(([title], index) => `<a href="#section-${index}">${title}</a>`);
  return `<body>
<header class="${record.estimate ? 'estimate' : record.verdict}">
<h1>${lineHtml(outline.title)}</h1>
${blocksHtml([...outline.verdict, ...outline.caveats])}
<p class="muted">${aboutHtml(record)}<br>${lineHtml(outline.closing)}</p>
</header>
<nav aria-label="Sections">${links.join('')}</nav>
<main>
${sections.map(([title, html], index) => `<section id="section-${index}"><h2>${title}</h2>\n${html}</section>`).join('\n')}
</main>
<footer class="muted">skill-evals ${escapeMarkup(record.version)} · run ${escapeMarkup(record.id)}</footer>`;
}

/** `report.html` in pieces, so that a large run's is never in memory whole. */
export function* renderHtml(record: RunRecord, runFolder: string): Generator<string> {
  const outline = outlineOf(record);
  yield `${headHtml(textOf(outline.title), script)}\n${bodyHtml(record, outline)}\n`;
  if (record.cases.length > 0) {
    yield* dataHtml(record, runFolder);
    yield `<script type="module">${script}</script>\n`;
  }
  yield '</body>\n</html>\n';
}
