import { onTestFinished } from 'vitest';

const atExit: (() => unknown)[] = [];
if (!process.env.VITEST)
  process.on('exit', () => {
    for (const work of atExit) work();
  });

/** Runs when the test ends. A benchmark has no tests, so there it runs at the exit. */
export function cleanUp(work: () => unknown) {
  if (process.env.VITEST) onTestFinished(async () => void (await work()));
  else atExit.push(work);
}
