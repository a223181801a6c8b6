import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { SettingsInput } from '../../options/schema.js';
import { EXIT_STATUS } from '../../record/run-record.js';
import { addOptions } from '../flags.js';

export function register(program: Command): void {
  const command = program
    .command('merge')
    .description('Join the shards of a run into one verdict, one report and one journal line for each suite.')
    .argument('<folders...>', "The shards' output folders, or a folder that holds them.")
    .action(merge);
  addOptions(command, ['root', 'output', 'summary', 'journal', 'journalModel', 'journalNote', 'quiet', 'debug']);
}

async function merge(folders: string[], flags: SettingsInput): Promise<void> {
  const { loadSettings } = await import('../../options/load.js');
  const { checkJournalOption } = await import('../../journal/record-run.js');
  const { mergeFolders } = await import('../../merge/merge-folders.js');
  const { terminalReporter } = await import('../../report/terminal.js');
  const { conclude } = await import('../../evaluate/write-results.js');
  const { makeOutput } = await import('../../run/output.js');

  const settings = await loadSettings(flags);
  await checkJournalOption(settings);
  const report = terminalReporter({ stream: process.stdout, env: process.env, quiet: settings.quiet });
  // `makeOutput` would clear a given folder before it is known not to be a shard's.
  const output = settings.output
    ? resolve(settings.output)
    : await makeOutput(settings, { startedAt: new Date().toISOString(), id: randomUUID() });
  const merged = await mergeFolders(folders, output);
  // The merge that has every shard writes the lines, or the same trials would be journaled twice.
  const journal = merged.stopped?.cause !== 'missing-shard' && settings.journal;
  const warn = (text: string): void => report({ type: 'message', level: 'warning', text });
  const record = await conclude(merged, { ...settings, journal }, output, warn);
  report({ type: 'finished', record, output });
  process.exitCode = EXIT_STATUS[record.verdict];
}
