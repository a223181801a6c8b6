import type { Command } from 'commander';
import type { SettingsInput } from '../../options/schema.js';
import { addOptions } from '../flags.js';

const EXAMPLES = `
Examples:
  skill-evals init               a workflow and a configuration, and what runs will cost
  skill-evals init --skill pdf   the same, with an empty suite for that skill
  skill-evals init --draft pdf   the same, with cases for that skill that a model drafts in one request`;

export function register(program: Command): void {
  const command = program
    .command('init')
    .description('Set this repository up. It overwrites nothing.')
    .option(
      '--draft <skill>',
      'Have a model draft cases for this skill. They are tagged model-written. May be repeated.',
      (name, all: string[] = []) => [...all, name],
    )
    .option('--forks', "Also write the workflow with which a maintainer has a fork's pull request evaluated.");
  addOptions(command, ['root', 'skill', 'model', 'debug'])
    .addHelpText('after', EXAMPLES)
    .action(async ({ draft = [], forks, ...flags }: SettingsInput & { draft?: string[]; forks?: boolean }) => {
      const { init } = await import('../run-init.js');
      await init(flags, draft, forks);
    });
}
