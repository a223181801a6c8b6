#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { plainText } from '../basics/plain-text.js';
import { formatProblem, messageOf, SetupError } from '../basics/problem.js';
import { VERSION } from '../basics/version.js';
import { COMMANDS } from './commands/index.js';

const BAD_INPUT = 2;
/** Our own failure says nothing about a skill, so it must read as neither a pass nor a fail. */
const INCONCLUSIVE = 3;

const EXAMPLES = `
Examples:
  skill-evals demo              see it work, with no key
  skill-evals init              set this repository up
  skill-evals run --base main   evaluate what this branch changed`;

function printError(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof SetupError) {
    for (const problem of error.problems) console.error(`${problem.level}: ${plainText(formatProblem(problem))}`);
    return BAD_INPUT;
  }
  const trace = process.argv.includes('--debug') && error instanceof Error ? error.stack : undefined;
  console.error(`error: skill-evals failed: ${plainText(trace ?? messageOf(error))}`);
  if (!trace) console.error('This may be a bug. Run it again with --debug for a stack trace.');
  return INCONCLUSIVE;
}

const program = new Command('skill-evals')
  .description('Test agent skills: routing and behavior evals with real agent CLIs.')
  .version(VERSION)
  .exitOverride()
  .showHelpAfterError('Add --help for the commands and their flags.')
  .addHelpText('after', EXAMPLES);
for (const register of COMMANDS) register(program);

// A closed pipe, as after `| head`, must not end the run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

await program.parseAsync().catch((error: unknown) => {
  process.exitCode = printError(error);
});
