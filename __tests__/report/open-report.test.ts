import { chmodSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openInBrowser, reportOf } from '../../src/report/open-report.js';
import { folder } from '../support/folders.js';
import { fullRecord } from './records.js';

test('the default is the run that ended last, and never one that has not ended', async () => {
  const names = ['a/run.json', 'a/report.html', 'b/run.json', 'b/report.html', 'c/trials/x'];
  const root = folder(Object.fromEntries(names.map((name) => [`.skill-evals/runs/${name}`, ''])));
  utimesSync(join(root, '.skill-evals/runs/b/run.json'), 1, 1);
  expect(await reportOf(undefined, root)).toBe(join(root, '.skill-evals/runs/a/report.html'));
});

test('a folder, its record or a page can be given, and a missing report is written', async () => {
  const output = folder({ 'run.json': fullRecord(), 'reviewed.html': '' });
  const report = join(output, 'report.html');
  expect(await reportOf(output, '.')).toBe(report);
  expect(readFileSync(report, 'utf8')).toContain('2 cases regressed');
  expect(await reportOf(join(output, 'run.json'), '.')).toBe(report);
  expect(await reportOf(join(output, 'reviewed.html'), '.')).toBe(join(output, 'reviewed.html'));
});

test('with no run it says what to do', async () => {
  await expect(reportOf(undefined, folder())).rejects.toThrow(/no run under .*skill-evals run/);
  await expect(reportOf(folder(), '.')).rejects.toThrow('Give the folder that holds run.json');
});

test.skipIf(process.platform === 'win32')(
  'the browser gets the address as one argument, and its failure is told',
  async () => {
    const home = folder({ browser: '#!/bin/sh\nprintf %s "$1" > "$0.args"\n' });
    chmodSync(join(home, 'browser'), 0o755);
    const report = join(home, 'a $(b); #c', 'report.html');
    expect(await openInBrowser(report, { BROWSER: join(home, 'browser') })).toBe(true);
    await expect.poll(() => readFileSync(join(home, 'browser.args'), 'utf8')).toBe(pathToFileURL(report).href);
    expect(await openInBrowser(report, { BROWSER: join(home, 'missing') })).toBe(false);
  },
);
