// The same variants are put to the real agents in extended/agents/listing.test.ts.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { listingOf } from '../../src/skills/skill.js';
import { load, PDF } from '../suites/load.js';
import { folder, skillFile, writeFiles } from '../support/folders.js';
import { inFolder, VARIANTS } from './skill-variants.js';

/** By label. Each variant is a skill called `probe`, in a folder of its own. */
async function loadVariants() {
  const labels = [...VARIANTS.keys()];
  const files = [...VARIANTS.values()].map((filesOf, index) => inFolder(`v${index}/probe`, filesOf('probe')));
  const { skills } = await load(Object.assign({}, ...files));
  const at = (index: number) => skills.find(({ path }) => path === `v${index}/probe`) ?? expect.fail(labels[index]);
  return Object.fromEntries(labels.map((label, index) => [label, at(index)]));
}

it('differs from the clean listing, unless only a readable body or an unlisted file differs', async () => {
  const skills = await loadVariants();
  expect(Object.keys(skills).filter((label) => listingOf(skills[label]) === listingOf(skills.clean))).toEqual([
    'clean',
    'clean, edited',
    'no body',
    'a blank body',
    'a rule in the body',
    'more frontmatter in the body',
    'a command in the body',
    'CRLF in the body',
    'NUL in the body',
    '240 kB',
    'a reference',
    'ignore files',
    'commands and no plugin',
    'an inner skill in lower case',
  ]);
  expect(listingOf(skills['an inner skill'])).not.toBe(listingOf(skills['another inner skill']));
});

it('follows the body only where the frontmatter is in doubt', async () => {
  const skills = await loadVariants();
  const followsBody = (label: string) => listingOf(skills[label]) !== listingOf(skills[`${label}, edited`]);
  const plain = ['CRLF', 'a folded description', 'usual escapes', 'a backslash', 'JSON as metadata', 'hidden'];
  expect(plain.filter(followsBody)).toEqual([]);
  const doubtful = [
    ...['CR', 'BOM', 'UTF-16', 'Latin-1', 'a blank line first', 'no frontmatter', 'no closing dashes', 'closing dots'],
    ...['four closing dashes', 'dashes before the description', 'no description', 'a blank description'],
    ...['a list as description', 'an open quote', 'an unquoted colon', 'a line separator', 'an escape', 'a merge key'],
    ...['tabs as indentation', 'a duplicate key', 'a key that breaks the YAML', 'a list over several lines'],
  ];
  expect(doubtful.filter(followsBody)).toEqual(doubtful);
});

it('hides a skill from the model only by a flag that no agent can misread', async () => {
  const skills = await loadVariants();
  const hidden = Object.keys(skills).filter((label) => !skills[label].modelInvocable && !label.endsWith('edited'));
  const spellings = ['"true"', 'yes', 'On', 'TRUE', '1'].map((value) => `hidden by ${value}`);
  expect(hidden).toEqual(['hidden', ...spellings, 'hidden, with no name']);
});

it('follows a sidecar behind a symlink, and not a skill of its own that lies inside', async () => {
  const root = folder({ ...PDF, 'common/openai.yaml': 'a: 1\n', 'skills/pdf/sub/SKILL.md': skillFile('sub', 'One.') });
  symlinkSync('../../common', join(root, 'skills/pdf/agents'));
  const listing = async () => listingOf((await load(root)).skills[0]);
  const before = await listing();
  writeFiles(root, { 'skills/pdf/sub/SKILL.md': skillFile('sub', 'Two.') });
  expect(await listing()).toBe(before);
  writeFiles(root, { 'common/openai.yaml': 'a: 2\n' });
  expect(await listing()).not.toBe(before);
});
