// Runs the named benchmarks in bench/, or all of them, one after another. Exits with 1 if one misses a target.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

// bench/judge.ts needs a model and a file of labels, so it is run by itself.
const all = readdirSync('bench').flatMap((file) => /^(?!judge\.)(.*)\.ts$/.exec(file)?.[1] ?? []);
const asked = process.argv.length > 2 ? process.argv.slice(2) : all;
for (const name of asked) {
  if (!all.includes(name)) {
    console.error(`There is no benchmark called ${name}. Choose from ${all.join(', ')}.`);
    process.exit(2);
  }
  console.log(`\n## ${name}\n`);
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', `bench/${name}.ts`], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
