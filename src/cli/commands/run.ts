import type { Command } from 'commander';
import type { SettingsInput } from '../../options/schema.js';
import type { RunEvent } from '../../record/run-events.js';
import { environment } from '../dot-env.js';
import { addOptions, withPaths } from '../flags.js';
import { printJson } from '../print.js';

const EXAMPLES = `
Examples:
  skill-evals run --base main             what this branch changed, against main
  skill-evals run skills/pdf --trials 3   one skill, with pass@3 and pass^3
  skill-evals run --only fills-a-form     one case
  skill-evals run --model offline         an estimate of routing, with no key

Exit status: 0 pass or skipped, 1 fail, 2 bad input or set-up, 3 inconclusive.`;

/** This is a reporter so that the record is printed even when `evaluate` then rejects with a `SetupError`. */
function printRecord(event: RunEvent): void {
  if (event.type === 'finished') printJson(event.record);
}

export function register(program: Command): void {
  const command = program
    .command('run')
    .description('Evaluate everything, what changed since --base, or the given skills or suite files.')
    .argument('[paths...]', 'skill folders or suite files');
  addOptions(command)
    .option('--json', 'Print the run record, and progress on standard error.')
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], { json, ...flags }: SettingsInput & { json?: boolean }) => {
      const { withTerminal } = await import('../run-in-terminal.js');
      const { evaluate } = await import('../../evaluate/evaluate.js');
      const { EXIT_STATUS } = await import('../../record/run-record.js');
      const options = { ...withPaths(flags, paths), env: environment(flags), reporters: json ? [printRecord] : [] };
      const record = await withTerminal(options, json ? process.stderr : process.stdout, evaluate);
      process.exitCode = EXIT_STATUS[record.verdict];
    });
}
