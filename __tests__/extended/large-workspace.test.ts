import { expect, test } from 'vitest';
import { snapshot } from '../../src/run/staging/workspace.js';
import { folder } from '../support/folders.js';

test("a large installation of packages does not crowd out the agent's own files", async () => {
  const packages = Array.from({ length: 50_000 }, (_, index) => [`node_modules/icons/${index}.js`, '']);
  const { files } = await snapshot(folder({ ...Object.fromEntries(packages), 'src/app/pages/home.js': '' }));
  expect([files.has('src/app/pages/home.js'), files.has('node_modules/icons/0.js')]).toEqual([true, true]);
});
