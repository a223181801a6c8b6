import { git } from './git.js';

export const COMMITTER_NAME = 'skill-evals';
export const COMMITTER_EMAIL = 'noreply@skill-evals.invalid';
const COMMITTER = `${COMMITTER_NAME} <${COMMITTER_EMAIL}>`;
/** fast-import wants a ref to commit to. It is reset before the end, so it is never written. */
const SCRATCH_REF = 'refs/skill-evals/scratch';

function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}`;
}

function quoted(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

/**
 * Stores a commit that has `files` (by path from the repository's top) in place of its parent's; null deletes one.
 * No index, ref or working tree is involved, and no hook or filter runs.
 */
export function newCommit(
  folder: string,
  parent: string | undefined,
  message: string,
  files: Map<string, string | null>,
): Promise<string> {
  const commands = [
    `commit ${SCRATCH_REF}`,
    'mark :1',
    `committer ${COMMITTER} now`,
    data(`${message}\n`),
    ...(parent ? [`from ${parent}`] : []),
    ...Array.from(files, ([path, text]) =>
      text === null ? `D ${quoted(path)}` : `M 100644 inline ${quoted(path)}\n${data(text)}`,
    ),
    '',
    'get-mark :1',
    `reset ${SCRATCH_REF}`,
    'done',
  ];
  return git(folder, ['fast-import', '--quiet', '--done', '--date-format=now'], { input: `${commands.join('\n')}\n` });
}
