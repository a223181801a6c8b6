// `import script from './main.ts?bundle'` gives that module and its imports as the text of one script for a browser.
import { buildSync } from 'esbuild';

/** The source of the module that such an import loads. */
export function pageScript(file) {
  const { outputFiles } = buildSync({
    entryPoints: [file],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });
  return `export default ${JSON.stringify(outputFiles[0].text)};`;
}
