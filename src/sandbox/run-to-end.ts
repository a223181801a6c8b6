import type { Child } from './sandbox.js';

/** Writes `input` to a process and hands each line of its output to `onLine`. An abort or a throw ends the process. */
export async function runToEnd(
  child: Child,
  input: string,
  signal: AbortSignal,
  onLine: (line: string) => void,
): Child['exited'] {
  const stop = (): Promise<void> => child.stop();
  signal.addEventListener('abort', stop);
  try {
    signal.throwIfAborted();
    child.stdin.end(input);
    for await (const line of child.lines) onLine(line);
    const exit = await child.exited;
    signal.throwIfAborted();
    return exit;
  } finally {
    signal.removeEventListener('abort', stop);
    await stop();
  }
}
