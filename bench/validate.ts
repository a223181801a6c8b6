// Times the built `validate` on generated repositories. Build first.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const RUNS = 7;
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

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

function write(root: string, path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

function addSkills(root: string, skills: number, cases: number, format: string) {
  for (let index = 0; index < skills; index++) {
    const folder = `skills/skill-${index}`;
    const body = `${Array.from({ length: 60 }, () => words(12)).join('\n')}\n[More](reference.md)\n`;
    write(root, `${folder}/SKILL.md`, `---\nname: skill-${index}\ndescription: ${words(40)}\n---\n${body}`);
    write(root, `${folder}/reference.md`, words(50));
    write(root, `${folder}/evals/input.txt`, words(50));
    const suite = { evals: Array.from({ length: cases }, (_, id) => evalCase(id)) };
    write(
      root,
      `${folder}/evals/evals.${format}`,
      format === 'json' ? JSON.stringify(suite, null, 2) : stringify(suite),
    );
  }
}

/** Other tools' data, under names and with words that suites have too. */
function addOtherYaml(root: string) {
  const rows = Array.from({ length: 40_000 }, (_, id) => ({ id, input: words(8), tags: ['a', 'b'], score: id % 7 }));
  const paths = Object.fromEntries(rows.map(({ id, ...row }) => [`/query/${id}`, row]));
  write(root, 'ml/eval.yaml', stringify({ name: 'ranker', task: 'ranking', rows }));
  write(root, 'tests/data/cases.yaml', stringify(rows));
  write(root, 'tests/api.yaml', stringify({ openapi: '3.1.0', paths }));
}

interface Work {
  skills: number;
  cases: number;
  format: string;
  otherYaml?: boolean;
}

function measure({ skills, cases, format, otherYaml }: Work) {
  const root = mkdtempSync(join(tmpdir(), 'bench-'));
  try {
    addSkills(root, skills, cases, format);
    if (otherYaml) addOtherYaml(root);
    spawnSync('git', ['init', '-q'], { cwd: root });
    const runs = Array.from({ length: RUNS }, () => {
      const start = performance.now();
      const result = spawnSync(process.execPath, ['--import', REPORT_USAGE, CLI, 'validate'], {
        cwd: root,
        env: { PATH: process.env.PATH },
        encoding: 'utf8',
      });
      const seconds = (performance.now() - start) / 1000;
      if (result.status !== 0 || !result.stdout.replaceAll(',', '').includes(`${skills * cases} cases`)) {
        throw new Error(`validate did not load every case:\n${result.stdout}${result.stderr}`);
      }
      const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(result.stderr);
      return { seconds, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
    });
    const median = (values: number[]) => values.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
    return {
      seconds: median(runs.map((run) => run.seconds)),
      cpu: median(runs.map((run) => run.cpu)),
      megabytes: Math.max(...runs.map((run) => run.megabytes)),
    };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** `growth` is the most that the time may be, as a multiple of the row above. */
const ROWS: (Work & { limits?: [seconds: number, megabytes: number]; growth?: number })[] = [
  { skills: 500, cases: 10, format: 'json' },
  { skills: 1000, cases: 10, format: 'json', limits: [3, 300], growth: 2.4 },
  { skills: 2000, cases: 10, format: 'json', growth: 2.4 },
  { skills: 1000, cases: 10, format: 'yaml', limits: [3, 300] },
  { skills: 1, cases: 9000, format: 'yaml', limits: [5, 400] },
  { skills: 1, cases: 10, format: 'yaml' },
  { skills: 1, cases: 10, format: 'yaml', otherYaml: true, growth: 2 },
];

console.log(`| Skills | Cases | Format | Median of ${RUNS} | CPU time | Peak memory | Target | Met |`);
console.log(`${'|---'.repeat(8)}|`);
let above = 0;
for (const { limits, growth, ...work } of ROWS) {
  const { seconds, cpu, megabytes } = measure(work);
  const targets: [string, boolean][] = [];
  if (limits) targets.push([`under ${limits[0]} s and ${limits[1]} MB`, seconds < limits[0] && megabytes < limits[1]]);
  if (growth) targets.push([`under ${growth} times the row above`, seconds < above * growth]);
  above = seconds;
  const met = targets.every(([, isMet]) => isMet);
  if (!met) process.exitCode = 1;
  const cells = [
    work.skills,
    work.skills * work.cases,
    work.otherYaml ? `${work.format}, beside other YAML` : work.format,
    `${seconds.toFixed(2)} s`,
    `${cpu.toFixed(2)} s`,
    `${megabytes.toFixed(0)} MB`,
    targets.map(([text]) => text).join('; '),
    targets.length ? (met ? 'yes' : 'no') : '',
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
