import { expect, test } from 'vitest';
import type { CaseFacts } from '../../src/record/case-result.js';
import type { Trial } from '../../src/record/trial.js';
import { routingOf } from '../../src/verdict/routing-scores.js';
import { facts, planned, trial } from './cases.js';

type Routing = NonNullable<Trial['routing']>;

function routed(trigger: CaseFacts['trigger'], result: Routing['result'], fired: string | null, more = {}) {
  const outcome = result === 'correct-trigger' || result === 'true-negative' ? 'passed' : 'failed';
  return { ...facts({ mode: 'routing', trigger, ...more }), trials: [trial(outcome, { routing: { result, fired } })] };
}

const PDF = { expect: 'fire', skill: 'pdf' } as const;

test('accuracy, precision, recall and thefts match a worked example', () => {
  const scores = routingOf([
    routed(PDF, 'correct-trigger', 'pdf'),
    routed(PDF, 'wrong-skill', 'docs'),
    routed(PDF, 'wrong-skill', 'docs'),
    routed(PDF, 'missed', null),
    routed({ expect: 'fire', skill: 'docs' }, 'correct-trigger', 'docs'),
    routed({ expect: 'none', skill: null }, 'false-trigger', 'mail'),
    routed({ expect: 'quiet', skill: 'pdf' }, 'true-negative', 'docs'),
    { ...facts({ mode: 'routing', trigger: PDF }), trials: planned('T') },
  ]);
  expect(scores).toMatchObject({
    accuracy: { count: 3, total: 7 },
    errored: 1,
    results: { 'correct-trigger': 2, 'true-negative': 1, missed: 1, 'wrong-skill': 2, 'false-trigger': 1 },
    steals: [{ expected: 'pdf', fired: 'docs', count: 2 }],
    skills: [
      { skill: 'docs', precision: { count: 1, total: 3 }, recall: { count: 1, total: 1 } },
      { skill: 'mail', precision: { count: 0, total: 1 }, recall: null },
      { skill: 'pdf', precision: { count: 1, total: 1 }, recall: { count: 1, total: 4 } },
    ],
  });
  expect(scores.confusion.map(({ expected, fired, count }) => `${expected}>${fired} ${count}`)).toEqual([
    'pdf>docs 2',
    'pdf>pdf 1',
    'pdf>null 1',
    'docs>docs 1',
    'null>mail 1',
    'null>null 1',
  ]);
});

test('implied cases, behavior cases, the base and follow-up trials are outside every score', () => {
  const missed = { routing: { result: 'missed', fired: null } } as const;
  const written = routed(PDF, 'correct-trigger', 'pdf');
  written.trials.push(trial('failed', { ...missed, arm: 'base' }), trial('failed', { ...missed, stage: 'follow-up' }));
  const scores = routingOf([
    written,
    routed(PDF, 'missed', null, { implied: true }),
    { ...facts(), trials: planned('F') },
  ]);
  expect(scores).toMatchObject({ accuracy: { count: 1, total: 1 }, results: { missed: 0 } });
});
