import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSettings } from '../../../src/options/load.js';
import { Contents } from '../../../src/plan/inputs/contents.js';
import { loadProject } from '../../../src/suites/project.js';
import { folder, skillFile, writeFiles } from '../../support/folders.js';
import { positive, skill, suite } from '../../support/library.js';

async function open(root) {
  const settings = await loadSettings({ root });
  const project = await loadProject(root, settings);
  const contents = new Contents(project, settings);
  const entries = contents.ofSkill(project.skills[0]);
  return { contents, installed: entries.map(({ to }) => to).sort(), digest: contents.fingerprints.ofList(entries) };
}

test("a skill at the root is installed without the repository's evals, instructions and other skills", async () => {
  const { installed } = await open(
    folder({
      'SKILL.md': skillFile('top', 'Tops.'),
      'reference.md': '',
      'evals/evals.json': suite(positive('a')),
      'evals/runs.jsonl': '',
      'AGENTS.md': '',
      '.env': 'A=1',
      '.github/workflows/ci.yml': '',
      ...skill('inner'),
    }),
  );
  expect(installed).toEqual(['SKILL.md', 'reference.md']);
});

test('a skill is installed without the checks module that lies in it', async () => {
  const files = skill('pdf', suite({ prompt: 'Go', assertions: [{ custom: 'mine' }] }));
  const named = { 'skill-evals.yaml': 'checks: skills/pdf/checks.mjs', 'skills/pdf/checks.mjs': '' };
  expect((await open(folder({ ...files, ...named }))).installed).toEqual(['SKILL.md']);
});

test.skipIf(process.platform === 'win32')(
  'a link is followed in the repository, but not out of it or to the answers',
  async () => {
    const root = folder({ ...skill('pdf', suite(positive('a'))), 'common/style.md': '', 'common/more/tone.md': '' });
    const link = (target, name) => symlinkSync(target, join(root, 'skills/pdf', name));
    link('../../common/style.md', 'style.md');
    link('../../common/more', 'more');
    link('evals/evals.json', 'notes.md');
    link(join(folder({ secret: '' }), 'secret'), 'outside.md');
    link('gone', 'broken.md');
    expect((await open(root)).installed).toEqual(['SKILL.md', 'more/tone.md', 'style.md']);
  },
);

test('a copy of the project has no skill, eval, instruction or build output', async () => {
  const files = {
    'src/app.js': '',
    'docs/CLAUDE.md': '',
    'dist/app.js': '',
    'evals/pdf/evals.json': suite(positive('a')),
  };
  const { contents } = await open(folder({ ...skill('pdf'), ...files }));
  expect(contents.ofSeed({ kind: 'project' }).map(({ to }) => to)).toEqual(['src/app.js']);
});

test("a skill's digest follows its own files and not its evals", async () => {
  const root = folder({ ...skill('pdf', suite(positive('a'))), 'skills/pdf/fill.py': 'one' });
  const { digest } = await open(root);
  writeFiles(root, { 'skills/pdf/evals/evals.json': suite(positive('b')), 'skills/pdf/evals/runs.jsonl': '{}\n' });
  expect((await open(root)).digest).toBe(digest);
  writeFiles(root, { 'skills/pdf/fill.py': 'two' });
  expect((await open(root)).digest).not.toBe(digest);
});
