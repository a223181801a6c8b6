// How often `coverage` and `improve` are wrong, on real suites' pass rates. No model is involved.
//   npx tsx bench/experiments.ts [RUNS]
import {
  BETTER,
  type CoverageRow,
  measureCoverage,
  measureImprove,
  NO_BETTER,
} from '../__tests__/experiments/simulations.js';
import { SUITE_NAMES } from '../__tests__/verdict/real-suites.js';

const RUNS = Number(process.argv[2] ?? 2000);
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const header = (first: string) =>
  `| ${first} | ${SUITE_NAMES.join(' | ')} |\n| --- |${' --: |'.repeat(SUITE_NAMES.length)}`;

function marked(text: string, isMet: boolean): string {
  if (!isMet) process.exitCode = 1;
  return isMet ? text : `${text} MISSED`;
}

async function row(name: string, cellOf: (suite: (typeof SUITE_NAMES)[number]) => Promise<string>): Promise<void> {
  const cells = [];
  for (const suite of SUITE_NAMES) cells.push(await cellOf(suite));
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}

console.log('coverage: parts called wrongly, parts unknown, and trials as a share of the plain way.');
console.log(`The first row must be within 5%, 20% and a third.\n\n${header('Suite')}`);
const ROWS: [string, CoverageRow][] = [
  ['All cases', {}],
  ['Ten of them', { cases: 10 }],
  ['All, and losing a part only halves a rate', { keeps: 0.5 }],
];
for (const [at, [name, setting]] of ROWS.entries()) {
  await row(name, async (suite) => {
    const { wrong, unknown, trials } = await measureCoverage(suite, setting, RUNS);
    return marked(
      [wrong, unknown, trials].map(percent).join(', '),
      at > 0 || (wrong <= 0.05 && unknown <= 0.2 && trials < 1 / 3),
    );
  });
}

console.log(
  `\nimprove: searches that recommend a candidate. Where none is better, that must be within 5%.\n\n${header('Candidates')}`,
);
const SIZES = [10, 20, 40].flatMap((prompts) => [1, 4].map((candidates) => [prompts, candidates]));
for (const [name, candidate] of Object.entries(NO_BETTER)) {
  await row(`${name}, at the worst size`, async (suite) => {
    const shares = [];
    for (const size of SIZES) shares.push(await measureImprove(suite, candidate, size, RUNS));
    return marked(percent(Math.max(...shares)), Math.max(...shares) <= 0.05);
  });
}
for (const [name, candidate] of Object.entries(BETTER)) {
  for (const prompts of [20, 40])
    await row(`${name}, of ${prompts}`, async (suite) =>
      percent(await measureImprove(suite, candidate, [prompts, 4], RUNS)),
    );
}
