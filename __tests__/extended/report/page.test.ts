import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { RunRecord } from '../../../src/record/run-record.js';
import { HOSTILE } from '../../report/hostile.js';
import { behavior, cutShort, fullRecord, gate, poisoned, record, routing } from '../../report/records.js';
import { runFiles } from '../../report/run-folder.js';
import { isJudging, judge } from '../../servers/judge.js';
import { say } from '../../servers/model.js';
import { launchChromium } from '../../support/chromium.js';
import { cli, run, scriptedModel } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
import { skill, suite } from '../../support/library.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** The page as the built CLI writes it. The test fails if it asks for anything, or logs or throws anything. */
async function open(run: RunRecord, options: BrowserContextOptions = {}, say?: (text: string) => string) {
  const output = folder(runFiles(run, say));
  expect(await cli(output, ['view', '.'], { BROWSER: 'true' })).toMatchObject({ status: 0, stderr: '' });
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(join(output, 'report.html')).href;
  const trouble: string[] = [];
  page.on('request', (request) => !request.url().startsWith(url) && trouble.push(request.url()));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  onTestFinished(async () => {
    await context.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return { page, output, url };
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

test('after a cap, the grid and the case have as many trials as the head of the page counts', async () => {
  const { page } = await open(record([cutShort('a')], { stopped: { cause: 'budget', message: 'It reached $10.' } }));
  expect(await page.locator('body').innerText()).toContain('2 trials · ');
  expect(await page.locator('.cell').allTextContents()).toEqual(['✗', '✗']);
  await openCase(page, 'a');
  expect(
    await page.getByLabel('Trials of this change').locator('option', { hasText: 'this change' }).allTextContents(),
  ).toEqual(['this change, trial 1: failed', 'this change, follow-up 2: failed']);
  expect(await side(page, 'compare').count()).toBe(0);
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
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('this change, follow-up: failed');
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
  await page.keyboard.press('Escape');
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
  const strays = page.locator('zq-tag, img, [onerror], [onload], a:not([href^="#"])');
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

const isOpen = (page: Page) => page.locator('dialog').isVisible();
const twoFailures = () =>
  record([behavior('one', { planned: 'F' }), behavior('two', { planned: 'F' }), behavior('fine')], gate('strict'));

test('a filter and a search find what failed and a label as it is shown, and one click clears them', async () => {
  const run = fullRecord();
  const { page } = await open(run);
  const failed = run.cases.filter(({ outcome }) => outcome === 'failed').map(({ id }) => id);
  await page.getByLabel('Filter by result').selectOption('Everything that failed');
  expect((await listed(page)).sort()).toEqual(failed.sort());
  await page.getByLabel('Filter cases').fill('notes / breaking');
  expect(await listed(page)).toEqual(['breaking']);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  expect([(await listed(page)).length, await page.getByLabel('Filter cases').inputValue()]).toEqual([
    run.cases.length,
    '',
  ]);
  await page.getByLabel('Filter cases').fill('failed');
  expect(await listed(page)).toEqual(expect.arrayContaining(failed));
  expect(await listed(page)).not.toContain('summary');
});

test('a case has an address, and Back closes it and keeps the filters', async () => {
  const { page } = await open(fullRecord());
  await page.getByLabel('Filter by mode').selectOption('routing');
  await openCase(page, 'changelog');
  const address = page.url();
  await page.goBack();
  expect([await isOpen(page), await page.getByLabel('Filter by mode').inputValue(), await listed(page)]).toEqual([
    false,
    'routing',
    ['changelog', 'summary', 'ship'],
  ]);
  const other = await page.context().newPage();
  await other.goto(address);
  expect(await other.locator('dialog h2').innerText()).toContain('notes / changelog');
  await other.getByRole('button', { name: 'Close' }).click();
  await expect.poll(() => other.url()).toMatch(/#mode=routing$/);
});

test('a finding leads to its case, and a cell of the routing matrix to its cases', async () => {
  const { page } = await open(fullRecord());
  await page.locator('.card h3', { hasText: 'breaking' }).click();
  expect(await page.locator('dialog h2').innerText()).toContain('notes / breaking');
  await page.keyboard.press('Escape');
  await expect.poll(() => page.url()).not.toContain('case=');
  await page.locator('.heat td.bad').click();
  expect(await listed(page)).toEqual(['changelog']);
  expect(await page.locator('.filters .badge').innerText()).toBe('expected notes, fired deploy');
});

test('the marks of two tabs are both kept, and shown in the grid', async () => {
  const { page, url } = await open(twoFailures());
  const other = await page.context().newPage();
  await other.goto(url);
  for (const [tab, id] of [
    [page, 'one'],
    [other, 'two'],
  ] as const) {
    await openCase(tab, id);
    await tab.getByLabel('Whose mistake').selectOption('agent');
    await tab.keyboard.press('Escape');
    await expect.poll(() => other.locator('.cell.marked').count()).toBe(id === 'one' ? 1 : 2);
  }
  await page.reload();
  await page.getByLabel('Filter by result').selectOption('Marked by you');
  expect([await listed(page), await page.locator('.cell.marked').count()]).toEqual([['one', 'two'], 2]);
});

test.each([
  ['full', "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"],
  [
    'blocked',
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })",
  ],
])('where storage is %s a mark gets a warning, and can still be exported', async (_, script) => {
  const { page } = await open(twoFailures());
  await page.addInitScript(script);
  await page.reload();
  await openCase(page, 'one');
  expect(await page.getByRole('alert').count()).toBe(0);
  await page.getByLabel('Whose mistake').selectOption('agent');
  expect(await page.locator('dialog').getByRole('alert').innerText()).toContain('not saved');
  expect(await page.locator('dialog').getByRole('button', { name: 'Export marks (1)' }).isEnabled()).toBe(true);
});

test('a selection that ends outside a case leaves it open, and a click there closes it', async () => {
  const { page } = await open(twoFailures());
  await openCase(page, 'one');
  await page.locator('dialog dd').first().hover();
  await page.mouse.down();
  await page.mouse.move(2, 2);
  await page.mouse.up();
  expect(await isOpen(page)).toBe(true);
  await page.mouse.click(2, 2);
  expect(await isOpen(page)).toBe(false);
});

test('on a phone no table is clipped, and one word names this change', async () => {
  const { page } = await open(fullRecord(), { viewport: { width: 360, height: 740 } });
  const clipped = await page
    .locator('.scroll')
    .evaluateAll((all) => all.filter((node) => node.scrollWidth > node.clientWidth).length);
  expect([await page.locator('table').count(), clipped]).toEqual([expect.toSatisfy((count) => count > 2), 0]);
  await openCase(page, 'breaking');
  expect(await page.locator('body').innerText()).not.toMatch(/\bhead\b/);
  expect(await page.locator('dialog dl').innerText()).toContain(
    'at first: 0 of 1. Tried again on both sides: base 8 of 8, this change 0 of 8',
  );
});

test('marks from the browser reach `review` and `regrade`', async () => {
  const model = await scriptedModel((request) =>
    isJudging(request) ? judge(request, (sentence) => !sentence.includes('rhymes')) : say('The soup is ready.'),
  );
  const root = folder(
    skill('menu', suite({ id: 'job', prompt: 'Cook.', assertions: ['It is polite.', 'It is short.', 'It rhymes.'] })),
  );
  const { output } = await run(root, [], model.env);
  const page = await browser.newPage({ offline: true });
  onTestFinished(() => page.close());
  await page.goto(`${pathToFileURL(join(output, 'report.html'))}#case=0`);
  for (const [check, outcome] of Object.entries({ polite: 'passed', short: 'failed', rhymes: 'failed' }))
    await page.getByLabel(new RegExp(`Your decision on.*${check}`)).selectOption(outcome);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.locator('dialog').getByRole('button', { name: 'Export' }).click(),
  ]);
  const marks = join(folder(), 'marks.json');
  await download.saveAs(marks);
  expect((await cli(root, ['review', marks, output])).stdout).toContain('agreed with you on 2 of 3');
  const asked = model.requests.length;
  const { status, stdout } = await cli(root, ['regrade', output, '--marks', marks], model.env);
  expect([status, model.requests.slice(asked).map(isJudging)]).toEqual([0, [true]]);
  expect(stdout).toMatch(
    /you passed, the judge passed 1 of 1.*you failed, the judge failed 1 of 2.*Reword.*It is short/s,
  );
});
