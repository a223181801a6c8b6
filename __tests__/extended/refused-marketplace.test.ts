// No trial reads a marketplace, so no case would fail for one that Claude Code refuses.
import { expect, test } from 'vitest';
import { skillFile } from '../support/folders.js';
import { pullRequest } from '../support/literal-agent.js';

const MARKETPLACE = '.claude-plugin/marketplace.json';
const OWN = { 'kit/.claude-plugin/plugin.json': { name: 'kit' } };
const SKILLS = {
  'kit/skills/notes/SKILL.md': skillFile('notes', 'Handles notes well.'),
  'kit/skills/notes/evals/evals.json': { evals: [{ id: 'fires', prompt: 'Write notes', should_trigger: true }] },
};
const LISTED = { strict: false, skills: ['./skills/notes'] };
const offering = (entry = {}, top = {}) => ({
  [MARKETPLACE]: {
    name: 'shop',
    owner: { name: 'Team' },
    plugins: [{ name: 'kit', source: './kit', ...entry }],
    ...top,
  },
});

test.each<[object, object, string]>([
  [LISTED, {}, '"strict": false'],
  [{ source: 'kit' }, {}, '"source"'],
  [{ skills: ['skills/notes'] }, {}, '"skills"'],
  [{ author: 'Team' }, {}, '"author"'],
  [{ keywords: 'a, b' }, {}, '"keywords"'],
  [{ version: 1.1 }, {}, '"version"'],
  [{ name: 'My kit' }, {}, '"name"'],
  [{}, { owner: undefined }, '"owner"'],
  [{}, { owner: 'Team' }, '"owner"'],
  [{}, { name: 'Our shop' }, '"name"'],
])('an entry with %j in a marketplace with %j is not green', async (entry, top, key) => {
  const { verdict, cases } = await pullRequest({ ...SKILLS, ...OWN, ...offering() }, offering(entry, top));
  expect(verdict).toBe('inconclusive');
  expect(cases.flatMap(({ fault }) => fault?.message ?? [])).toEqual([expect.stringContaining(key)]);
});

test('nor is a plugin.json that is added where the entry is the whole manifest', async () => {
  expect((await pullRequest({ ...SKILLS, ...offering(LISTED) }, OWN)).verdict).toBe('inconclusive');
});

test.each<[string, object, object]>([
  ['labels of the right types', offering(), offering({ version: '2.0.0', author: { name: 'Team' }, tags: ['a'] })],
  ['"strict": false with no parts', offering(), offering({ strict: false })],
  ['a bare source under a plugin root', offering(), offering({ source: 'kit' }, { metadata: { pluginRoot: '.' } })],
  ['an entry that was refused already', offering(LISTED), offering({ ...LISTED, version: '2.0.0' })],
  ['a marketplace that was refused already', offering({}, { owner: 1 }), offering({ version: 2 }, { owner: 1 })],
])('%s: nothing blocks', async (_, before, after) => {
  expect((await pullRequest({ ...SKILLS, ...OWN, ...before }, { ...after })).verdict).toBe('skipped');
});
