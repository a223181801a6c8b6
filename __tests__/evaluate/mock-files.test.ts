// A mock may answer with a file that its skill uses too. Real git, and an agent with no model.
import { describe, expect, test } from 'vitest';
import { type Files, repository, skillFile } from '../support/folders.js';
import { suite } from '../support/library.js';
import { pullRequest, runOn } from '../support/literal-agent.js';

const SOUP = { id: 'soup', prompt: 'menu soup', assertions: [{ contains: 'SOUP' }] };
const EVALS = 'skills/menu/evals/evals.json';
const mocked = (file: string) => ({ [EVALS]: suite({ ...SOUP, mocks: { commands: { gh: [{ args: '*', file }] } } }) });
const reading = (path: string): Files => ({
  'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', `First read ${path}`),
});

describe.each([
  ['its own', 'skills/menu/references/sample.txt', 'references/sample.txt'],
  ['outside its folder', 'skills/common/sample.txt', '../common/sample.txt'],
])('a file that the skill names, %s', (_, file, path) => {
  const base = { ...reading(path), [file]: 'SOUP', [EVALS]: suite(SOUP) };

  test('stays in the trial when a mock starts to answer with it', async () => {
    expect((await pullRequest(base, mocked(file))).verdict).toBe('pass');
  });

  test('blocks when an edit to it breaks the skill', async () => {
    expect((await pullRequest({ ...base, ...mocked(file) }, { [file]: 'STEW' })).verdict).toBe('fail');
  });
});

test.each([
  ['has one that the skill names', 'Choose soup.txt.', 'pass'],
  ['lacks one that the skill does not name', 'Choose samples/big-soup.txt', 'fail'],
])('a trial %s', async (_, text, verdict) => {
  const file = 'skills/menu/samples/soup.txt';
  const mocks = { commands: { gh: [{ args: '*', file }] } };
  const root = repository({
    'skills/menu/SKILL.md': skillFile('menu', 'Handles menu work.', text),
    [file]: 'SOUP',
    [EVALS]: suite({ ...SOUP, prompt: 'open .agent/skills/menu/samples/soup.txt', mocks }),
  });
  expect((await runOn(root)).verdict).toBe(verdict);
});
