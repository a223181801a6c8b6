import { randomUUID } from 'node:crypto';
import { copyFile, mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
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
  const { mergeFolders } = await import('../../record/merge-folders.js');
  const { makeOutput, writeRecord } = await import('../../run/output.js');
  const { checkJournalOption, journalRun } = await import('../../journal/record-run.js');
  const { writeReports } = await import('../../report/write.js');
  const { terminalReporter } = await import('../../report/terminal.js');

  const settings = await loadSettings(flags);
  await checkJournalOption(settings);
  const output = settings.output ? resolve(settings.output) : await makeOutput(settings, new Date(), randomUUID());
  const record = await mergeFolders(folders, output);
  // The merge that has every shard writes the line, or the same trials would be journaled twice.
  if (record.stopped?.cause !== 'missing-shard') record.notes.push(...(await journalRun(record, settings)).notes);
  await writeRecord(output, record);
  await writeReports(record, output);
  if (settings.summary) {
    await mkdir(dirname(resolve(settings.summary)), { recursive: true });
    await copyFile(join(output, 'report.md'), settings.summary);
  }
  const report = terminalReporter({ stream: process.stdout, env: process.env, quiet: settings.quiet });
  report({ type: 'finished', record, output });
  process.exitCode = EXIT_STATUS[record.verdict];
}
