import { constants } from 'node:fs';
import { appendFile, mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { decodeText } from '../basics/decode-text.js';
import { isWithin, lineOfFolders } from '../basics/paths.js';
import { messageOf, SetupError } from '../basics/problem.js';

/** What became of one file. `path` is from the root. */
export interface Written {
  path: string;
  action: 'created' | 'extended' | 'kept';
}

function cannotWrite(path: string, why: string): SetupError {
  return SetupError.of(
    'init',
    `${path} cannot be written: ${why}.`,
    'Mend that and run init again; it overwrites nothing.',
  );
}

async function requireInside(root: string, path: string): Promise<void> {
  for (const folder of lineOfFolders(dirname(path))) {
    const real = await realpath(join(root, folder)).catch(() => root);
    if (!isWithin(real, root)) throw cannotWrite(path, `${folder} leads outside the repository`);
  }
}

export async function createFile(root: string, path: string, content: string): Promise<Written> {
  await requireInside(root, path);
  try {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content, { flag: 'wx' });
    return { path, action: 'created' };
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return { path, action: 'kept' };
    throw cannotWrite(path, messageOf(error));
  }
}

/** Adds the line at the end unless `present` matches, with the line ends that the file has. */
export async function addLine(root: string, path: string, line: string, present: RegExp): Promise<Written> {
  const text = await readFile(join(root, path)).then(
    (bytes) => decodeText(bytes, 'utf-8'),
    () => undefined,
  );
  if (text === undefined) return createFile(root, path, `${line}\n`);
  if (present.test(text)) return { path, action: 'kept' };
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  const flag = constants.O_WRONLY | constants.O_APPEND | (constants.O_NOFOLLOW ?? 0);
  await appendFile(join(root, path), `${text === '' || text.endsWith('\n') ? '' : end}${line}${end}`, { flag }).catch(
    (error: unknown) => {
      throw cannotWrite(path, messageOf(error));
    },
  );
  return { path, action: 'extended' };
}
