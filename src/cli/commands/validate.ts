import type { Command } from 'commander';
import type { SettingsInput } from '../../options/schema.js';
import { addOptions } from '../flags.js';

export function register(program: Command): void {
  const command = program
    .command('validate')
    .description('Say what is wrong with the skills and their eval files. It calls no model.')
    .argument('[paths...]', 'Only these skill folders or suite files.')
    .option('--json', 'Print JSON.');
  addOptions(command, ['root', 'skill', 'evals']).action(
    async (paths: string[], { json, ...given }: SettingsInput & { json?: boolean }) => {
      const { printValidation } = await import('../run-inspect.js');
      if (!(await printValidation({ ...given, paths }, json ?? false))) process.exitCode = 2;
    },
  );
}
