import { expect, it } from 'vitest';
import { say } from '../servers/model.js';
import { cli, run, scriptedModel } from '../support/cli.js';
import { repository, skillFile } from '../support/folders.js';

it('names the very skills whose descriptions Claude Code drops on a 200k-token model', async () => {
  // Long and short ones alternate, so a short one fits after a long one has not.
  const lengths = Array.from({ length: 24 }, (_, index) => [1000, 90, 520][index % 3]);
  const skills = lengths.map((length, index) => [
    `s${String(index).padStart(2, '0')}`,
    `w${index}`.padEnd(length, 'x'),
  ]);
  const root = repository({
    ...Object.fromEntries(skills.map(([name, text]) => [`skills/${name}/SKILL.md`, skillFile(name, text)])),
    'skills/s00/evals/evals.json': { evals: [{ prompt: 'Sing', should_trigger: false }] },
  });
  const model = await scriptedModel(() => say('La'));
  await run(root, ['--model', 'claude-haiku-4-5'], model.env);
  const sent = model.requests.map(({ raw }) => raw).join();
  const dropped = skills.filter(([, text]) => !sent.includes(text)).map(([name]) => name);
  expect(dropped.length).toBeGreaterThan(0);
  expect((await cli(root, ['validate'])).stdout).toContain(`with no description: ${dropped.join(', ')}.`);
});
