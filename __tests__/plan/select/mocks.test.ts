import { expect, test } from 'vitest';
import { readChange } from '../../../src/changes/change.js';
import { mergeSettings } from '../../../src/options/load.js';
import { Contents } from '../../../src/plan/inputs/contents.js';
import { trialInputs } from '../../../src/plan/inputs/trial-inputs.js';
import { selectsNothing } from '../../../src/plan/select/precheck.js';
import { select } from '../../../src/plan/select.js';
import { layOut } from '../../../src/run/staging/layout.js';
import { loadProject } from '../../../src/suites/project.js';
import { type Files, repository, writeFiles } from '../../support/folders.js';
import { skill, suite } from '../../support/library.js';

const job = (id: string, more = {}) => ({ id, prompt: id, should_trigger: true, assertions: ['Done'], ...more });
const mocksOf = (answer: string, description = 'Finds bugs.') =>
  `mcp: { tracker: { find: { description: ${description}, answers: [{ ${answer} }] } } }`;

/** The cases that an edit selects, as a run finds them. */
async function selectedBy(mocks: string, files: Files, edits: Files) {
  const root = repository({ ...skill('menu', suite(job('mocked', { mocks }), job('plain'))), ...files });
  writeFiles(root, edits);
  const settings = mergeSettings({}, { root });
  const change = await readChange(root, 'HEAD');
  if (await selectsNothing(change, settings)) return [];
  const base = new Contents(await change.loadBase(settings), settings);
  const head = new Contents(await loadProject(root, settings), settings);
  const { cases } = select({ head, change: { files: change.files, base, exclude: [] } });
  await change.dispose();
  return cases.filter(({ facts }) => !facts.former).map(({ facts }) => `${facts.id} ${facts.mode}`);
}

test.for(['skills/menu/evals', 'skills/menu/data', 'canned'])(
  "an edit to mocks in %s selects their cases, and in routing only if it changes a tool's listing",
  async (place) => {
    const path = `${place}/tracker.yaml`;
    const files = { [path]: mocksOf('returns: a') };
    expect(await selectedBy(path, files, { [path]: mocksOf('returns: b') })).toEqual(['mocked behavior']);
    expect(await selectedBy(path, files, { [path]: mocksOf('returns: a', 'Other.') })).toEqual([
      'mocked routing',
      'mocked behavior',
    ]);
  },
);

test.for(['skills/menu/evals', 'skills/menu/data', 'canned'])(
  'so does an edit to a file that mocks in %s name',
  async (place) => {
    const files = { [`${place}/tracker.yaml`]: mocksOf('file: bugs.txt'), [`${place}/bugs.txt`]: 'a' };
    expect(await selectedBy(`${place}/tracker.yaml`, files, { [`${place}/bugs.txt`]: 'b' })).toEqual([
      'mocked behavior',
    ]);
  },
);

test("no trial is given a mock's files, though they lie in the skill, the project or a folder that a case copies", async () => {
  const root = repository({
    ...skill(
      'menu',
      suite(job('mocked', { mocks: 'data/tracker.yaml' }), job('plain', { files: 'canned' })),
      'Read data/.',
    ),
    'skills/menu/data/tracker.yaml': mocksOf('file: canned/bugs.txt'),
    'skills/menu/data/kept.txt': 'a',
    'canned/bugs.txt': 'a',
    'canned/kept.txt': 'a',
  });
  const settings = mergeSettings({ projectWorkspace: true }, { root });
  const { cases } = select({ head: new Contents(await loadProject(root, settings), settings) });
  const agent = { name: 'any', skillsFolder: 'installed', open: () => expect.fail() };
  const staged = cases.flatMap((each) => layOut(trialInputs(each, 'head'), agent).files.map(({ to }) => to));
  expect(new Set(staged)).toEqual(
    new Set(['installed/menu/SKILL.md', 'installed/menu/data/kept.txt', 'canned/kept.txt']),
  );
});
