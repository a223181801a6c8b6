import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { evaluate } from '../../src/index.js';
import { cleanEnv } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { skill, suite } from '../support/library.js';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const uneven = (operation) => {
    let calls = 0;
    return (...args) => sleep(calls++ % 2 ? 0 : 30).then(() => operation(...args));
  };
  return { ...real, mkdtemp: uneven(real.mkdtemp), readFile: uneven(real.readFile) };
});

test('with one job, behavior trials start in the order of their cases, however unevenly the disk answers', async () => {
  const ids = Array.from({ length: 6 }, (_, index) => `case-${index}`);
  const root = folder(
    skill('pdf', suite(...ids.map((id) => ({ id, prompt: id, assertions: [{ contains: 'Done' }] })))),
  );
  const prompts = [];
  const send = async ({ prompt }) => {
    prompts.push(prompt);
    return { steps: [], answer: 'Done.' };
  };
  const agent = { name: 'writer', version: '1', open: async () => ({ send, close: async () => {} }) };
  await evaluate({ root, agent, env: cleanEnv({}), output: folder(), mode: 'behavior', sandbox: 'none', jobs: 1 });
  expect(prompts).toEqual(ids);
});
