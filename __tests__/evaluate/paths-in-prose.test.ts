// A path need not have a space or ASCII punctuation around it.
import { expect, test } from 'vitest';
import { rootPathsIn } from '../../src/skills/mentions.js';
import { idsOf, job, selectChange } from '../plan/select/projects.js';
import { skillFile } from '../support/folders.js';
import { pullRequest } from '../support/literal-agent.js';

const ROOT = ['$', '{CLAUDE_PLUGIN_ROOT}'].join('');
const MANIFEST = '.claude-plugin/plugin.json';
const notes = (body: string, place = '', each: object = job('writes', 'Do it')) => ({
  [`${place}skills/notes/SKILL.md`]: skillFile('notes', 'Handles notes.', body),
  [`${place}skills/notes/evals/evals.json`]: { evals: [each] },
});
async function selectedBy(file: string, files: object) {
  return idsOf(await selectChange({ ...files, [file]: 'Old.' }, { [file]: 'New.' })).behavior;
}

test.each([
  ['Read ../../common/style.md—it has the rules.'],
  ['Read “../../common/style.md”.'],
  ['Read _../../common/style.md_.'],
  ['请先阅读../../common/style.md，然后写。'],
  ['../../common/tone.mdと../../common/style.mdを読む'],
  ['../../common/style.md를 읽으세요'],
  ['请阅读 ../../common/。'],
  ['请阅读../../common/风格v2.md中的规则', 'common/风格v2.md'],
  ['Read ../../common/指南（一）.md', 'common/指南（一）.md'],
])('a loose skill depends on the file in: %s', async (body, file = 'common/style.md') => {
  expect(await selectedBy(file, notes(body))).toEqual(['writes']);
  expect(await selectedBy('other/style.md', { ...notes(body), [file]: '' })).toEqual([]);
});

test.each([
  ['', `请阅读 ${ROOT}/docs/style.md。然后写。`],
  ['', `Read ${ROOT}/docs/style.md—all of it.`],
  ['p/', '请阅读docs/style.md中的规则'],
])('a skill of the plugin in "%s" depends on the file in: %s', async (place, body) => {
  const files = { ...notes(body, place), [place + MANIFEST]: { name: 'kit' } };
  expect(await selectedBy(`${place}docs/style.md`, files)).toEqual(['writes']);
});

test('a path whose end is in doubt is not reported as missing', () => {
  expect(rootPathsIn(`${ROOT}/a.md。然后 ${ROOT}/b.md`).exact).toEqual(['b.md']);
});

test('moving a rule to a file that is named in this way passes', async () => {
  const prompt = 'Please open .agent/skills/notes/../../common/style.md';
  const each = { id: 'writes', prompt, assertions: [{ contains: 'Be brief' }] };
  const change = { ...notes('请阅读../../common/style.md，然后写。', '', each), 'common/style.md': 'Be brief.' };
  expect((await pullRequest(notes('Be brief.', '', each), change)).verdict).toBe('pass');
});
