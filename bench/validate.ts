// Times the built `validate` on generated repositories. Build first.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const CASES_PER_SKILL = 10;
const RUNS = 7;
const [MAX_SECONDS, MAX_MEGABYTES, MAX_GROWTH] = [3, 300, 2.4];
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

let seed = 1;
/** Words from a vocabulary of 3,000 in which a few are common, as in real descriptions. */
function words(count: number) {
  return Array.from({ length: count }, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return `w${Math.floor(3000 * (seed / 2_147_483_647) ** 3).toString(36)}ord`;
  }).join(' ');
}

function evalCase(id: number) {
  if (id < 5) return { id, prompt: words(20), should_trigger: id < 3 };
  const assertions = [words(12), words(12), { matches: `(?i)${words(1)}\\d+` }, { file: 'out.md', contains: words(1) }];
  return { id, prompt: words(20), expected_output: words(15), files: ['evals/input.txt'], assertions };
}

function generate(skills: number, format: string) {
  const root = mkdtempSync(join(tmpdir(), 'bench-'));
  for (let index = 0; index < skills; index++) {
    const folder = join(root, `skills/skill-${index}`);
    mkdirSync(join(folder, 'evals'), { recursive: true });
    const body = `${Array.from({ length: 60 }, () => words(12)).join('\n')}\n[More](reference.md)\n`;
    writeFileSync(join(folder, 'SKILL.md'), `---\nname: skill-${index}\ndescription: ${words(40)}\n---\n${body}`);
    writeFileSync(join(folder, 'reference.md'), words(50));
    writeFileSync(join(folder, 'evals/input.txt'), words(50));
    const suite = { evals: Array.from({ length: CASES_PER_SKILL }, (_, id) => evalCase(id)) };
    writeFileSync(
      join(folder, `evals/evals.${format}`),
      format === 'json' ? JSON.stringify(suite, null, 2) : stringify(suite),
    );
  }
  spawnSync('git', ['init', '-q'], { cwd: root });
  return root;
}

function measure(skills: number, format: string) {
  const root = generate(skills, format);
  try {
    const runs = Array.from({ length: RUNS }, () => {
      const start = performance.now();
      const result = spawnSync(process.execPath, ['--import', REPORT_MEMORY, CLI, 'validate'], {
        cwd: root,
        env: { PATH: process.env.PATH },
        encoding: 'utf8',
      });
      const seconds = (performance.now() - start) / 1000;
      if (result.status !== 0 || !result.stdout.replaceAll(',', '').includes(`${skills * CASES_PER_SKILL} cases`)) {
        throw new Error(`validate did not load every case:\n${result.stdout}${result.stderr}`);
      }
      return { seconds, megabytes: Number(result.stderr) / 1024 };
    });
    const seconds = runs.map((run) => run.seconds).sort((a, b) => a - b)[Math.floor(RUNS / 2)];
    return { seconds, megabytes: Math.max(...runs.map((run) => run.megabytes)) };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

console.log(
  `| Skills | Cases | Format | Median of ${RUNS} | Peak memory | Target | Met |\n|---|---|---|---|---|---|---|`,
);
let half = 0;
for (const [skills, format] of [
  [500, 'json'],
  [1000, 'json'],
  [2000, 'json'],
  [1000, 'yaml'],
] as const) {
  const { seconds, megabytes } = measure(skills, format);
  const targets: [string, boolean][] = [];
  if (skills === 1000)
    targets.push([
      `under ${MAX_SECONDS} s and ${MAX_MEGABYTES} MB`,
      seconds < MAX_SECONDS && megabytes < MAX_MEGABYTES,
    ]);
  if (half && format === 'json') targets.push([`under ${MAX_GROWTH} times the row above`, seconds < half * MAX_GROWTH]);
  half = seconds;
  const met = targets.every(([, isMet]) => isMet);
  if (!met) process.exitCode = 1;
  const cells = [skills, skills * CASES_PER_SKILL, format, `${seconds.toFixed(2)} s`, `${megabytes.toFixed(0)} MB`];
  console.log(
    `| ${[...cells, targets.map(([text]) => text).join('; '), targets.length ? (met ? 'yes' : 'no') : ''].join(' | ')} |`,
  );
}
