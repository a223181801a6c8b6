// `improve`, with an agent that has no model and fires the first skill that "Handles" a word of the prompt.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { improve } from '../../src/index.js';
import { setDescription } from '../../src/skills/set-description.js';
import { say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { type Files, repository, skillFile } from '../support/folders.js';
import { negative, positive, skill, suite } from '../support/library.js';
import { optionsFor } from '../support/literal-agent.js';
import { BETTER, measureImprove, NO_BETTER } from './simulations.js';

const FILE = 'skills/menu/SKILL.md';
const GOOD = 'Handles menu work. Handles dinner plans.';
const THIEF = `${GOOD} Handles wine too.`;
const dinners = (count: number) => Array.from({ length: count }, (_, at) => positive(`d${at}`, `dinner number ${at}`));
const kitchen = (misses = 6, files: Files = {}) =>
  repository({
    ...skill(
      'menu',
      suite(positive('m1', 'menu one'), positive('m2', 'menu two'), negative('quiet'), ...dinners(misses)),
    ),
    ...skill('wine', suite({ id: 'red', prompt: 'wine for fish', assertions: [{ contains: 'red' }] })),
    ...files,
  });
const read = (root: string) => readFileSync(join(root, FILE), 'utf8');

test("a candidate that takes a sibling's prompt is out, and the good one is confirmed and written", async () => {
  const root = kitchen();
  const before = read(root);
  const found = await improve('menu', {
    ...optionsFor(root),
    candidates: [THIEF, 'Cooks.', 'x'.repeat(1025), GOOD],
    write: true,
  });
  expect(found).toMatchObject({
    result: 'improved',
    description: GOOD,
    written: true,
    confirmation: { better: 3, worse: 0 },
  });
  expect(found.candidates.map(({ refusal }) => refusal)).toEqual([
    "It takes another skill's prompt: wine / red.",
    undefined,
    expect.stringContaining('1,024'),
    undefined,
  ]);
  expect(read(root)).toBe(before.replace('Handles menu work.', GOOD));
  execFileSync('git', ['apply', '--reverse'], { cwd: root, input: found.diff });
  expect(read(root)).toBe(before);
});

test.each([
  ['nothing-better', 6, ['Handles menu jobs.', 'Cooks.']],
  ['nothing-better', 0, [GOOD]],
  ['nothing-better', 6, [THIEF]],
  ['too-few-prompts', 2, [GOOD]],
])('the result is %s with %i misses for %j, and nothing is written', async (result, misses, candidates) => {
  const root = kitchen(misses);
  const before = read(root);
  const found = await improve('menu', { ...optionsFor(root), candidates, write: true });
  expect([found.result, found.description, found.written, read(root)]).toEqual([result, undefined, false, before]);
});

test('a candidate that would cost a sibling its place in the listing is out', async () => {
  const long = (text: string) => `${text} ${'It cooks. '.repeat(90)}`.trim();
  const root = kitchen(6, { 'skills/wine/SKILL.md': skillFile('wine', long('Handles wine work.')) });
  const found = await improve('menu', { ...optionsFor(root), candidates: [long(GOOD)] });
  expect(found.candidates[0].refusal).toMatch(/listing budget: wine would/);
});

test('the proposer never sees a held-out prompt, and is asked once', async () => {
  const model = await scriptedModel(() => say(JSON.stringify({ descriptions: [THIEF, `\u001b[1m${GOOD}\n`] })));
  const options = optionsFor(kitchen(), model.env);
  const found = await improve('menu', options);
  expect([found.description, found.written]).toEqual([GOOD, false]);
  const isShown = (id: string) => model.requests[0].raw.includes(`dinner number ${id.slice(1)}`);
  const shownIn = (ids: string[]) => ids.filter((id) => id.startsWith('d')).map(isShown);
  expect([shownIn(found.prompts.choosing), shownIn(found.prompts.heldOut)]).toEqual([
    Array(3).fill(true),
    Array(3).fill(false),
  ]);
  const again = await improve('menu', options);
  expect([again.description, again.cached, model.requests.length]).toEqual([GOOD, found.trials, 1]);
});

test('a proposer that gives nothing is no finding', async () => {
  const model = await scriptedModel(() => say('I would rather not.'));
  expect(await improve('menu', optionsFor(kitchen(), model.env))).toMatchObject({
    result: 'inconclusive',
    reason: expect.stringContaining('rather not'),
  });
  await expect(improve('menu', optionsFor(kitchen()))).rejects.toThrow('--candidate');
});

test.each([
  ['description: Old  # why\n', 'New one', 'description: New one  # why\n'],
  ["description: 'Old'\n", 'New', 'description: "New"\n'],
  ['description: >-\n  Old\n\n  text\n\n', 'Use: "x" #1', 'description: "Use: \\"x\\" #1"\n\n'],
  ['description: Use when: old\n  and more\n', 'yes', 'description: "yes"\n'],
  ['description:\n  Old\n', '$& é', 'description:\n  "$& é"\n'],
  ['description:\n', 'New', 'description: New\n'],
])('%j takes %j and keeps every other byte', (before, description, after) => {
  for (const saved of [(text: string) => text, (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const file = (entry: string) =>
      saved(`---\nname: a\nmetadata:\n  description: inner\n${entry}x:   1\n---\ndescription: body \n`);
    expect(setDescription(FILE, file(before), description).text).toBe(file(after));
  }
});

test('in simulation it seldom recommends what is no better, and mostly what is', async () => {
  for (const candidate of Object.values(NO_BETTER))
    expect(await measureImprove('tau-bench', candidate, [20, 4], 300)).toBeLessThanOrEqual(0.05);
  expect(await measureImprove('tau-bench', BETTER['Mends every prompt'], [20, 4], 50)).toBeGreaterThan(0.9);
});
