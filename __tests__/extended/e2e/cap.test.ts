// The built CLI and the real Claude Code, with a scripted model that counts 10,000 tokens a request.
import { expect, test } from 'vitest';
import { run, scriptedModel } from '../../support/cli.js';
import { commit, repository, skillFile } from '../../support/folders.js';
import { byDescription, positive, skill, suite } from '../../support/library.js';

test('a run that cannot fit its cap says so first, and spends it on the cases nearest to the change', async () => {
  const library = ['alpha', 'beta', 'zeta'].map((name) =>
    skill(name, suite(...[1, 2, 3, 4].map((at) => positive(`${name}-${at}`, `${name} task ${at}`)))),
  );
  const root = repository(Object.assign({}, ...library));
  commit(root, { 'skills/zeta/SKILL.md': skillFile('zeta', 'Handles zeta work well.') });
  const model = await scriptedModel((request) => ({ ...byDescription(request), usage: { input: 9990, output: 10 } }));
  const { status, stdout, record } = await run(root, ['--base', 'HEAD~', '--max-tokens', '65000'], model.env);

  expect([status, record.stopped.cause]).toEqual([3, 'budget']);
  expect(stdout).toMatch(/Warning: This run is likely to reach `max-tokens: 65000`.*those of zeta first[\s\S]*zeta-1/);
  const passed = record.cases.filter(({ outcome }) => outcome === 'passed').map(({ id }) => id);
  expect(passed).toEqual(expect.arrayContaining(['zeta-1', 'zeta-2', 'zeta-3', 'zeta-4']));
  expect(passed.length).toBeLessThanOrEqual(6);
  expect(stdout).toContain(`The run stopped before ${12 - passed.length} cases could finish`);
  expect(stdout).toContain(`${passed.length} trials · `);
  expect(stdout).toContain('4 not finished');
  expect(stdout).not.toMatch(/\d errored/);
});
