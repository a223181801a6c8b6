import type { Command } from 'commander';
import { addOptions } from '../flags.js';
import { print } from '../print.js';

export function register(program: Command): void {
  const command = program
    .command('view')
    .description("Open a run's report in the browser.")
    .argument('[run]', "A run's folder. The default is the newest under .skill-evals/runs.")
    .addHelpText('after', '\nExamples:\n  skill-evals view\n  skill-evals view results');
  addOptions(command, ['root']).action(async (run: string | undefined, { root = '.' }: { root?: string }) => {
    const { openInBrowser, reportOf } = await import('../../report/open-report.js');
    const report = await reportOf(run, root);
    print([report]);
    if (await openInBrowser(report, process.env)) return;
    process.stderr.write('No browser could be started. Open that file in one, or name one in BROWSER.\n');
  });
}
