// What report.html costs to write and to use, at 500 and at 5,000 made-up trials. Needs the built CLI and Chromium.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gate, record, routing } from '../__tests__/report/records.js';
import { runFiles } from '../__tests__/report/run-folder.js';
import { launchChromium } from '../__tests__/support/chromium.js';
import { writeFiles } from '../__tests__/support/folders.js';
import { CLI } from '../__tests__/support/paths.js';

const TARGETS = {
  'Write (ms)': 3000,
  'Peak memory (MB)': 300,
  'Size (MB)': 20,
  'Open (ms)': 1000,
  'Filter and open a case (ms)': 200,
};
const PRINT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

const browser = await launchChromium();

async function measure(trials: number, output: string): Promise<number[]> {
  const cases = Array.from({ length: trials }, (_, index) =>
    routing(`case-${index}`, { planned: index % 10 ? 'P' : 'F' }, { skill: `skill-${index % 100}` }),
  );
  writeFiles(output, runFiles(record(cases, gate('strict'))));
  // `view` writes the report that is missing. Its time includes starting Node and reading the record.
  const started = performance.now();
  const env = { PATH: process.env.PATH, BROWSER: 'true' };
  const printed = execFileSync(process.execPath, ['--import', PRINT_MEMORY, CLI, 'view', output], {
    env,
    encoding: 'utf8',
  });
  const written = performance.now() - started;

  const report = join(output, 'report.html');
  const page = await browser.newPage();
  await page.goto(pathToFileURL(report).href);
  const opened = await page.evaluate(`performance.getEntriesByType('navigation')[0].domComplete`);
  const used = await page.evaluate(`{
    const started = performance.now();
    const search = document.querySelector('[type=search]');
    search.value = 'case-${trials - 1}';
    search.dispatchEvent(new Event('input'));
    document.querySelector('.name').click();
    document.querySelector('dialog').getBoundingClientRect();
    performance.now() - started;
  }`);
  await page.close();
  return [
    written,
    Number(printed.trim().split('\n').at(-1)) / 1024,
    statSync(report).size / 1e6,
    Number(opened),
    Number(used),
  ];
}

const home = mkdtempSync(join(tmpdir(), 'bench-'));
try {
  // The browser's first page pays for its start.
  await measure(50, join(home, 'first'));
  const [small, large] = [await measure(500, join(home, 'small')), await measure(5000, join(home, 'large'))];
  console.log('| report.html | 500 trials | 5,000 trials | Target |\n| --- | --: | --: | --: |');
  for (const [index, [name, target]] of Object.entries(TARGETS).entries()) {
    const met = (large[index] ?? Number.NaN) <= target;
    if (!met) process.exitCode = 1;
    console.log(
      `| ${name} | ${small[index]?.toFixed(1)} | ${large[index]?.toFixed(1)}${met ? '' : ' MISSED'} | ≤ ${target} |`,
    );
  }
} finally {
  await browser.close();
  rmSync(home, { recursive: true, force: true });
}
