import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { parseCommonYaml } from '../../src/files/parse-common-yaml.js';
import { parseYaml } from '../../src/files/parse-yaml.js';

const RUNS = { seed: 7, numRuns: 500 };
const SUITE = `# Cases
---
shared: &shared
  trials: 3
  tags: [a, "b c"]
evals:
  - id: 1
    <<: *shared
    prompt: |
      Fill it in.

        Then sign.
    should_trigger: true
    assertions:
      - It is signed # by us
      - >-
        It is
        dated
      - { file: out.md, contains: 'it''s', max_cost: 0.5 }
  -
    id: "two"
    prompt: One line
      and another
    expected_output:
    files: *shared
`;
const SCALARS = '012 0o17 0x1F 0b11 1_000 1e3 .5 5. +1 -0 .inf .NaN 1:30 2024-01-02 yes No TRUE ~ Null 1e999 +0x1 é 😀';
const PIECES = [...' \n\t-:#&*!|>?%@`"\'\\,[]{}+2', ': ', '- ', '\n  ', '---\n', '...\n', ...SCALARS.split(' ')];

/** Tags of one's own keep the fast parser out. */
const inFull = (text: string) => parseYaml('a.yaml', text, (tags) => tags);

function pointersIn(value: unknown, at: PropertyKey[] = []): PropertyKey[][] {
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value instanceof Object ? value : {});
  return [at, [...at, 'absent'], ...entries.flatMap(([key, child]) => pointersIn(child, [...at, key]))];
}

/** Whether the fast parser took the text. */
function expectSameReading(text: string) {
  const common = parseCommonYaml(text);
  if (!common) return false;
  const full = inFull(text);
  expect(common.value).toEqual(full.value);
  expect(JSON.stringify(common.value)).toBe(JSON.stringify(full.value));
  const pointers = pointersIn(full.value);
  expect(pointers.map(common.lineOf)).toEqual(pointers.map(full.lineOf));
  return true;
}

it('takes a usual suite, with the same values and lines', () => {
  expect(expectSameReading(SUITE)).toBe(true);
});

it.each(SCALARS.split(' '))('reads %s as the full parser does', (scalar) => {
  expectSameReading(`${scalar}: a\n`);
  expect(parseYaml('a.yaml', `a: ${scalar}\n`).value).toEqual(inFull(`a: ${scalar}\n`).value);
});

it('reads whatever is written out as the full parser does', () => {
  const styles = fc.constantFrom({}, { collectionStyle: 'flow' as const }, { lineWidth: 20, indentSeq: false });
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), styles, (value, style) => {
      expectSameReading(stringify({ value }, style));
    }),
    RUNS,
  );
});

it('reads a mistyped suite as the full parser does, or leaves it to that', () => {
  const slip = fc.tuple(fc.nat(SUITE.length), fc.nat(3), fc.constantFrom('', ...PIECES));
  const taken = fc
    .sample(fc.array(slip, { minLength: 1, maxLength: 3 }), RUNS)
    .map((slips) => slips.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), SUITE))
    .filter(expectSameReading);
  expect(taken.length).toBeGreaterThan(RUNS.numRuns / 5);
});
