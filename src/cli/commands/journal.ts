import type { Command } from 'commander';
import { addOptions } from '../flags.js';

interface Flags {
  root?: string;
  check?: boolean;
  against?: string;
  json?: boolean;
}

type JournalCommand = 'render' | 'check' | 'importRows' | 'flaky' | 'pull';

export function register(program: Command): void {
  const journal = program.command('journal').description('Work with the history of runs in runs.jsonl.');
  const add = (name: string, job: JournalCommand, description: string): Command => {
    const command = journal.command(name).description(description);
    return addOptions(command.argument('[paths...]', 'Only the journals at these paths.'), ['root']).action(
      async (paths: string[], flags: Flags) => {
        const jobs = await import('../run-journal.js');
        if (!(await jobs[job]({ ...flags, paths }))) process.exitCode = 1;
      },
    );
  };
  add('render', 'render', 'Rewrite the history table beside each journal.').option(
    '--check',
    'Write nothing, and fail if a table differs.',
  );
  add('check', 'check', 'Fail on a bad line, a table that differs or a missing union attribute.').option(
    '--against <ref>',
    'Also fail if a record at this git ref was edited or is gone.',
  );
  add('import', 'importRows', 'Turn the rows of a history table that was kept by hand into records.');
  add('flaky', 'flaky', 'Rank the cases that both passed and failed with the same content and model.').option(
    '--json',
    'Print JSON.',
  );
  add('pull', 'pull', "Bring the data branch's records into the working tree.");
}
