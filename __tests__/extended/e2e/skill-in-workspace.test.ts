// A case's workspace may be a project in which the tested skill is already installed.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder, skillFile } from '../../support/folders.js';

const SKILL = skillFile('menu', 'Handles recipes.');
const job = (workspace: string) => ({
  evals: [{ id: 'job', prompt: 'Cook.', workspace, assertions: [{ contains: 'Done' }] }],
});
const APP = { 'app/.claude/skills/menu-card/notes.md': 'Of another skill.' };
const loose = { 'skills/menu/SKILL.md': SKILL, 'skills/menu/evals/evals.json': job('app'), ...APP };

const PROJECTS = {
  'a copy': () => folder({ ...loose, 'app/.claude/skills/menu/SKILL.md': SKILL }),
  'a link': () => {
    const root = folder(loose);
    symlinkSync('../../../skills/menu', join(root, 'app/.claude/skills/menu'), 'dir');
    return root;
  },
};

test.each(Object.entries(PROJECTS))(
  'a workspace with %s of the skill gives no arm its evals, and the without arm no skill',
  async (_, project) => {
    const model = await scriptedModel(({ step }) => (step ? say('Done.') : call('Bash', { command: 'git ls-files' })));
    await run(project(), ['--baseline'], model.env);
    const seen = model.requests
      .filter(({ step }) => step === 1)
      .map(({ skills, results }) => [Object.keys(skills), results.join().trim().split('\n')]);
    expect(seen.sort()).toEqual([
      [[], ['.claude/skills/menu-card/notes.md']],
      [['menu'], ['.claude/skills/menu-card/notes.md', '.claude/skills/menu/SKILL.md']],
    ]);
  },
);

test.each([
  ['claude-code', 'routing', ['kitchen:menu', 'kitchen:shop', 'other']],
  ['claude-code', 'behavior', ['kitchen:menu', 'kitchen:shop', 'other']],
  ['copilot', 'behavior', ['menu', 'other', 'shop']],
])("on %s in %s, a workspace's old copies do not stand in for a plugin's skills", async (agent, mode, names) => {
  const model = await scriptedModel(() => say('Done.'));
  const root = folder({
    '.claude-plugin/plugin.json': { name: 'kitchen' },
    'skills/menu/SKILL.md': SKILL,
    'skills/shop/SKILL.md': skillFile('shop', 'Handles lists.'),
    'skills/menu/evals/evals.json': { evals: [{ ...job('app').evals[0], should_trigger: true }] },
    'app/.claude/skills/menu/SKILL.md': skillFile('menu', 'Outdated.'),
    'app/.claude/skills/shop/SKILL.md': skillFile('shop', 'Outdated.'),
    'app/.claude/skills/other/SKILL.md': skillFile('other', 'Handles the rest.'),
  });
  await run(root, ['--agent', agent, '--mode', mode], model.env);

  const { skills } = model.requests[0];
  expect(Object.keys(skills).sort()).toEqual(names);
  expect(Object.values(skills)).not.toContain('Outdated.');
});

test('a copy of another skill that a case lists under `files` is there to be worked on', async () => {
  const path = '.claude/skills/shop/SKILL.md';
  const files = [{ path, content: skillFile('shop', 'Outdated.') }];
  const root = folder({
    '.claude-plugin/plugin.json': { name: 'kitchen' },
    'skills/menu/SKILL.md': SKILL,
    'skills/shop/SKILL.md': skillFile('shop', 'Handles lists.'),
    'skills/menu/evals/evals.json': {
      evals: [{ id: 'job', prompt: 'Review it.', files, assertions: [{ tool: 'shell', result_matches: 'Outdated' }] }],
    },
  });
  const model = await scriptedModel(({ step }) =>
    step === 0 ? call('Bash', { command: `cat ${path}` }) : say('Done.'),
  );
  const { status, stdout } = await run(root, [], model.env);
  expect(status, stdout).toBe(0);
});
