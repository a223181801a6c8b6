import { expect, test } from 'vitest';
import { positive, skill, suite } from '../support/library.js';
import { pullRequest } from '../support/literal-agent.js';

const MANIFEST = '.claude-plugin/plugin.json';
const base = skill('pdf', suite(positive('pdf')));
const listsMissing = { name: 'sample', skills: ['./skills/gone'] };

test.each([
  ['skills/pdf/evals/files/app', listsMissing],
  ['skills/pdf/scaffold', '{ "name": {{name}} }'],
  ['_template', listsMissing],
  ['evals/broken', '{'],
  ['testdata/broken', '{'],
])('a faulty sample manifest in %s blocks nothing', async (folder, manifest) => {
  const { verdict } = await pullRequest(base, { [`${folder}/${MANIFEST}`]: manifest });
  expect(['pass', 'skipped']).toContain(verdict);
});

test.each(['plugins/office', 'plugins/evals'])('%s may not go on listing its last skill', async (folder) => {
  const plugin = {
    [`${folder}/${MANIFEST}`]: listsMissing,
    [`${folder}/skills/gone/SKILL.md`]: skill('gone')['skills/gone/SKILL.md'],
  };
  const { verdict, reason } = await pullRequest({ ...base, ...plugin }, { [`${folder}/skills`]: null });
  expect(verdict).toBe('inconclusive');
  expect(reason).toContain(`${folder}/${MANIFEST}`);
});

test('a skill that is called `templates` and has evals is tested', async () => {
  const withTemplates = { ...base, ...skill('templates', suite(positive('templates'))) };
  const broken = '---\nname: templates\ndescription: Does something else.\n---\n';
  expect((await pullRequest(withTemplates, { 'skills/templates/SKILL.md': broken })).verdict).toBe('fail');
});
