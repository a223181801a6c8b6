import { expect, test } from 'vitest';
import { formatProblem } from '../../../src/basics/problem.js';
import { settingsSchema } from '../../../src/options/schema.js';
import { loadProject } from '../../../src/suites/project.js';
import { folder, skillFile } from '../../support/folders.js';

function load(entry: object) {
  const root = folder({ 'tidy/SKILL.md': skillFile('tidy', 'Tidies.'), 'tidy/evals/evals.json': { evals: [entry] } });
  return loadProject(root, settingsSchema.parse({ root }));
}

test('each key of an expectation becomes an expectation of its own', async () => {
  const expected = ['Asks first', { calls: ['shell'], text_contains: 'Done', absent: 'yes', within_ms: '500' }];
  const { suites } = await load({ turns: [{ user: 'Tidy up', expect: expected }, 'Yes'] });
  expect(suites[0].cases[0].prompt).toBe('Tidy up');
  expect(suites[0].cases[0].conversation).toEqual({
    kind: 'scripted',
    stopOnFailure: true,
    turns: [
      {
        user: 'Tidy up',
        expect: [
          { event: 'response', criterion: 'Asks first', absent: false },
          { event: 'response', withinMs: 500, absent: false },
          { event: 'function_call', calls: [{ name: 'shell' }], absent: true },
          { event: 'response', contains: 'Done', absent: true },
        ],
      },
      { user: 'Yes', expect: [] },
    ],
  });
});

test("a simulation's runs are its trials, and a coding agent has no cap on silence unless it is given one", async () => {
  const { suites } = await load({ persona: 'Careful', goal: 'Free space', success: 'It asked', runs: 3 });
  expect(suites[0].cases[0]).toMatchObject({
    prompt: 'Free space',
    trials: 3,
    conversation: { kind: 'simulated', maxTurns: 20, maxSilenceSeconds: undefined },
  });
});

const simulation = { persona: 'a', goal: 'b', success: 'c' };

test.each([
  [{ turns: ['a'], ...simulation }, 'never both'],
  [{ turns: ['a'], success: 'b' }, '`success` belongs to a simulated user'],
  [{ persona: 'a' }, 'also needs `goal` and `success`'],
  [{ turns: [{ user: 'a', expect: [{ absent: true }] }] }, 'An expectation needs'],
  [{ turns: [{ user: 'a', expect: [{ text_contain: 'b' }] }] }, 'text_contain'],
  [{ turns: [{ user: 'a', expects: ['b'] }] }, 'expects'],
  [
    { turns: [{ user: 'a', expect: [{ eval: 'b', within_ms: 'soon' }] }] },
    'expect[0]: within_ms: Invalid input: expected number',
  ],
  [{ ...simulation, metrics: [{ criterion: 'd' }] }, 'needs a `name`'],
  [{ ...simulation, metrics: [{ measure: 'words', min_score: 1 }] }, '`min_score` belongs'],
  [{ ...simulation, metrics: [{ measure: 'words', min_value: 5, max_value: 1 }] }, 'is over `max_value`'],
  [{ ...simulation, metrics: [{ measure: 'function_calls' }] }, 'takes `calls`'],
])('says what is wrong with %j', async (entry, message) => {
  const { broken } = await load(entry);
  expect(broken[0].problems.map(formatProblem).join('\n')).toContain(message);
});
