import { constants } from 'node:fs';
import { open, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText } from '../basics/decode-text.js';

export interface FileContent {
  /** Undefined where the file is not text. */
  text: string | undefined;
  bytes: Buffer;
  size: number;
  /** False where the file is longer than the limit, and `text` and `bytes` are only its start. */
  whole: boolean;
}

/** Whether `path` is `ending`, or ends with it at a folder's boundary. */
export function endsWithPath(path: string, ending: string): boolean {
  const tail = ending.replaceAll('\\', '/').replace(/^(\.?\/)+|\/$/g, '');
  return `/${path.replaceAll('\\', '/')}`.endsWith(`/${tail}`);
}

/** The files less git's own state. Its hooks stay, since only the case or the agent can have written them. */
export function withoutGit(files: string[]): string[] {
  return files.filter((file) => !/^\.git\/(?!hooks\/)/.test(file));
}

/** The files less those of installed packages, unless one of the paths that a check asks for points at packages. */
export function withoutPackages(files: string[], asked: string[]): string[] {
  if (asked.some((path) => /node_modules|(?:site|dist)-packages|venv[/\\]/.test(path))) return files;
  return files.filter((file) => !/(?:^|\/)(?:node_modules|(?:site|dist)-packages)\//.test(file));
}

/** Reads a regular file. Throws if a symlink lies anywhere on the way, since the agent may have planted it. */
export async function readWorkspaceFile(workspace: string, path: string, maxBytes: number): Promise<FileContent> {
  const file = join(await realpath(workspace), path);
  if ((await realpath(file)) !== file) throw new Error(`${path} is behind a symlink, and those are never followed.`);
  const handle = await open(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) throw new Error(`${path} is not a regular file.`);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(Math.min(stats.size, maxBytes)));
    const bytes = buffer.subarray(0, bytesRead);
    const isBinary = decodeText(bytes.subarray(0, 8_000), 'utf-8').includes('\0');
    const whole = stats.size <= maxBytes;
    // A cut in mid-character must not change how the rest is read.
    const text = isBinary ? undefined : decodeText(bytes, whole ? undefined : 'utf-8');
    return { text, bytes, size: stats.size, whole };
  } finally {
    await handle.close();
  }
}
