import { defineConfig } from 'vitest/config';
import { globalSetup, limits, plugins } from './vitest.config.js';

// A model on the CPU needs every core, and is many times slower beside another test. So this file runs last, alone.
const MODEL_TEST = '__tests__/extended/real-model.test.ts';

// The slower tests, and those that need the other agents, a browser, a terminal multiplexer, speech or the corpus.
export default defineConfig({
  test: {
    globalSetup,
    projects: [
      { name: 'extended', include: ['__tests__/{extended,corpus,real}/**/*.test.ts'], exclude: [MODEL_TEST] },
      { name: 'model', include: [MODEL_TEST], sequence: { groupOrder: 1 } },
    ].map((own) => ({ plugins, test: { ...limits, hookTimeout: 600_000, ...own } })),
  },
});
