import type { Command } from 'commander';
import type { RunPlan } from '../../inspect/plan-run.js';
import type { SettingsInput } from '../../options/schema.js';
import { environment } from '../dot-env.js';
import { addOptions, withPaths } from '../flags.js';
import { print, printJson, problemLine } from '../print.js';

const EXAMPLES = `
Examples:
  skill-evals plan --base main
  skill-evals plan --skill pdf --trials 3 --json`;

async function printPlan({ notes, problems, catches = [], ...forecast }: RunPlan): Promise<void> {
  const { renderForecast } = await import('../../report/terminal.js');
  print([
    renderForecast(forecast),
    ...catches,
    ...notes.map(({ message }) => `note: ${message}`),
    ...problems.map(problemLine),
  ]);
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
      if (json) printJson(planned);
      else await printPlan(planned);
    });
}
