import { createInterface } from 'node:readline/promises';
import { evaluate } from '../evaluate/evaluate.js';
import type { EvaluateOptions } from '../evaluate/evaluate-options.js';
import type { RunRecord } from '../record/run-record.js';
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

/** Evaluates with progress on `stream`. A signal ends the run early, with a record of what was done. */
export async function evaluateInTerminal(options: EvaluateOptions, stream: NodeJS.WriteStream): Promise<RunRecord> {
  const { quiet, verbose, debug } = options;
  const reporter = terminalReporter({ stream, env: process.env, quiet, verbose, debug });
  const controller = new AbortController();
  const { signal } = controller;
  const interrupt = (): void => controller.abort();
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    const reporters = [reporter, ...(options.reporters ?? [])];
    return await evaluate({ ...options, signal, reporters, confirm: () => confirm(signal) });
  } finally {
    reporter.close();
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
