// Adds up the checks and vitest's reports in a folder, prints the totals, and exits with 1 if anything failed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2];
const read = (name) => readFileSync(join(folder, name), 'utf8');
const names = readdirSync(folder);
const total = { passed: 0, failed: 0, skipped: 0 };

for (const outcome of read('checks').trim().split('\n')) total[outcome]++;
for (const run of new Set(names.flatMap((name) => /^(.*)\.(?:json|failed)$/.exec(name)?.[1] ?? []))) {
  const report = names.includes(`${run}.json`) ? JSON.parse(read(`${run}.json`)) : {};
  total.passed += report.numPassedTests ?? 0;
  total.skipped += (report.numPendingTests ?? 0) + (report.numTodoTests ?? 0);
  // A run can fail with no failed test, as when a file does not load.
  total.failed += Math.max(report.numFailedTests ?? 0, names.includes(`${run}.failed`) ? 1 : 0);
}

console.log(`${total.passed} passed, ${total.failed} failed${total.skipped ? `, ${total.skipped} skipped` : ''}`);
process.exitCode = total.failed > 0 ? 1 : 0;
