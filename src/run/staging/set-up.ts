import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../../agents/agent.js';
import { joined } from '../../basics/phrases.js';
import { messageOf } from '../../basics/problem.js';
import { removeFolder } from '../../files/remove-folder.js';
import { makeRepository } from '../../git/first-commit.js';
import { GitError } from '../../git/git.js';
import { type TrialInputs, trialInputs } from '../../plan/inputs/trial-inputs.js';
import { onArm, type PlannedCase } from '../../plan/plan.js';
import { TrialError } from '../../record/trial.js';
import { skillFileOf } from '../../skills/read-skill.js';
import type { TrialTools } from '../../tools/tools.js';
import type { Resources } from '../resources.js';
import { openShell, type Shell } from '../shell.js';
import type { ActiveTrial } from '../trial-runner.js';
import type { Installed } from './install.js';
import { loadedPlugins } from './layout.js';

const SETUP_SECONDS = 600;
const SHOWN_CHARS = 600;

/** Thrown where a trial would lack what its case requires. The case is then not evaluated. */
export class HeldOut extends Error {}

/** A change must not drop a case that the base runs, so that is an error. */
export function holdOut(why: string, runsOnBase: boolean): never {
  if (!runsOnBase) throw new HeldOut(why);
  const dropped =
    'The base does not hold this case out, so a change cannot. Provide what it requires, or delete the case.';
  throw new TrialError('fixture', `${why} ${dropped}`);
}

/** The base's version of a trial's case, where the trial is of another arm and the base has one. */
export function asOnBase({ planned, position }: ActiveTrial): PlannedCase | undefined {
  const isOnBase = planned.facts.comparable && planned.facts.change !== 'new';
  const before = planned.before ?? (isOnBase ? planned : undefined);
  return before && position.arm !== 'base' ? onArm(before, 'base') : undefined;
}

/** Asks the trial's own shell, since a sandbox has other programs and variables than we do. */
async function lackedBy(shell: () => Promise<Shell>, inputs: TrialInputs, agent: Agent): Promise<string[]> {
  const { requires, mocks } = inputs.preparation;
  if (!requires) return [];
  const given = [
    ...Object.keys(mocks?.commands ?? {}),
    ...loadedPlugins(inputs, agent).flatMap((each) => each.programs),
  ];
  const programs = requires.programs.filter((name) => !given.includes(name));
  const { variables } = requires;
  if (programs.length + variables.length === 0) return [];
  const { isPowerShell, run } = await shell();
  // The suite's reader allows only names that are safe in a command.
  const tests = isPowerShell
    ? [
        ...programs.map((name) => `if (-not (Get-Command '${name}' -ErrorAction Ignore)) { 'program ${name}' }`),
        ...variables.map((name) => `if (-not $env:${name}) { 'variable ${name}' }`),
      ]
    : [
        ...programs.map((name) => `command -v '${name}' >/dev/null || echo 'program ${name}'`),
        ...variables.map((name) => `[ -n "$${name}" ] || echo 'variable ${name}'`),
      ];
  const { code, output } = await run(tests.join('\n'));
  if (code !== 0) throw new TrialError('crash', `What the case requires could not be checked: ${output}`);
  return output.match(/^(?:program|variable) \S+/gm) ?? [];
}

/** Throws `HeldOut` if the trial lacks what its case requires, or `TrialError` if only the change has made that so. */
export async function checkRequirements(resources: Resources, trial: ActiveTrial, workspace: string): Promise<void> {
  const shell = (): Promise<Shell> => openShell(resources, workspace);
  const lacking = await lackedBy(shell, trial.inputs, trial.planned.column.agent);
  if (lacking.length === 0) return;
  const remedy = lacking.some((each) => each.startsWith('variable'))
    ? ' A variable must be listed under `pass-env`.'
    : '';
  const message = `The trial would lack ${joined(lacking.map((each) => `the ${each}`))}.${remedy}`;
  const base = asOnBase(trial);
  const onBase = base && (await lackedBy(shell, trialInputs(base, 'base'), base.column.agent));
  holdOut(message, onBase?.length === 0);
}

async function runSetup(command: string, shell: Shell): Promise<void> {
  const failed = (how: string): TrialError => new TrialError('hook', `The setup command \`${command}\` failed. ${how}`);
  // A shell gives only the status of the last line.
  const strict = shell.isPowerShell ? "$ErrorActionPreference = 'Stop'" : 'set -e';
  const script = command.trim().includes('\n') ? `${strict}; ${command}` : command;
  const { code, output } = await shell.run(script, { seconds: SETUP_SECONDS }).catch((error: unknown) => {
    throw error instanceof TrialError && error.kind === 'timeout' ? failed(messageOf(error)) : error;
  });
  if (code !== 0) throw failed(`It exited with ${code}: ${output.trim().slice(-SHOWN_CHARS) || 'it printed nothing.'}`);
}

/** Makes a staged workspace's first commit, runs the case's `setup` and starts its servers. Throws as `checkRequirements`. */
export async function setUp(
  resources: Resources,
  trial: ActiveTrial,
  workspace: string,
  tools: TrialTools,
  { loose, folderOf }: Installed,
): Promise<void> {
  const { inRepository, setup = [] } = trial.inputs.preparation;
  if (inRepository) {
    const aside = await resources.folder('git');
    try {
      await makeRepository(workspace, aside);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      throw new TrialError('fixture', `Git could not commit the workspace's files: ${error.detail}`);
    } finally {
      await removeFolder(aside);
    }
  }
  const isThere = (skill: string): boolean => existsSync(join(workspace, skill));
  const skills = setup.length > 0 ? loose.map((skill) => skillFileOf(folderOf(skill))).filter(isThere) : [];
  for (const command of setup)
    await runSetup(command, await openShell(resources, workspace, tools, trial.inputs.scripts));
  // Loose skills are in the first commit, so git removes them when it checks out another history.
  const gone = skills.find((skill) => !isThere(skill));
  if (gone) {
    const message = `The case's setup removed ${gone}, so the agent would lack that skill. Keep its folder, or put it back.`;
    throw new TrialError('fixture', message);
  }
  await tools.startServers();
}
