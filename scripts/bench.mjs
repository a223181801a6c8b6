// Runs the named benchmarks in bench/, or all of them, one after another. It ends by naming each missed target, and then exits with 1.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';

// bench/judge.ts needs a model and a file of labels, so it is run by itself.
const all = readdirSync('bench').flatMap((file) => /^(?!judge\.)(.*)\.ts$/.exec(file)?.[1] ?? []);
const asked = process.argv.length > 2 ? process.argv.slice(2) : all;
const missed = [];
for (const name of asked) {
  if (!all.includes(name)) {
    console.error(`There is no benchmark called ${name}. Choose from ${all.join(', ')}.`);
    process.exit(2);
  }
  console.log(`\n## ${name}\n`);
  const child = spawn(process.execPath, ['--import', 'tsx', `bench/${name}.ts`], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const rows = [];
  createInterface(child.stdout).on('line', (line) => {
    console.log(line);
    if (/MISSED|\| no \|$/.test(line)) rows.push(line);
  });
  const [status] = await once(child, 'close');
  if (status !== 0)
    missed.push(...(rows[0] ? rows : ['It did not pass: see its output.']).map((row) => `${name}: ${row}`));
}
console.log(missed[0] ? `\n## Missed targets\n\n${missed.join('\n')}` : '\nEvery target is met.');
process.exitCode = missed[0] ? 1 : 0;
