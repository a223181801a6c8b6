import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { cli } from '../support/cli.js';
import { folder } from '../support/folders.js';

interface Expected {
  skillFiles: string[];
  evalFiles: { path: string; dialect: string; cases: number; skill: string | null; note?: string }[];
  upstreamSymlinksNotCreated?: Record<string, string>;
}

const CORPUS = process.env.CORPUS;
if (!CORPUS) throw new Error('Set CORPUS to the folder that holds expected.json.');
const expected: Record<string, Expected> = JSON.parse(readFileSync(join(CORPUS, 'expected.json'), 'utf8'));

it.each(Object.keys(expected))('finds every skill and suite of %s, with its skill and its cases', async (name) => {
  const { skillFiles, evalFiles, upstreamSymlinksNotCreated: links = {} } = expected[name];
  const root = folder();
  cpSync(join(CORPUS, name), root, { recursive: true });
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(target, join(root, path));
  }
  const listing = JSON.parse((await cli(root, ['list', '--json'])).stdout);
  expect(listing.skills.map(({ path }: { path: string }) => path).sort()).toEqual(skillFiles.map(dirname).sort());

  const wanted = evalFiles
    .filter(({ note }) => !note?.startsWith('template'))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path, cases, skill: skillPath }) => ({ path, skillPath, cases }));
  // expected.json lists Pipecat's scenarios, and not the manifest that runs them.
  const found = listing.suites.filter(({ dialect }: { dialect: string }) => dialect !== 'pipecat-manifest');
  expect(found).toMatchObject(wanted);

  const validation = await cli(root, ['validate', '--json']);
  expect([validation.status, JSON.parse(validation.stdout).errors]).toEqual([0, 0]);
});
