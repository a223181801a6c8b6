import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineReader } from '../../src/sandbox/process/line-reader.js';
import { open, outputOf, shell } from './setting.js';

const node = (script: string) => ({ file: process.execPath, args: ['-e', script] });

test('lines come out whole wherever the chunks are cut', async () => {
  const line = fc.string({ unit: 'grapheme' }).filter((text) => !/[\r\n]/.test(text));
  const property = fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
    const bytes = Buffer.from(lines.map((text) => `${text}\n`).join(''));
    const reader = new LineReader();
    for (let at = 0; at < bytes.length; at += size) reader.write(bytes.subarray(at, at + size));
    reader.end();
    const read = [];
    for await (const text of reader.lines()) read.push(text);
    expect(read).toEqual(lines);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test.each([2, 10_000])('endless lines of %i bytes stop the process, even with nobody reading', async (length) => {
  const script = `const text = ('y'.repeat(${length - 1}) + '\\n').repeat(${100_000 / length}); const go = () => process.stdout.write(text, go); go()`;
  const started = shell(await open({ sandbox: 'none' }), '', node(script));
  await started.child.exited;
  await expect(outputOf(started)).rejects.toThrow('more output than the limit of 64 MB');
});

test('a warm process may print more than the limit over many answers', async () => {
  const script = `process.stdin.on('data', () => console.log('x'.repeat(10e6)))`;
  const { child } = shell(await open({ sandbox: 'none' }), '', node(script));
  let answers = 0;
  child.stdin.write('next\n');
  for await (const line of child.lines) {
    expect(line).toHaveLength(10e6);
    if (++answers < 8) child.stdin.write('next\n');
    else child.stdin.end();
  }
  expect(answers).toBe(8);
});

test('only the end of standard error is kept', async () => {
  const { child } = shell(await open({ sandbox: 'none' }), '', node(`console.error('x'.repeat(5e6) + 'the end')`));
  await child.exited;
  expect(child.stderrTail()).toMatch(/^x{4088}the end\n$/);
});

test('an argument that no process can take is an exit with a reason', async () => {
  const { child } = shell(await open({ sandbox: 'none' }), 'echo \0');
  expect(await child.exited).toEqual({ code: null, signal: null });
  expect(child.stderrTail()).toMatch(/^Could not start the process: .*null bytes/);
});
