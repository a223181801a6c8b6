import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { fire, say } from '../../servers/model.js';
import { cleanEnv, run, scriptedModel } from '../../support/cli.js';
import { commit, repository, skillFile } from '../../support/folders.js';
import { CLI } from '../../support/paths.js';

test.skipIf(process.platform === 'win32')(
  "each command in a real run's report fails that case again, and no other",
  async () => {
    const model = await scriptedModel(({ prompt, skills, step }) =>
      step === 0 && /release/.test(skills.notes ?? '') === /notes/.test(prompt) ? fire('notes') : say('No.'),
    );
    const evals = [
      { id: `it's "odd", $HOME`, prompt: 'Write the notes.', should_trigger: true },
      { id: 'implied', prompt: 'Draft the notes.', assertions: ['It has a title.'] },
    ];
    const root = repository({
      'my skills/notes/SKILL.md': skillFile('notes', 'Writes release notes.'),
      'my skills/notes/evals/evals.json': { evals },
      'eval/negatives.json': { evaluations: [{ id: 'weather', prompt: 'Will it rain?', skill_should_trigger: false }] },
    });
    commit(root, { 'my skills/notes/SKILL.md': skillFile('notes', 'Does things.') });
    const { output } = await run(root, ['--base', 'HEAD~1', '--mode', 'routing', '--no-journal'], model.env);
    expect(readFileSync(join(output, 'report.html'), 'utf8')).toContain('"name":"skill"');

    const env = cleanEnv({ ...model.env, NODE: process.execPath, CLI });
    const again: string[][] = [];
    for (const [, args] of readFileSync(join(output, 'report.md'), 'utf8').matchAll(/^skill-evals (.*)$/gm)) {
      const command = `"$NODE" "$CLI" ${args} --json --yes --no-journal || test $? = 1`;
      const { stdout } = await promisify(execFile)('sh', ['-c', command], { cwd: root, env });
      again.push(JSON.parse(stdout).cases.map((each: { id: string; outcome: string }) => `${each.id} ${each.outcome}`));
    }
    expect(again.sort()).toEqual([['implied failed'], [`it's "odd", $HOME failed`], ['weather failed']]);
  },
);
