import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseShard, type Shardable, shardOf, splitCases, weightOf } from '../../src/plan/shards.js';
import type { CaseFacts } from '../../src/record/case-result.js';
import { sum } from '../../src/verdict/tally.js';
import { facts } from '../verdict/cases.js';

const selected = (more: Partial<CaseFacts>, hooks?: string): Shardable => ({ facts: facts(more), suite: { hooks } });
const many = (count: number, more: Partial<CaseFacts>, hooks?: string) =>
  Array.from({ length: count }, (_, index) => selected({ id: `case-${index}`, ...more }, hooks));
const bySkill = ({ facts }: Shardable) => facts.skill ?? '';

const anyCases = fc
  .array(
    fc.record({
      mode: fc.constantFrom('routing', 'behavior'),
      plannedTrials: fc.integer({ min: 1, max: 5 }),
      skill: fc.constantFrom('a', 'b', 'c'),
    }),
    { maxLength: 40 },
  )
  .map((list) => list.map((more, index) => selected({ ...more, id: `case-${index}` })));

test('every case is in exactly one shard, and knows its place in the whole run', () => {
  const property = fc.property(anyCases, fc.integer({ min: 1, max: 9 }), fc.boolean(), (cases, count, grouped) => {
    const dealt = Array.from({ length: count }, (_, index) =>
      shardOf(structuredClone(cases), { index: index + 1, count }, grouped ? bySkill : undefined),
    );
    const places = dealt.flat().map(({ facts }) => `${facts.position} ${facts.id}`);
    expect(places.sort()).toEqual(cases.map(({ facts }, position) => `${position} ${facts.id}`).sort());
  });
  fc.assert(property, { seed: 6 });
});

test('no shard outweighs another by more than one case', () => {
  const property = fc.property(anyCases, fc.integer({ min: 1, max: 9 }), (cases, count) => {
    const weights = splitCases(cases, count).map((shard) => sum(shard.map(weightOf)));
    expect(weights).toHaveLength(count);
    expect(Math.max(...weights) - Math.min(...weights)).toBeLessThanOrEqual(Math.max(0, ...cases.map(weightOf)));
  });
  fc.assert(property, { seed: 6 });
});

test('one behavior case is worth many routing cases', () => {
  const shards = splitCases([...many(20, { mode: 'routing' }), selected({})], 2);
  expect(shards.map((shard) => shard.length)).toEqual([1, 20]);
});

test('the behavior cases of a suite with hooks stay together, and its routing cases need not', () => {
  const shards = splitCases([...many(4, {}, 'hooks.py'), ...many(4, { mode: 'routing' }, 'hooks.py')], 3);
  expect(shards.map((shard) => shard.map(({ facts }) => facts.mode[0]).join(''))).toEqual(['bbbb', 'rr', 'rr']);
});

test('groups of runners get shards of their own, by their weight', () => {
  const cases = [
    ...many(2, { skill: 'gpu' }),
    ...many(6, { skill: 'cpu' }),
    ...many(9, { skill: 'tied', suite: 'tied' }, 'hooks.py'),
  ];
  const shards = splitCases(cases, 5, bySkill).map((shard) => `${[...new Set(shard.map(bySkill))]} ${shard.length}`);
  expect(shards).toEqual(['gpu 2', 'cpu 2', 'cpu 2', 'cpu 2', 'tied 9']);
});

test('a shard is read from I/N, and one that cannot exist is refused', () => {
  expect(parseShard('2/4')).toEqual({ index: 2, count: 4 });
  for (const text of ['5/4', '0/4', '1/257', '2', '1/2/3']) expect(() => parseShard(text)).toThrow(/I from 1 to N/);
});
