import { defineConfig } from 'vitest/config';
import config from './vitest.config.js';

// The slower tests, and those that need the other agents, a browser, a terminal multiplexer, speech or the corpus.
export default defineConfig({
  plugins: config.plugins,
  test: {
    ...config.test,
    include: ['__tests__/{extended,corpus,real}/**/*.test.ts'],
    exclude: [],
    hookTimeout: 600_000,
  },
});
