import { expect, test } from 'vitest';
import { skill, suite } from '../support/library.js';
import { pullRequest } from '../support/literal-agent.js';

const asking = (prompt: string) =>
  skill('pdf', suite(...['merge two pdf reports', prompt].map((each) => ({ prompt: each, should_trigger: true }))));

test.each([
  ['rotate the scaned tax forms', 'rotate the scanned tax forms', 'pass'],
  ['rotate the scanned tax forms', 'sign this lease', 'fail'],
  ['rotate the scanned pdf forms', 'rotate the scanned tax forms', 'fail'],
])('with no id, "%s" becomes "%s": %s', async (before, after, verdict) => {
  expect((await pullRequest(asking(before), asking(after))).verdict).toBe(verdict);
});
