import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Machine, machineFinder } from '../../src/github/machines.js';
import { matrixOf } from '../../src/github/matrix.js';
import { mergeSettings } from '../../src/options/load.js';
import type { SelectedCase } from '../../src/plan/selection.js';
import { parseShard, shardOf } from '../../src/plan/shards.js';
import { folder } from '../support/folders.js';
import { facts } from '../verdict/cases.js';

const RUNNERS = {
  default: { labels: ['self-hosted', 'halo'], os: ['Linux', 'Windows'] },
  instinct: { labels: ['self-hosted', 'gpu'], os: ['Linux'], 'pull-request-label': 'gpu', environment: 'lab' },
};

function machineFor(text: string | null, runners = {}, mode: 'routing' | 'behavior' = 'behavior') {
  const settings = mergeSettings({ root: folder({ 'skills/pdf/evals/machine.yml': text }), runners });
  return machineFinder()({ facts: facts({ mode }) } as unknown as SelectedCase, settings);
}
const labelsOf = ({ runners }: Machine) => runners.map(({ labels }) => labels.join(' '));

test.each([
  [null, {}, ['ubuntu-latest']],
  ['', {}, ['ubuntu-latest']],
  ['\uFEFFos: [macOS, Linux, Linux]\r\n', {}, ['ubuntu-latest', 'macos-latest']],
  [null, RUNNERS, ['self-hosted halo Linux', 'self-hosted halo Windows']],
  ['os: [Windows]', RUNNERS, ['self-hosted halo Windows']],
  ['runner_type: instinct', RUNNERS, ['self-hosted gpu']],
])('the machine file %j names its runners', (text, runners, labels) => {
  expect(labelsOf(machineFor(text, runners))).toEqual(labels);
});

test("routing runs once on the default runner, and needs none of the skill's hardware", () => {
  const machine = machineFor('runner_type: instinct', RUNNERS, 'routing');
  expect([labelsOf(machine), machine.pullRequestLabel]).toEqual([['self-hosted halo Linux'], undefined]);
});

test.each([
  ['runner_type: constructor', /machine.yml:1: There is no runner of the type "constructor"/],
  ['runner_type: instinct\nos: [Windows]', /machine.yml:2: .*do not have "Windows". Choose from Linux/],
  ['os: []', /machine.yml:1: /],
  ['system: Linux', /"system".*Give only/],
])('the machine file %j is refused', (text, message) => {
  expect(() => machineFor(text, RUNNERS)).toThrow(message);
});

const kind = (name: string, systems: number, pullRequestLabel?: string): Machine => ({
  runners: Array.from({ length: systems }, (_, index) => ({ labels: [name], system: `${index}` })),
  pullRequestLabel,
});
const caseOn = (machine: Machine, id = 0) => ({ facts: facts({ id: `${id}` }), suite: {}, machine });
const machineOf = ({ machine }) => machine;

test('the jobs of a matrix, at most 256, run every case once on each of its own systems', () => {
  const kinds = [kind('a', 1), kind('b', 2), kind('c', 3)];
  const machines = fc.array(fc.constantFrom(...kinds), { maxLength: 200, size: 'max' });
  const property = fc.property(
    machines,
    fc.option(fc.integer({ min: 1, max: 256 }), { nil: undefined }),
    (all, shards) => {
      const cases = all.map(caseOn);
      const { jobs } = matrixOf(cases, { machineOf, shards });
      const groupOf = ({ machine }) => String(kinds.indexOf(machine));
      const ran = jobs.flatMap((job) =>
        shardOf(cases, parseShard(job.shard), groupOf).map(
          ({ facts }) => `${facts.id} ${job['runs-on']} ${job.system}`,
        ),
      );
      const due = cases.flatMap(({ facts, machine }) =>
        machine.runners.map((each) => `${facts.id} ${each.labels} ${each.system}`),
      );
      expect(ran.sort()).toEqual(due.sort());
      expect(jobs.length).toBeLessThanOrEqual(256);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 12, examples: [[Array(200).fill(kinds[2]), 256]] });
});

test('the number of shards follows the work, and too many kinds of runner are an error', () => {
  const cases = Array.from({ length: 48 }, (_, id) => caseOn(kind('a', 1), id));
  expect(matrixOf(cases, { machineOf }).jobs.map(({ shard }) => shard)).toEqual(['1/4', '2/4', '3/4', '4/4']);
  const varied = Array.from({ length: 129 }, (_, id) => caseOn(kind(`${id}`, 2), id));
  expect(() => matrixOf(varied, { machineOf })).toThrow('more than the 256 jobs');
});

test('only a pull request that lacks the label holds a shard back', () => {
  const cases = [caseOn(kind('a', 1, 'GPU')), caseOn(kind('b', 1))];
  const shards = (labels?: string[]) => matrixOf(cases, { machineOf, labels }).jobs.map(({ shard }) => shard);
  expect([shards([]), shards(['gpu']), shards()]).toEqual([['2/2'], ['1/2', '2/2'], ['1/2', '2/2']]);
});
