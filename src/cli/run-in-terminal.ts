import { createInterface } from 'node:readline/promises';
import type { EvaluateOptions } from '../evaluate/evaluate-options.js';
import { terminalReporter } from '../report/terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The default is no, and so is the answer where there is no terminal to ask in. */
async function confirm(signal: AbortSignal): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question('Go ahead? [y/N] ', { signal }).catch(() => ''), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Runs a job with progress on `stream`. A signal ends it early, with the result of what was done. */
export async function withTerminal<T>(
  options: EvaluateOptions,
  stream: NodeJS.WriteStream,
  job: (options: EvaluateOptions) => Promise<T>,
): Promise<T> {
  const { quiet, verbose, debug } = options;
  const reporter = terminalReporter({ stream, env: process.env, quiet, verbose, debug });
  const controller = new AbortController();
  const { signal } = controller;
  const interrupt = (): void => controller.abort();
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    const reporters = [reporter, ...(options.reporters ?? [])];
    return await job({ ...options, signal, reporters, confirm: () => confirm(signal) });
  } finally {
    reporter.close();
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
