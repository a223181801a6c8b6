// Times the built `journal render` on generated journals. Build first.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runOf, tried } from '../__tests__/journal/runs.js';
import { additionsOf } from '../src/journal/record-run.js';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const [CASES, RUNS_A_ROW, TIMINGS] = [5, 2, 7];
const [MAX_SECONDS, MAX_GROWTH] = [2, 2.4];

/** A line as a run writes it. */
function template(failing: boolean) {
  const outcome = (n: number) => (failing && n === 0 ? 'F' : 'P');
  const cases = Array.from({ length: CASES }, (_, n) => tried(`case-${n}`, outcome(n), { digest: `${n}`.repeat(16) }));
  return JSON.parse(additionsOf(runOf(cases), { root: '.', journal: true })[0]?.lines[0] ?? '');
}

/** One run in ten fails, and the lines are out of order, as union merges leave them. */
function generate(file: string, count: number) {
  const [passing, failing] = [template(false), template(true)];
  for (let start = 0; start < count; start += 1000) {
    const lines = Array.from({ length: 1000 }, (_, offset) => {
      const n = ((start + offset) * 7919) % count;
      const row = Math.floor(n / RUNS_A_ROW);
      const timestamp = new Date(Date.UTC(2020, 0, 1, row)).toISOString().replace('.000', '');
      const [id, ref] = [n.toString(16).padStart(16, '0'), row.toString(16).padStart(8, '0')];
      const own = { id, run_id: id, ref, timestamp, date: timestamp.slice(0, 10) };
      return `${JSON.stringify({ ...(n % 10 === 0 ? failing : passing), ...own })}\n`;
    });
    appendFileSync(file, lines.join(''));
  }
}

function measure(count: number) {
  const root = mkdtempSync(join(tmpdir(), 'bench-'));
  const [journal, readme] = [join(root, 'runs.jsonl'), join(root, 'README.md')];
  try {
    generate(journal, count);
    const times = Array.from({ length: TIMINGS }, () => {
      rmSync(readme, { force: true });
      const start = performance.now();
      execFileSync(process.execPath, [CLI, 'journal', 'render'], { cwd: root, env: { PATH: process.env.PATH } });
      return (performance.now() - start) / 1000;
    });
    const rows = readFileSync(readme, 'utf8').match(/^\| 20/gm)?.length;
    if (rows !== count / RUNS_A_ROW) throw new Error(`${count} records gave ${rows} rows.`);
    return { seconds: times.sort((a, b) => a - b)[TIMINGS >> 1] ?? 0, megabytes: statSync(journal).size / 1e6 };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

console.log(`\`journal render\` as a whole process, median of ${TIMINGS}. Each record has ${CASES} cases.\n`);
console.log('| Records | Size | Time | Against half as many | Target |\n| --: | --: | --: | --: | --- |');
let previous: number | undefined;
for (const count of [25_000, 50_000, 100_000]) {
  const { seconds, megabytes } = measure(count);
  const growth = previous && seconds / previous;
  const met = seconds < MAX_SECONDS && (growth ?? 0) <= MAX_GROWTH;
  if (!met) process.exitCode = 1;
  const target = `under ${MAX_SECONDS} s${growth ? `, at most ${MAX_GROWTH}×` : ''}${met ? '' : ': MISSED'}`;
  const cells = [count.toLocaleString('en'), `${megabytes.toFixed(0)} MB`, `${seconds.toFixed(2)} s`];
  console.log(`| ${[...cells, growth ? `${growth.toFixed(1)}×` : '', target].join(' | ')} |`);
  previous = seconds;
}
