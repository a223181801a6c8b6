import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { RunRecord } from '../../../src/record/run-record.js';
import { HOSTILE } from '../../report/hostile.js';
import { behavior, fullRecord, gate, poisoned, record, routing } from '../../report/records.js';
import { runFiles } from '../../report/run-folder.js';
import { launchChromium } from '../../support/chromium.js';
import { cli } from '../../support/cli.js';
import { folder } from '../../support/folders.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** The page as the built CLI writes it. The test fails if it asks for anything, or logs or throws anything. */
async function open(run: RunRecord, options: BrowserContextOptions = {}, say?: (text: string) => string) {
  const output = folder(runFiles(run, say));
  expect(await cli(output, ['view', '.'], { BROWSER: 'true' })).toMatchObject({ status: 0, stderr: '' });
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(join(output, 'report.html')).href;
  const trouble: string[] = [];
  page.on('request', (request) => request.url() !== url && trouble.push(request.url()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return { page, output };
}

const listed = (page: Page) => page.locator('.row .name b').allTextContents();
const openCase = (page: Page, id: string) => page.locator('.row .name', { hasText: `/ ${id}` }).click();
const side = (page: Page, name: 'this change' | 'compare') => page.getByRole('region', { name });

test('the page has the verdict, the heat map and the trend', async () => {
  const { page } = await open(fullRecord());
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toContain('Skill evals failed');
  const cells = page.locator('.heat tbody tr', { hasText: 'notes' }).locator('td');
  expect(await cells.allTextContents()).toEqual(['1', '3', '']);
  const shades = await cells.evaluateAll((all) => all.map((cell) => getComputedStyle(cell).backgroundColor));
  expect(new Set(shades).size).toBe(3);
  expect(await page.getByRole('img', { name: '2026-01-03: 80%' }).count()).toBe(1);
  expect(await page.getByRole('img', { name: '2026-01-05: $0.50' }).count()).toBe(1);
});

test('the grid has a cell for each trial, failures first, and filters by text, result, skill and mode', async () => {
  const { page } = await open(fullRecord());
  expect(await page.locator('.cell').count()).toBe(77);
  expect((await listed(page)).slice(0, 2)).toEqual(['changelog', 'breaking']);
  await page.getByLabel('Filter by mode').selectOption('routing');
  expect(await listed(page)).toEqual(['changelog', 'summary', 'ship']);
  await page.getByLabel('Filter by result').selectOption('passing');
  await page.getByLabel('Filter by skill').selectOption('notes');
  expect(await listed(page)).toEqual(['summary']);
  await page.getByLabel('Filter by skill').selectOption('');
  await page.getByLabel('Filter cases').fill('STAGING ship');
  expect(await listed(page)).toEqual(['ship']);
});

test('a case has base and head side by side, with evidence, folded tool calls and the files made', async () => {
  const { page } = await open(fullRecord());
  await openCase(page, 'breaking');
  const [base, head] = [side(page, 'compare'), side(page, 'this change')];
  const [left, right] = [await base.boundingBox(), await head.boundingBox()];
  expect(left?.y).toBe(right?.y);
  expect(await base.innerText()).toContain('The notes name both breaking changes.');
  expect(await head.locator('blockquote').innerText()).toBe('Nothing breaks in 2.0.');
  for (const [summary, inside] of [
    ['shell', 'Remove --legacy'],
    ['NOTES.md', '# Notes by head'],
  ]) {
    expect(await head.innerText()).not.toContain(inside);
    await head.locator('summary', { hasText: summary }).click();
    expect(await head.innerText()).toContain(inside);
  }
});

test('a conversation shows its turns and how it ended', async () => {
  const { page } = await open(fullRecord());
  await openCase(page, 'asks-first');
  expect(await side(page, 'this change').innerText()).toMatch(
    /Turn 2: It asks.*judge_no.*The second turn failed.*Which folder\?.*Called: shell.*Turn 3 \(not run\)/s,
  );
});

test('the keyboard alone filters, moves about the grid, opens a trial and comes back', async () => {
  const { page } = await open(fullRecord());
  await page.keyboard.type('/regress-nothing');
  expect(await listed(page)).toEqual([]);
  await page.keyboard.press('Escape');
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter'])
    await page.keyboard.press(key);
  expect(await page.locator('dialog h2').innerText()).toContain('notes / breaking');
  expect(await side(page, 'this change').locator('> select option:checked').innerText()).toBe(
    'this change, follow-up 1: failed',
  );
  await page.keyboard.press('Escape');
  expect(await page.locator('dialog').isVisible()).toBe(false);
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('head, follow-up: failed');
});

test('marks outlast a reload, and `review` applies their export', async () => {
  const run = record(
    [behavior('fine'), behavior('harsh', { planned: 'F' }), behavior('manual', { planned: 'U' })],
    gate('strict'),
  );
  const { page, output } = await open(run);
  await openCase(page, 'harsh');
  await page.getByLabel('Whose mistake').selectOption('grader');
  await page.getByLabel('Note', { exact: true }).fill('It is named / in the table.');
  await page.reload();
  await openCase(page, 'manual');
  await page.getByLabel('Your decision').selectOption('passed');
  const button = page.locator('dialog').getByRole('button', { name: 'Export marks (2)' });
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  const downloads = folder();
  await download.saveAs(join(downloads, download.suggestedFilename()));

  const { status, stdout } = await cli(downloads, ['review', 'marks.json', output]);
  expect({ status, stdout }).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/on 0 of 1 .*As reviewed: pass/s),
  });
  const reviewed: RunRecord = JSON.parse(readFileSync(join(output, 'reviewed.json'), 'utf8'));
  expect(reviewed.cases.map((result) => result.outcome)).toEqual(['passed', 'passed', 'passed']);
  expect(reviewed.cases[1]?.trials[0]?.review?.note).toBe('It is named / in the table.');
});

test('every string is shown as text', async () => {
  const attack = `<zq-tag></script><!--<script>"'><img src=zq onerror=alert(1)>`;
  const spoil = (text: string) => `${attack}${text}${HOSTILE.join('')}`;
  const run = { ...poisoned(fullRecord(), spoil), startedAt: '2026-01-02T03:04:05Z' };
  const { page } = await open(run, {}, spoil);
  const strays = page.locator('zq-tag, img, [onerror], [onload], a:not([href^="#section-"])');
  for (const name of await page.locator('.row .name').all()) {
    await name.click();
    expect(await side(page, 'this change').innerText()).toContain(attack);
    expect(await strays.count()).toBe(0);
    await page.keyboard.press('Escape');
  }
  expect(await page.locator('.row').count()).toBe(11);
  expect(await page.locator('script').count()).toBe(3);
  expect(await page.locator('header').innerText()).toContain(attack);
});

test('the page follows a dark or light system', async () => {
  const { page } = await open(fullRecord());
  const colors = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await colors()).toBe('rgb(255, 255, 255)');
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await colors()).toBe('rgb(15, 19, 24)');
});

test('on a phone nothing is wider than the screen, even with long names', async () => {
  const run = { ...poisoned(fullRecord(), (text) => text + 'w'.repeat(120)), startedAt: '2026-01-02T03:04:05Z' };
  const { page } = await open(run, { viewport: { width: 360, height: 740 } });
  const overflow = (selector: string) => page.locator(selector).evaluate((node) => node.scrollWidth - node.clientWidth);
  expect(await overflow('html')).toBe(0);
  await page.locator('.row .name').nth(1).click();
  expect(await overflow('dialog')).toBe(0);
});

test('with 5,000 trials the page builds only what is shown, and still finds the last case', async () => {
  const cases = Array.from({ length: 5000 }, (_, index) => routing(`case-${index}`));
  const { page } = await open(record(cases));
  expect(await page.locator('*').count()).toBeLessThan(1500);
  await page.getByRole('button', { name: 'Show more' }).click();
  expect(await page.getByRole('status').innerText()).toBe('Showing 100 of 5000 cases');
  await page.getByLabel('Filter cases').fill('case-4999');
  await openCase(page, 'case-4999');
  expect(await side(page, 'this change').innerText()).toContain('git log --oneline');
});
