import { expect, test } from 'vitest';
import { publishJournals } from '../../src/journal/publish-journals.js';
import { additionsOf } from '../../src/journal/record-run.js';
import { cloneOf } from '../changes/clones.js';
import { JOURNAL, README, runOf, SKILL, tried } from '../journal/runs.js';
import { git, repository } from '../support/folders.js';

const added = () => additionsOf(runOf([tried('a', 'P')]), { root: '.', journal: true });

test('20 publishers that race lose and double nothing', async () => {
  const origin = cloneOf(repository(SKILL), '--bare');
  const everyones = added();
  const jobs = Array.from({ length: 20 }, () => ({ root: cloneOf(origin), additions: [...added(), ...everyones] }));
  const results = await Promise.all(
    jobs.map(({ root, additions }) => publishJournals(root, additions, { to: 'branch' })),
  );
  expect(results.filter(({ status }) => status !== 'published')).toEqual([]);
  const sent = new Set(jobs.flatMap(({ additions }) => additions.flatMap(({ lines }) => lines)));
  expect(git(origin, 'show', `skill-evals/journal:${JOURNAL}`).split('\n').sort()).toEqual([...sent].sort());
  expect(git(origin, 'show', `skill-evals/journal:${README}`)).toContain('| 21 | pass |');
});
