// A process of `compareSeeds`. It answers each seed that it is sent with a comparison.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compare } from './compare.js';

const [bundle, kept] = process.argv.slice(2);

/** Release 0.1.0 merges on the command line only. */
function mergeByCommand(shards: string, { root, output }: { root: string; output: string }) {
  const { stderr } = spawnSync(process.execPath, [join(bundle, '../cli.js'), 'merge', shards, '--output', output], {
    cwd: root,
  });
  if (!existsSync(join(output, 'run.json'))) throw new Error(`The merge wrote no record: ${stderr}`);
  return JSON.parse(readFileSync(join(output, 'run.json'), 'utf8'));
}

const product = import(pathToFileURL(bundle).href).then((library) => ({ merge: mergeByCommand, ...library }));

process.on('message', async (seed: number) => {
  const folder = kept ?? mkdtempSync(join(tmpdir(), 'pull-request-'));
  const comparison = await compare(await product, seed, folder).catch((cause) => {
    throw new Error(`Seed ${seed} could not be compared.`, { cause });
  });
  if (!kept) rmSync(folder, { recursive: true });
  process.send?.(comparison);
});
