import type { Command } from 'commander';
import { plainText } from '../../basics/plain-text.js';
import { formatProblem } from '../../basics/problem.js';
import type { Preparation } from '../../evaluate/prepare.js';
import type { SettingsInput } from '../../options/schema.js';
import { environment } from '../dot-env.js';
import { addOptions } from '../flags.js';
import { withPaths } from '../options.js';

const EXAMPLES = `
Examples:
  skill-evals plan --base main
  skill-evals plan --skill pdf --trials 3 --json`;

function asJson({ forecast, policy, plan, selection, problems }: Preparation): object {
  const selected = plan.cases.map(({ facts: { skill, suite, id, mode, column, implied, plannedTrials, fault } }) => ({
    ...{ skill, suite, id, mode, column, implied },
    trials: plannedTrials,
    fault: fault?.message,
  }));
  return { ...forecast, gate: policy.gate, selected, notes: selection.notes, problems };
}

async function asText({ forecast, selection, problems }: Preparation): Promise<string> {
  const { renderForecast } = await import('../../report/terminal.js');
  const remarks = [
    ...selection.notes.map(({ message }) => `note: ${message}`),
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
      const { withPreparation } = await import('../../evaluate/prepare.js');
      const options = { ...withPaths(flags, paths), env: environment(flags) };
      const show = (prepared: Preparation): string | Promise<string> =>
        json ? JSON.stringify(asJson(prepared), null, 2) : asText(prepared);
      process.stdout.write(`${await withPreparation(options, {}, show)}\n`);
    });
}
