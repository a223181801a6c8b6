import type { Command } from 'commander';
import { addOptions } from '../flags.js';
import { print } from '../print.js';

export function register(program: Command): void {
  const command = program
    .command('review')
    .description("Apply the marks exported from a report to a copy of the run's record.")
    .argument('<file>', 'The exported marks.')
    .argument('[run]', "The run's folder, if it is not under .skill-evals/runs or the marks' own.")
    .addHelpText('after', '\nExamples:\n  skill-evals review marks.json\n  skill-evals review marks.json results');
  addOptions(command, ['root']).action(
    async (file: string, run: string | undefined, { root = '.' }: { root?: string }) => {
      const { review } = await import('../../review/review.js');
      print([await review(file, run, root)]);
    },
  );
}
