import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { RunRecord } from '../../src/record/run-record.js';
import { writeReports } from '../../src/report/write.js';
import { type Files, folder } from '../support/folders.js';
import { behavior, fullRecord, gate, record, trial } from './records.js';
import { runFiles } from './run-folder.js';

const transcript = (...texts: string[]) => ({ steps: texts.map((text) => ({ kind: 'assistant', text })), answer: '' });
const runWith = (path: string, files: string[] = []) =>
  record([behavior('a', {}, { trials: [trial({ folder: path, files })] })]);

async function htmlOf(run: RunRecord, output: string): Promise<string> {
  await writeReports(run, output);
  return readFileSync(join(output, 'report.html'), 'utf8');
}

test('a run leaves three reports, each with the verdict and the missing sandbox', async () => {
  const run = fullRecord();
  const output = folder(runFiles(run));
  await writeReports(run, output);
  for (const name of ['report.html', 'report.md', 'junit.xml']) {
    expect(readFileSync(join(output, name), 'utf8')).toMatch(/Skill evals failed.*No sandbox/s);
  }
});

test('a missing or damaged transcript costs only itself', async () => {
  expect(await htmlOf(runWith('t'), folder())).toContain('holds no transcript');
  expect(await htmlOf(runWith('t'), folder({ 't/transcript.json': '{"steps": [' }))).toContain('is damaged');
  expect(await htmlOf(runWith('t'), folder({ 't/transcript.json': { steps: [null] } }))).toContain('is damaged');
});

test("a picture that the agent made is embedded, an SVG only as text, and a conversation's logs too", async () => {
  const kept = trial({ folder: 't', files: ['a.PNG', 'b.svg'], conversation: { ending: 'It ended.', turns: [] } });
  const files = {
    't/files/a.PNG': new Uint8Array([1, 2, 3]),
    't/files/b.svg': '<svg/>',
    't/bot.log': 'The bot started.',
  };
  const html = await htmlOf(record([behavior('a', {}, { trials: [kept] })]), folder(files));
  expect(html.match(/data:image[^"]*/g)).toEqual(['data:image/png;base64,AQID']);
  expect(html).toContain('"text":"\\u003csvg/>"');
  expect(html).toContain('The bot started.');
});

test('a long transcript keeps its start and its end, and a long file its start', async () => {
  const steps = Array.from({ length: 400 }, (_, index) => `step-${index}-${'x'.repeat(2000)}`);
  const files = { 't/files/long.txt': `FIRST${'x'.repeat(1e6)}LAST`, 't/files/a.bin': new Uint8Array([1, 0, 2]) };
  const html = await htmlOf(
    runWith('t', ['long.txt', 'a.bin']),
    folder({ 't/transcript.json': transcript(...steps), ...files }),
  );
  for (const kept of ['step-0-', 'step-399-', 'steps are left out', 'FIRST', 'only the start', '3 bytes, not text']) {
    expect(html).toContain(kept);
  }
  expect(html).not.toMatch(/step-200-|LAST/);
});

test("the page stays bounded, and spends its room on the failure, although that is the run's last case", async () => {
  const kept = (outcome: 'passed' | 'failed') => ({ trials: [trial({ outcome, folder: outcome })] });
  const passes = Array.from({ length: 400 }, (_, index) => behavior(`pass-${index}`, {}, kept('passed')));
  const files: Files = {
    'passed/transcript.json': transcript(...Array(20).fill('x'.repeat(5000))),
    'failed/transcript.json': transcript('THE FAILURE'),
  };
  const html = await htmlOf(record([...passes, behavior('last', {}, kept('failed'))], gate('strict')), folder(files));
  expect(html.length).toBeLessThan(13_000_000);
  expect(['THE FAILURE', 'To keep this page small'].map((words) => html.includes(words))).toEqual([true, true]);
});

describe.skipIf(process.platform === 'win32')("outside the run's folder", () => {
  const outside = () => folder({ 'transcript.json': transcript('SECRET'), 'files/a.txt': 'SECRET' });

  test('nothing is read by a path in the record', async () => {
    const [secret, output] = [outside(), folder({ 't/files/b.txt': '' })];
    expect(await htmlOf(runWith('.', ['a.txt']), secret)).toContain('SECRET');
    const climbing = relative(join(output, 't/files'), join(secret, 'files/a.txt'));
    for (const run of [
      runWith(secret, ['a.txt']),
      runWith(relative(output, secret), ['a.txt']),
      runWith('t', [climbing]),
    ]) {
      expect(await htmlOf(run, output)).not.toContain('SECRET');
    }
  });

  test.each([
    ['t', '.'],
    ['t/transcript.json', 'transcript.json'],
    ['t/files', 'files'],
    ['t/files/a.txt', 'files/a.txt'],
  ])('nothing is read through a symlink at %s', async (link, target) => {
    const output = folder({ 't/files/a.txt': '' });
    rmSync(join(output, link), { recursive: true, force: true });
    symlinkSync(join(outside(), target), join(output, link));
    expect(await htmlOf(runWith('t', ['a.txt']), output)).not.toContain('SECRET');
  });

  test('nothing is written through a symlink', async () => {
    const [secret, output] = [outside(), folder()];
    symlinkSync(join(secret, 'files/a.txt'), join(output, 'report.html'));
    expect(await htmlOf(runWith('t'), output)).toContain('<!doctype html>');
    expect(readFileSync(join(secret, 'files/a.txt'), 'utf8')).toBe('SECRET');
  });

  test('no writer of a named pipe is waited for', async () => {
    const output = folder({ 't/files/a.txt': '' });
    execFileSync('mkfifo', [join(output, 't/transcript.json')]);
    expect(await htmlOf(runWith('t'), output)).toContain('holds no transcript');
  });
});
