import { join } from 'node:path';
import { type Command, Option } from 'commander';
import type { ExperimentOptions, Spending } from '../../evaluate/experiment.js';
import { OPTIONS } from '../../options/option-list.js';
import type { Settings, SettingsInput } from '../../options/schema.js';
import type { Block } from '../../report/outline/blocks.js';
import { environment } from '../dot-env.js';
import { addOptions } from '../flags.js';
import { print, printJson } from '../print.js';

type Flags = SettingsInput & { json?: boolean };

const INCONCLUSIVE = 3;
const GROUPS = ['Agent', 'Grading', 'Time and money', 'Isolation'];
const SHARED: (keyof Settings)[] = ['root', 'evals', 'output', 'quiet', 'verbose', 'debug'];

function withRunFlags(command: Command, examples: string, own: (keyof Settings)[] = []): Command {
  const keys = OPTIONS.flatMap(({ key, group }) => (GROUPS.includes(group) ? key : []));
  command.option('--json', 'Print the result, and progress on standard error.');
  command.addOption(new Option('--no-journal', 'These commands never append to a journal.').hideHelp());
  const status = 'Exit status: 0 done, whatever was found; 2 bad input or set-up; 3 it could not tell.';
  return addOptions(command, [...keys, ...SHARED, ...own], true).addHelpText(
    'after',
    `\nExamples:${examples}\n\n${status}`,
  );
}

/** Runs a job with progress, and prints its result. */
async function inTerminal<T extends Spending>(
  { json, ...flags }: Flags,
  job: (options: ExperimentOptions) => Promise<T>,
  blocksOf: (result: T) => Block[],
): Promise<T> {
  const { withTerminal } = await import('../run-in-terminal.js');
  const { renderBlocks } = await import('../../report/terminal/summary.js');
  const result = await withTerminal({ ...flags, env: environment(flags) }, json ? process.stderr : process.stdout, job);
  if (json) printJson(result);
  else process.stdout.write(`${renderBlocks(blocksOf(result), process.stdout, process.env)}\n`);
  if (result.stopped) process.exitCode = INCONCLUSIVE;
  return result;
}

export function coverage(program: Command): void {
  const command = program
    .command('coverage')
    .description('Take parts out of a skill, and show which of them no behavior case misses.')
    .argument('<skill>', "The skill's name or folder.");
  const examples = '\n  skill-evals coverage pdf\n  skill-evals coverage skills/pdf --max-cost 5 --json';
  withRunFlags(command, examples, ['only', 'tag']).action(async (skill: string, flags: Flags) => {
    const [job, { coverageBlocks }] = await Promise.all([
      import('../../coverage/coverage.js'),
      import('../../coverage/outline.js'),
    ]);
    const { parts, output } = await inTerminal(flags, (options) => job.coverage(skill, options), coverageBlocks);
    if (!flags.json) print([`  Report: ${join(output, 'coverage.html')}`]);
    if (parts.every(({ result }) => result === 'unknown')) process.exitCode = INCONCLUSIVE;
  });
}

export function improve(program: Command): void {
  const command = program
    .command('improve')
    .description('Look for a description that routes better, and confirm it on held-out prompts.')
    .argument('<skill>', "The skill's name or folder.")
    .option(
      '--candidate <text>',
      "Try this description in place of a model's. May be repeated.",
      (text, all: string[] = []) => [...all, text],
    )
    .option('--write', 'Put a confirmed description into SKILL.md.');
  const examples =
    '\n  skill-evals improve pdf\n  skill-evals improve pdf --candidate "Fills in, merges and splits PDF files." --write';
  withRunFlags(command, examples, ['routingScope']).action(
    async (
      skill: string,
      { candidate: candidates, write, ...flags }: Flags & { candidate?: string[]; write?: boolean },
    ) => {
      const [job, { improvementBlocks }] = await Promise.all([
        import('../../improve/improve.js'),
        import('../../improve/outline.js'),
      ]);
      const { result } = await inTerminal(
        flags,
        (options) => job.improve(skill, { ...options, candidates, write }),
        improvementBlocks,
      );
      if (result === 'inconclusive') process.exitCode = INCONCLUSIVE;
    },
  );
}

export function regrade(program: Command): void {
  const command = program
    .command('regrade')
    .description("Grade a kept run again with today's checks or another judge. No agent runs.")
    .argument('<run>', "The run's folder.")
    .option('--marks <file>', "Compare the judge with the marks exported from the run's report.");
  const examples =
    '\n  skill-evals regrade results\n  skill-evals regrade results --judge-model gpt-6.1-sol --marks marks.json';
  withRunFlags(command, examples).action(async (run: string, { marks, ...flags }: Flags & { marks?: string }) => {
    const [job, { regradingBlocks }] = await Promise.all([
      import('../../regrade/regrade.js'),
      import('../../regrade/outline.js'),
    ]);
    const { report, skipped, regraded } = await inTerminal(
      flags,
      (options) => job.regrade(run, { ...options, marks }),
      regradingBlocks,
    );
    if (!flags.json) print([`  Report: ${report}`]);
    if (regraded === 0 || skipped.some(({ errored }) => errored)) process.exitCode = INCONCLUSIVE;
  });
}
