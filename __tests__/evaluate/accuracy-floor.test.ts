import { expect, test } from 'vitest';
import { skillFile } from '../support/folders.js';
import { positive, skill, suite } from '../support/library.js';
import { pullRequest } from '../support/literal-agent.js';

const PDF = ['one', 'two', 'three'].map((id) => positive(id, `pdf number ${id}`));
const CSV = positive('easy', 'some csv please');
const KNOWN = positive('known', 'a table please');
const plugins = ['pdf', 'csv'].map((name) => ({ name, source: './', strict: false, skills: [`./skills/${name}`] }));

/** Four of its five routing cases pass. */
const project = (settings: string) => ({
  ...skill('pdf', suite(...PDF)),
  ...skill('csv', suite(CSV, KNOWN)),
  '.claude-plugin/marketplace.json': { name: 'tools', owner: { name: 'tools' }, plugins },
  'skill-evals.yaml': settings,
});

const CHANGES = {
  'rewords a known failure': skill('csv', suite(CSV, { ...KNOWN, prompt: 'a table, please' })),
  'marks a known failure': skill('csv', suite(CSV, { ...KNOWN, purpose: 'capability' })),
  'edits a description in one plugin': { 'skills/csv/SKILL.md': skillFile('csv', 'Handles csv work, and well.') },
};

test.each(Object.entries(CHANGES))('a change that %s is held to the accuracy of all cases', async (_, change) => {
  expect((await pullRequest(project('min-accuracy: 0.8'), change)).verdict).toBe('pass');
  expect((await pullRequest(project('min-accuracy: 0.81'), change)).reason).toMatch(/under the minimum of 0.81/);
});

test('cases that do not run weigh as much as those that do', async () => {
  const record = await pullRequest(project('min-accuracy: 0.8\ntrials: 3'), CHANGES['rewords a known failure']);
  expect(record.verdict).toBe('pass');
});

test('cases that do not run excuse no new failure', async () => {
  const change = skill('csv', suite(CSV, KNOWN, positive('new', 'a sheet please')));
  expect((await pullRequest(project('min-accuracy: 0.5'), change)).reason).toMatch(/under the minimum of 0.5/);
});
