import { git } from './git.js';

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;

/** Maps a file's line numbers in the checkout to those in `commit`. A line that it lacks maps to the nearest. */
export async function linesIn(root: string, commit: string, file: string): Promise<(line: number) => number> {
  const flags = ['--unified=0', '--inter-hunk-context=0', '--text', '--no-color', '--no-ext-diff', '--no-textconv'];
  const diff = await git(root, ['diff', ...flags, 'HEAD', commit, '--', `:(literal)${file}`]);
  const hunks = Array.from(diff.matchAll(HUNK), ([, from, removed = '1', to, added = '1']) => {
    // An empty range is numbered by the line before it.
    const range = (start = '', count: string): [number, number] => [
      Number(start) + Number(count === '0'),
      Number(count),
    ];
    return [...range(from, removed), ...range(to, added)] as const;
  });
  return (line) => {
    const last = hunks.findLast(([from]) => from <= line);
    if (!last) return line;
    const [from, removed, to, added] = last;
    return line >= from + removed
      ? line - from - removed + to + added
      : Math.max(1, to + Math.min(line - from, added - 1));
  };
}
