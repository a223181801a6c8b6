import { defineConfig } from 'vitest/config';
import { pageScript } from './scripts/page-script.mjs';

export default defineConfig({
  plugins: [
    { name: 'page-script', load: (id) => (id.endsWith('?bundle') ? pageScript(id.replace('?bundle', '')) : null) },
  ],
  test: {
    include: ['__tests__/**/*.test.ts'],
    // These are slow or need more than the README's test command sets up, and have commands of their own.
    exclude: ['__tests__/corpus/**', '__tests__/extended/**', '__tests__/real/**'],
    globalSetup: '__tests__/support/install-claude-code.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
  },
});
