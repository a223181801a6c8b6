import { defineConfig } from 'vitest/config';

export default defineConfig({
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
