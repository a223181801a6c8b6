import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addOptions } from '../../src/cli/flags.js';
import { loadSettings } from '../../src/options/load.js';
import { folder } from '../support/folders.js';

const flags = (...args) => addOptions(new Command().exitOverride()).parse(args, { from: 'user' }).opts();
const load = (file, ...args) =>
  loadSettings(flags('--root', folder({ 'skill-evals.yaml': file }), ...args), { maxCost: 10, jobs: 3 });

test("a flag wins over the file, and the file over the caller's defaults", async () => {
  const file = 'trials: 3\nmax-cost: 2\ncache: false\nbaseline: true\njournal: false\nmodel: a\n';
  expect(await load(file)).toMatchObject({
    trials: 3,
    maxCost: 2,
    jobs: 3,
    cache: false,
    baseline: true,
    journal: false,
    model: ['a'],
  });
  const overridden = await load(
    file,
    ...'--trials 5 --cache --no-baseline --journal j.jsonl --model b,c --model d'.split(' '),
  );
  expect(overridden).toMatchObject({
    trials: 5,
    cache: true,
    baseline: false,
    journal: 'j.jsonl',
    model: ['b', 'c', 'd'],
  });
  expect(await load('', '--no-cache', '--no-journal')).toMatchObject({ cache: false, journal: false });
});

test('an id with a comma in it is one id', () => {
  expect(flags('--only', 'a, b', '--only', 'c').only).toEqual(['a, b', 'c']);
});

test('a file as people save it gives the settings of a clean one', async () => {
  const { root: _, ...clean } = await load('trials: 3\nbaseline: true\nexclude: ["a/{b,c}"]\n');
  const saved = '\uFEFF# Ours\r\ntrials: "3"\r\nbaseline: yes\r\nexclude: a/{b,c}\r\neffort:\r\n';
  expect(await load(saved)).toMatchObject(clean);
  expect(await load(Buffer.from(saved, 'utf16le'))).toMatchObject(clean);
});

test('every fault in the file is reported at once, with its line and a remedy', async () => {
  const error = await load('max_cost: 2\ntrials: none\nbase: main\n').catch((thrown) => thrown);
  expect(error.problems).toMatchObject([
    { file: 'skill-evals.yaml', line: 1, remedy: 'Did you mean `max-cost`?' },
    { line: 2, message: expect.stringContaining('trials') },
    { line: 3, remedy: 'Pass it as --base.' },
  ]);
});

test.each([
  [['--trials', '0'], /`trials` cannot be 0/],
  [['--timeout', 'soon'], /`timeout` cannot be "soon"/],
  [['--mode', 'behaviour'], /Did you mean `behavior`/],
  [['--agent-version', 'latest'], /exact version/],
  [['--root', 'no-such-folder'], /not a folder/],
])('%j is refused', async (args, message) => {
  await expect(load('', ...args)).rejects.toThrow(message);
});
