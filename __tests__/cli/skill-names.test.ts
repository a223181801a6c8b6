import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { folder, skillFile } from '../support/folders.js';

const cases = (count) => ({
  evals: Array.from({ length: count }, (_, id) => ({ id, prompt: `Review ${id}.`, should_trigger: true })),
});

/** Two plugins have a skill in a folder called `review`. Only that of `code` has another name, and two cases. */
const repository = (withCases = true) =>
  folder({
    'plugins/a/.claude-plugin/plugin.json': { name: 'code' },
    'plugins/a/skills/review/SKILL.md': skillFile('code-review', 'Reviews things.'),
    'plugins/b/.claude-plugin/plugin.json': { name: 'prose' },
    'plugins/b/skills/review/SKILL.md': skillFile('review', 'Reviews things.'),
    'plugins/b/skills/review/evals/evals.json': cases(1),
    ...(withCases && { 'plugins/a/skills/review/evals/evals.json': cases(2) }),
  });

test.each(['code-review', 'code:review', 'code:code-review'])('every command takes %s for one skill', async (name) => {
  const [root, bare] = [repository(), repository(false)];
  const [plan, list, init] = await Promise.all([
    cli(root, ['plan', '--json', '--skill', name]),
    cli(root, ['list', '--json', '--skill', name]),
    cli(bare, ['init', '--skill', name]),
  ]);
  expect(JSON.parse(plan.stdout).cases).toBe(2);
  expect(JSON.parse(list.stdout).skills.map(({ path }) => path)).toEqual(['plugins/a/skills/review']);
  expect(init.status).toBe(0);
  expect(existsSync(join(bare, 'plugins/a/skills/review/evals'))).toBe(true);
});

test.each(['plan', 'list'])("%s refuses a skill's name after that of another plugin", async (command) => {
  const { status, stderr } = await cli(repository(), [command, '--skill', 'prose:code-review']);
  expect(status).toBe(2);
  expect(stderr).toContain('prose:code-review');
});
