// Compares the verdicts on generated pull requests with an oracle's. The agent is a deterministic stand-in.
//   npx tsx bench/generated.ts [--count N] [--first SEED] [--jobs N] [--bundle OTHER/dist/index.js]
//   npx tsx bench/generated.ts --seed SEED     prints one, and keeps its checkouts and records
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { compareSeeds, seedsFrom } from '../__tests__/generated/campaign.js';
import { type Comparison, faultOf } from '../__tests__/generated/compare.js';
import { groupBy } from '../src/basics/group-by.js';

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { count: text, first: text, seed: text, jobs: text, bundle: text } });
const bundle = values.bundle && resolve(values.bundle);

function whole(name: 'count' | 'first' | 'seed' | 'jobs') {
  const value = values[name];
  if (value === undefined || /^[1-9]\d*$/.test(value)) return value === undefined ? undefined : Number(value);
  console.error(`--${name} takes a whole number from 1 up, and got "${value}".`);
  process.exit(2);
}

function table(headings: string[], rows: (string | number)[][]) {
  const lines = [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  if (rows.length > 0) console.log(`${lines.join('\n')}\n`);
}

function largestFirst(results: Comparison[], key: (result: Comparison) => string) {
  return [...groupBy(results, key)].sort(([, a], [, b]) => b.length - a.length);
}

async function replay(seed: number) {
  const keepIn = realpathSync(mkdtempSync(join(tmpdir(), `seed-${seed}-`)));
  const [result] = await compareSeeds({ seeds: [seed], bundle, keepIn });
  const git = (...args: string[]) => execFileSync('git', args, { cwd: join(keepIn, 'head/repository') }).toString();
  const { edits, oracle, runs } = result;
  console.log(`The base:\n${git('ls-tree', '-r', '--format=%(objectmode) %(path)', 'base')}`);
  if (git('ls-tree', 'base', 'skill-evals.yaml')) console.log(git('show', 'base:skill-evals.yaml'));
  console.log(`The change: ${edits.join('; ')}\n${git('diff', '-M', 'base', 'change')}\n${oracle.trials.join('\n')}\n`);
  console.log(`oracle: ${oracle.colour}`);
  for (const { rule, about, isSure } of oracle.findings) console.log(`  ${isSure ? '' : 'open: '}${rule}: ${about}`);
  for (const { how, colour, reason } of runs) console.log(`${how}: ${colour}, ${reason}`);
  console.log(`The checkouts and records are in ${keepIn}.`);
  return [result];
}

async function survey(first: number, count: number) {
  const started = performance.now();
  const progress = (latest: Comparison, done: number) => {
    const fault = faultOf(latest);
    if (fault) console.error(`Seed ${latest.seed}: ${fault.kind}: ${fault.cause}`);
    if (done % 500 === 0) console.error(`${done} of ${count}`);
  };
  const results = await compareSeeds({ seeds: seedsFrom(first, count), bundle, jobs: whole('jobs'), progress });
  const seconds = Math.round((performance.now() - started) / 1000);
  console.log(`Seeds ${first} to ${first + count - 1}, in ${seconds} s.\n`);

  const share = (part: Comparison[]) => `${part.length} (${((100 * part.length) / count).toFixed(1)}%)`;
  const wrong = (part: Comparison[]) => part.filter(faultOf).length;
  table(
    ['The oracle says', 'Pull requests', 'The product is wrong'],
    largestFirst(results, ({ oracle }) => oracle.colour).map(([colour, part]) => [colour, share(part), wrong(part)]),
  );
  const reasonOf = ({ oracle: { colour, findings } }: Comparison) =>
    `${colour}: ${(findings.find(({ isSure }) => isSure) ?? findings[0]).rule}`;
  const flagged = results.filter(({ oracle }) => oracle.colour !== 'green');
  table(
    ["The oracle's first reason", 'Pull requests', 'The product is wrong'],
    largestFirst(flagged, reasonOf).map(([reason, part]) => [reason, part.length, wrong(part)]),
  );
  const sum = (part: Comparison[], key: 'trials' | 'cached') => part.reduce((all, { runs }) => all + runs[1][key], 0);
  table(
    ['Second run', 'Pull requests', 'Trials', 'From the cache'],
    largestFirst(results, ({ runs }) => runs[1].how).map(([how, part]) => [
      how,
      part.length,
      sum(part, 'trials'),
      sum(part, 'cached'),
    ]),
  );
  const examples = (part: Comparison[]) =>
    part
      .toSorted((a, b) => a.edits.length - b.edits.length)
      .filter(({ edits }, index, all) => all.findIndex((other) => String(other.edits) === String(edits)) === index)
      .slice(0, 8)
      .map(({ seed, edits }) => `${seed} (${edits.join(' + ')})`);
  const faults = largestFirst(results.filter(faultOf), (result) => Object.values(faultOf(result)).join(': '));
  table(
    ['Fault', 'Pull requests', 'Seeds with the fewest edits'],
    faults.map(([fault, part]) => [fault, part.length, examples(part).join(', ')]),
  );
  console.log(`${wrong(results)} of ${count} are wrong. The target is none.`);
  return results;
}

const seed = whole('seed');
const results = seed ? await replay(seed) : await survey(whole('first') ?? 1, whole('count') ?? 10_000);
if (results.some(faultOf)) process.exitCode = 1;
