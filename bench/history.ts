// The gate's error rates on real suites' pass rates, with and without a history. No model is involved.
//   npx tsx bench/history.ts [RUNS] [PATTERN]
import { measureReal } from '../__tests__/verdict/real-simulation.js';
import { REAL_ROWS, SUITE_NAMES } from '../__tests__/verdict/real-suites.js';

const RUNS = Number(process.argv[2] ?? 4000);
const PATTERN = new RegExp(process.argv[3] ?? '');

console.log(`The share of ${RUNS} simulated runs that is blocked, and in brackets the trials that a case takes.\n`);
console.log(`| Change | Target | ${SUITE_NAMES.join(' | ')} |\n| --- | --- |${' --: |'.repeat(SUITE_NAMES.length)}`);
for (const row of REAL_ROWS.filter(({ change }) => PATTERN.test(change))) {
  const { suites = [], atMost, atLeast, trials } = row.targets ?? {};
  const target = [
    atMost !== undefined && `≤ ${atMost * 100}%`,
    atLeast && `≥ ${atLeast * 100}%`,
    trials && `≤ ${trials} trials`,
  ];
  const cells = [];
  for (const suite of SUITE_NAMES) {
    const { blocked, trialsPerCase } = await measureReal(suite, row, RUNS);
    const met = blocked <= (atMost ?? 1) && blocked >= (atLeast ?? 0) && trialsPerCase <= (trials ?? Infinity);
    const share = `${(blocked * 100).toFixed(1)}%`;
    const applies = suites.includes(suite);
    if (applies && !met) process.exitCode = 1;
    cells.push(`${applies ? `**${share}**` : share} (${trialsPerCase.toFixed(2)})${applies && !met ? ' MISSED' : ''}`);
  }
  console.log(`| ${row.change} | ${target.filter(Boolean).join(', ')} | ${cells.join(' | ')} |`);
}
