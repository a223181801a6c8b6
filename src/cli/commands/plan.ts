import type { Command } from 'commander';
import { plainText } from '../../basics/plain-text.js';
import { formatProblem } from '../../basics/problem.js';
import type { RunPlan } from '../../inspect/plan-run.js';
import type { SettingsInput } from '../../options/schema.js';
import { environment } from '../dot-env.js';
import { addOptions } from '../flags.js';
import { withPaths } from '../path-arguments.js';

const EXAMPLES = `
Examples:
  skill-evals plan --base main
  skill-evals plan --skill pdf --trials 3 --json`;

async function asText({ notes, problems, ...forecast }: RunPlan): Promise<string> {
  const { renderForecast } = await import('../../report/terminal.js');
  const remarks = [
    ...notes.map(({ message }) => `note: ${message}`),
    ...problems.map((problem) => `${problem.level}: ${formatProblem(problem)}`),
  ];
  return [renderForecast(forecast), ...remarks.map(plainText)].join('\n');
}

export function register(program: Command): void {
  const command = program
    .command('plan')
    .description('Show what `run` would do with the same flags, and what it would cost. No model call.')
    .argument('[paths...]', 'skill folders or suite files');
  addOptions(command)
    .option('--json', 'Print the plan as JSON.')
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], { json, ...flags }: SettingsInput & { json?: boolean }) => {
      const { plan } = await import('../../inspect/plan-run.js');
      const planned = await plan({ ...withPaths(flags, paths), env: environment(flags) });
      process.stdout.write(`${json ? JSON.stringify(planned, null, 2) : await asText(planned)}\n`);
    });
}
