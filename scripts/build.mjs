// Bundles the Action, the CLI and the library into dist/, which runs with no node_modules.
// Its npm script must not be called `build`: npm would then prepare a git URL's clone, and a global install of one breaks.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { pageScript } from './page-script.mjs';

const entries = { action: 'src/action/main.ts', cli: 'src/cli/main.ts', index: 'src/index.ts' };

/** `import text from './file.py?raw'` gives a file's text, as it does under vitest. */
const rawText = {
  name: 'raw-text',
  setup(bundler) {
    bundler.onLoad({ filter: /./ }, ({ path, suffix }) => {
      if (suffix === '?bundle') return { contents: pageScript(path) };
      return suffix === '?raw' ? { contents: readFileSync(path, 'utf8'), loader: 'text' } : undefined;
    });
  },
};

function licences(inputs) {
  const folders = new Set(inputs.map((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0]));
  folders.delete(undefined);
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r', '').trim() : '';
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
  return [...new Set(notices)].sort().join(`\n${'-'.repeat(80)}\n\n`);
}

/** tsc writes a declaration file for each module, and API Extractor keeps what the exports reach. */
async function bundleTypes() {
  const { Extractor, ExtractorConfig } = await import('@microsoft/api-extractor');
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], {
    stdio: 'inherit',
  });
  const entry = resolve('dist/declarations/index.d.ts');
  const compilerOptions = { target: 'es2023', module: 'nodenext', types: ['node'], strict: true, skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      dtsRollup: { enabled: true, untrimmedFilePath: resolve('dist/types/index.d.ts') },
      newlineKind: 'lf',
      messages: { compilerMessageReporting: { default: { logLevel: 'error' } } },
    },
  });
  const messageCallback = (message) => {
    message.handled = message.logLevel !== 'error';
  };
  const { succeeded } = Extractor.invoke(config, { messageCallback });
  rmSync('dist/declarations', { recursive: true });
  if (!succeeded) throw new Error('The types could not be bundled.');
}

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file))),
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  minify: true,
  keepNames: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  plugins: [rawText],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
});
writeFileSync('dist/licenses.txt', licences(Object.keys(metafile.inputs)));

if (!process.argv.includes('--no-types')) await bundleTypes();
