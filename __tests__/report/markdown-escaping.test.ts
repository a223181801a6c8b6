import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/report/markdown.js';
import { markdownLine } from '../../src/report/markdown-text.js';
import { prose, quoted } from '../../src/report/outline/blocks.js';
import { commandsIn, HOSTILE, hostileText } from './hostile.js';
import { behavior, fullRecord, poisoned, REGRESSED, record } from './records.js';

const MARKER = '<!-- skill-evals -->';
const OUR_HTML = /^(?:<!-- skill-evals -->|<details><summary>[\w ,']+<\/summary>|<\/details>|<\/?(?:sub|del|ins)>)$/;
const OUR_NODES =
  'root heading paragraph text strong emphasis inlineCode code list listItem table tableRow tableCell html';

function nodesOf(markdown: string): Nodes[] {
  const all = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(all) : [])];
  return all(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
}

/** Fails if anything outside code is markup that we did not write, or text that GitHub would act on. */
function expectInert(markdown: string): Nodes[] {
  const nodes = nodesOf(markdown);
  const live = nodes.filter((node) => {
    if (node.type === 'html') return !OUR_HTML.test(node.value);
    if (node.type === 'text') return /[@#&<>[\]`\\|*_~]|:\w+:|\$(?!\d)|www\.|gh-\d/i.test(node.value);
    if (node.type === 'table') return node.children.some((row) => row.children.length !== node.align?.length);
    return !OUR_NODES.split(' ').includes(node.type);
  });
  expect(live).toEqual([]);
  expect(commandsIn(markdown)).toEqual([]);
  return nodes;
}

function layoutOf(nodes: Nodes[]): string[] {
  // How many runs of words differ depends on the words. Each that opens must close.
  const isEdit = (node: Nodes) => node.type === 'html' && /^<\/?(?:del|ins)>$/.test(node.value);
  expect(nodes.flatMap((node) => (isEdit(node) ? node.value : [])).join('')).toMatch(/^(?:<(del|ins)><\/\1>)*$/);
  return nodes.flatMap((node) => (isEdit(node) || node.type === 'text' || node.type === 'inlineCode' ? [] : node.type));
}

test('hostile text in every string of a record leaves the layout as it is with harmless text', () => {
  const run = fullRecord();
  const render = (extra: string) =>
    renderMarkdown(
      poisoned(run, (text) => `${extra}${text}${extra}`),
      { maxBytes: 1e6, marker: MARKER },
    );
  const clean = layoutOf(expectInert(render('x')));
  for (let start = 0; start < HOSTILE.length; start += 3) {
    const markdown = render(HOSTILE.slice(start, start + 3).join(' '));
    expect(markdown).toContain('zq');
    expect(markdown).toMatch(/<del>|<ins>/);
    expect(layoutOf(expectInert(markdown))).toEqual(clean);
  }
});

test('no mix of hostile pieces gets out of a record', () => {
  const run = record([behavior('a', REGRESSED)], { notes: [{ code: 'n', message: 'm' }] });
  fc.assert(
    fc.property(fc.array(hostileText, { minLength: 5, maxLength: 5 }), (texts) => {
      let next = 0;
      expectInert(
        renderMarkdown(
          poisoned(run, () => texts[next++ % texts.length] ?? ''),
          { maxBytes: 60_000 },
        ),
      );
    }),
    { seed: 2, numRuns: 60 },
  );
});

test('any sentence is one paragraph with no markup, and any quotation is one code span with the same words', () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      const sentence = layoutOf(expectInert(markdownLine([prose(text)])));
      expect(sentence).toEqual(prose(text) ? ['root', 'paragraph'] : ['root']);
      const span = quoted(text) as { quoted: string };
      expect(expectInert(markdownLine([span])).slice(2)).toMatchObject([{ type: 'inlineCode', value: span.quoted }]);
    }),
    { seed: 3, numRuns: 600 },
  );
});

test('an ordinary sentence stays running text', () => {
  const sentence = "It cost $0.75 (about 12%), didn't pass, and is in skills/notes/SKILL.md: set `A B`, then re-run.";
  expect(markdownLine([sentence])).toBe(sentence);
});

test('only a web address becomes the link to the report, and it cannot end the link early', () => {
  const links = (reportUrl: string) =>
    nodesOf(renderMarkdown(record([], { runUrl: 'https://zq.test' }), { maxBytes: 60_000, reportUrl })).flatMap(
      (node) => (node.type === 'link' ? [node.url] : []),
    );
  expect(links('javascript:alert(1)')).toEqual([]);
  expect(links('https://a.test/b?c=1) @zq')).toEqual(['https://a.test/b?c=1%29%20%40zq']);
});

test('300 KB of failures with emoji fit the limit, with the marker, the verdict and closed fences', () => {
  const prompt = `${'🎉'.repeat(180)} \`\`\``;
  const run = record(
    Array.from({ length: 400 }, (_, index) =>
      behavior(`case-${index}`, { ...REGRESSED, head: 'F'.repeat(12), base: 'P'.repeat(12) }, { prompt }),
    ),
  );
  expect(Buffer.byteLength(renderMarkdown(run, { maxBytes: 1e7 }))).toBeGreaterThan(300_000);
  for (const maxBytes of [60_000, 5000, 1000, 300, 100]) {
    const markdown = renderMarkdown(run, { maxBytes, marker: MARKER });
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
    expect(markdown.startsWith(`${MARKER}\n\n### ❌ Skill evals failed\n`)).toBe(true);
    // Text after an open fence or comment would be swallowed by it.
    expect(expectInert(`${markdown}\nend`).at(-1)).toMatchObject({ type: 'text', value: 'end' });
  }
  const comment = renderMarkdown(run, { maxBytes: 60_000 });
  const shown = comment.match(/^#### /gm)?.length ?? 0;
  expect(shown).toBeGreaterThanOrEqual(30);
  expect(comment).toContain(`and ${400 - shown} more in the full report`);
});

test('passes give way before failures do', () => {
  const passes = Array.from({ length: 500 }, (_, index) => behavior(`pass-${index}`));
  const failures = Array.from({ length: 20 }, (_, index) => behavior(`fail-${index}`, REGRESSED));
  const markdown = renderMarkdown(record([...passes, ...failures]), { maxBytes: 14_000 });
  expect(markdown.match(/^#### ❌/gm)).toHaveLength(20);
  expect(markdown).not.toContain('pass-499');
});
