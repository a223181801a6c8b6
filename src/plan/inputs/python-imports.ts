import { posix } from 'node:path';

const IMPORT = /^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+import\b[ \t]*(\([^)]{0,2000}\)|.*)|import[ \t]+(.*))/gm;

const namesIn = (list: string): string[] =>
  list
    .replace(/#.*/g, '')
    .split(',')
    .flatMap((item) => /\w[\w.]*/.exec(item)?.[0] ?? []);

/** A module's path, and the `__init__.py` of each package on the way to it, which Python runs too. */
function pathsOf(module: string): string[] {
  const parts = module.split('.');
  return parts.map((_, index) =>
    posix.join(...parts.slice(0, index + 1), index + 1 < parts.length ? '__init__.py' : ''),
  );
}

/** What a Python file imports: paths from its own folder, and paths from the folder of the script that was started. */
export function pythonImports(text: string): { relative: string[]; absolute: string[] } {
  const [relative, absolute]: [string[], string[]] = [[], []];
  for (const [, dots = '', module = '', members = '', modules = ''] of text.matchAll(IMPORT)) {
    const paths = (module ? [module] : namesIn(members + modules)).flatMap(pathsOf);
    if (dots) relative.push(...[...paths, '__init__.py'].map((path) => '../'.repeat(dots.length - 1) + path));
    else absolute.push(...paths);
  }
  return { relative, absolute };
}
