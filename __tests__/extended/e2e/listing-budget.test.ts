import { expect, test } from 'vitest';
import { BUNDLED_LISTING_CHARS } from '../../../src/agents/request-sizes.js';
import { say } from '../../servers/model.js';
import { cli, run, scriptedModel } from '../../support/cli.js';
import { folder, skillFile } from '../../support/folders.js';
import { negative, suite } from '../../support/library.js';

test('the lint names just the skills that Claude Code, with its own skills on, lists without a description', async () => {
  const names = [...'abcdefghijklmnopqrst'].map((letter) => `skill-${letter}`);
  const root = folder({
    ...Object.fromEntries(
      names.map((name) => [`skills/${name}/SKILL.md`, skillFile(name, name.slice(-1).repeat(300))]),
    ),
    'skills/skill-a/evals/evals.json': suite(negative('quiet')),
  });
  const model = await scriptedModel(() => say('Done.'));
  await run(root, ['--model', 'claude-haiku-4-5', '--bundled-skills'], model.env);

  const [{ skills, body }] = model.requests;
  const bare = names.filter((name) => skills[name] === '');
  expect(bare).toHaveLength(16);
  const { stdout, stderr } = await cli(root, ['validate']);
  expect((stdout + stderr).replace(/\s+/g, ' ')).toContain(`with no description: ${bare.join(', ')}.`);

  const texts = body.messages.flatMap(({ content }) => content).map((block) => block.text ?? block);
  const listing = /with the Skill tool:\n\n(.*?\n)(?:\n|<\/system-reminder>)/s.exec(texts.join('\n\n'))?.[1];
  expect(listing?.replace(/^- skill-.*\n/gm, '')).toHaveLength(BUNDLED_LISTING_CHARS);
});
