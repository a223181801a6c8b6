import type { Command } from 'commander';
import type { SettingsInput } from '../../options/schema.js';
import { addOptions } from '../flags.js';

export function register(program: Command): void {
  const command = program
    .command('demo')
    .description('Break a description in a temporary repository, and see it caught. No key needed.');
  addOptions(command, ['output', 'sandbox', 'debug']).action(async (flags: SettingsInput) => {
    const { runDemo } = await import('../run-demo.js');
    process.exitCode = await runDemo(flags);
  });
}
