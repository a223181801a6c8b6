import { join } from 'node:path';
import { expect, it } from 'vitest';
import { evidenceOf, judge } from '../servers/judge.js';
import { say } from '../servers/model.js';
import { cleanEnv, scriptedModel, startNode } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';

it('bench/judge.ts counts agreement on each label, and replies that cannot be read', async () => {
  const model = await scriptedModel((request) =>
    evidenceOf(request).includes('odd') ? say('Hm.') : judge(request, (_, { evidence }) => evidence.includes('good')),
  );
  const items = ['good YES', 'good YES', 'bad YES', 'bad NO', 'odd NO'].map((each) => each.split(' '));
  const tuples = items.map(([response, human_label], at) => ({
    id: String(at),
    user_message: 'Go',
    criteria: 'Works',
    response,
    human_label,
  }));
  const labels = join(folder({ 'labels.json': { tuples } }), 'labels.json');
  const args = ['bench/judge.ts', labels, `${model.url}/v1`, 'scripted'];
  const { stdout, stderr } = await startNode('--import=tsx', args, PROJECT, cleanEnv()).done;
  expect(stdout, stderr).toContain('| YES | 3 | 2 | 1 | 0 |\n| NO | 2 | 1 | 0 | 1 |');
  expect(stdout).toContain('could not be read: 2 of 6');
});
