import { expect, test } from 'vitest';
import { positive, skill, suite } from '../support/library.js';
import { pullRequest } from '../support/literal-agent.js';

const PLUGIN = '.claude-plugin/plugin.json';
const ALPHA = skill('alpha', suite(positive('alpha')));
const listing = (...skills: string[]) => ({ [PLUGIN]: { name: 'kit', skills } });
const BASE = { ...ALPHA, ...listing('./skills/') };
const GONE = { 'skills/alpha': null, 'skills/README.md': 'Skills go here.' };
const MOVED = Object.fromEntries(Object.entries(ALPHA).map(([path, content]) => [`lib/${path}`, content]));

test.each([
  ['lists a folder for skills to come', { ...listing('./skills/', './more/'), 'more/.gitkeep': '' }, false],
  ['deletes the last skill of a listed folder', GONE, false],
  ['moves the last skill out of it', { ...GONE, ...MOVED }, true],
  ['lists a folder that is not there', listing('./skills/', './more/'), true],
  ['lists a skill whose file is misnamed', { ...listing('./skills/', './more/'), 'more/SKILLS.md': 'Text' }, true],
])('a change that %s', async (_, change, blocks) => {
  const { verdict } = await pullRequest(BASE, change);
  expect(verdict).toMatch(blocks ? /^inconclusive$/ : /^(?:pass|skipped)$/);
});
