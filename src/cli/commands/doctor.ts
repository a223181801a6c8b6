import type { Command } from 'commander';
import type { SettingsInput } from '../../options/schema.js';
import { addOptions } from '../flags.js';

const BAD_SETUP = 2;

export function register(program: Command): void {
  const command = program
    .command('doctor')
    .description('Say which agents, keys, model servers and sandboxes are usable, and how to mend the rest.')
    .option('--json', 'Print JSON.');
  const models = ['agent', 'agentVersion', 'model', 'judgeModel', 'judgeUrl', 'useLogin'] as const;
  addOptions(command, ['root', ...models, 'sandbox', 'network']).action(
    async ({ json, ...given }: SettingsInput & { json?: boolean }) => {
      const { doctor } = await import('../doctor/run-doctor.js');
      if (!(await doctor(given, json ?? false))) process.exitCode = BAD_SETUP;
    },
  );
}
