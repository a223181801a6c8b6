import type { Command } from 'commander';
import type { SettingsInput } from '../../options/schema.js';
import { EXIT_STATUS } from '../../record/run-record.js';
import { addOptions } from '../flags.js';

export function register(program: Command): void {
  const command = program
    .command('merge')
    .description('Join the shards of a run into one verdict, one report and one journal line for each suite.')
    .argument('<folders...>', "The shards' output folders, or a folder that holds them.")
    .action(mergeInTerminal);
  addOptions(command, ['root', 'output', 'summary', 'journal', 'journalModel', 'journalNote', 'quiet', 'debug']);
}

async function mergeInTerminal(folders: string[], flags: SettingsInput): Promise<void> {
  const { merge } = await import('../../merge/merge.js');
  const { terminalReporter } = await import('../../report/terminal.js');
  const reporters = [terminalReporter({ stream: process.stdout, env: process.env, quiet: flags.quiet })];
  process.exitCode = EXIT_STATUS[(await merge(folders, { ...flags, reporters })).verdict];
}
