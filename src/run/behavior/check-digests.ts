// A check's wording leaves out some of what decides it, such as its options, its code and the end of a long command.
import { digestOf } from '../../basics/digest.js';
import { type Check, runsCommand, singleChecks } from '../../suites/check.js';
import type { ActiveTrial } from '../trial-runner.js';

const LENGTH = 12;

/** The members of a weighted score have results of their own, after it. */
function withShown(check: Check): Check[] {
  const isScore = check.kind === 'group' && typeof check.rule === 'object';
  return [check, ...(isScore ? check.checks.flatMap(withShown) : [])];
}

/** One for each result that grading `checks` gives, in that order. */
export function checkDigestsOf(checks: Check[], { inputs, position, regrade }: ActiveTrial): string[] {
  const { contents, parts, scripts } = inputs;
  // The base's trials are graded again in the checkout, so the arm's own scripts cannot be compared.
  const isOfBase = (regrade?.trial ?? position).arm === 'base';
  const ofCommands = scripts.filter((files) => !isOfBase || parts.asked?.files?.includes(files));
  return checks.flatMap(withShown).map((check) => {
    const singles = singleChecks([check]);
    const code = [
      ...(singles.some(runsCommand) ? ofCommands : []),
      ...(singles.some(({ kind }) => kind === 'custom') ? (parts.checks?.files ?? []) : []),
    ];
    const prints = code.map((files) => contents.fingerprints.ofList(files));
    return digestOf(check, prints).slice(0, LENGTH);
  });
}
