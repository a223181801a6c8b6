import type { Command } from 'commander';
import type { SettingsInput } from '../../options/schema.js';
import { addOptions } from '../flags.js';

export function register(program: Command): void {
  const command = program
    .command('list')
    .description('Show the skills and suites that were found, and what was left out.')
    .argument('[paths...]', 'Only these skill folders or suite files.')
    .option('--json', 'Print JSON.');
  addOptions(command, ['root', 'skill', 'evals']).action(
    async (paths: string[], { json, ...given }: SettingsInput & { json?: boolean }) => {
      const { printListing } = await import('../run-inspect.js');
      await printListing({ ...given, paths }, json ?? false);
    },
  );
}
