import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';
import { pageScript } from './scripts/page-script.mjs';

export const plugins = [
  { name: 'page-script', load: (id) => (id.endsWith('?bundle') ? pageScript(id.replace('?bundle', '')) : null) },
];
export const limits = { testTimeout: 120_000, hookTimeout: 120_000, maxWorkers: '100%' };
export const globalSetup = '__tests__/support/install-claude-code.ts';

// The ignored ones are slow or need more than the README's test command sets up, and have commands of their own.
const files = globSync('__tests__/**/*.test.ts', { ignore: '__tests__/{corpus,extended,real}/**' });
const replacesGlobals = (file) => /\bvi\.(mock|stubGlobal)\(/.test(readFileSync(file, 'utf8'));

// Loading the source once for all files saves a fifth of the time. A file that replaces a module or a global runs alone.
export default defineConfig({
  test: {
    globalSetup,
    projects: [false, true].map((isolate) => ({
      plugins,
      test: {
        ...limits,
        name: isolate ? 'isolated' : 'shared',
        include: files.filter((file) => replacesGlobals(file) === isolate),
        isolate,
      },
    })),
  },
});
