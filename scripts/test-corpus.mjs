// Runs the tests that read other people's repositories, from the folder that is given.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const [folder = '', ...rest] = process.argv.slice(2);
const corpus = resolve(process.env.INIT_CWD ?? '.', folder);
if (!folder || !existsSync(join(corpus, 'expected.json'))) {
  console.error(
    'Give the corpus: a folder of repositories with an expected.json, as in `npm run test:corpus -- FOLDER`.',
  );
  process.exit(2);
}
const args = ['node_modules/vitest/vitest.mjs', 'run', '-c', 'vitest.extended.config.ts', '__tests__/corpus', ...rest];
process.exit(
  spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, CORPUS: corpus } }).status ?? 1,
);
