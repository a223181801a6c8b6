import { messageOf, SetupError } from '../../basics/problem.js';
import { setUpBubblewrap } from '../../github/hosted-runner.js';
import { log } from '../../github/log.js';
import type { Settings, SettingsInput } from '../../options/schema.js';
import type { SelectedCase } from '../../plan/selection.js';
import { openSandbox } from '../../sandbox/open-sandbox.js';
import { findProgram } from '../../sandbox/probe.js';
import { readCredentials } from '../../secrets/credentials.js';

/** Whatever the base lets its own trials have, a fork's get nothing of the host and leave nothing behind. */
const CLOSED = { passEnv: [], mount: [], hostCommands: false, cache: false, journal: false } satisfies SettingsInput;

const refusal = (why: string, remedy: string): SetupError =>
  SetupError.of(
    'fork-not-isolated',
    `A fork's code runs only in a sandbox with no secret in reach, and ${why}`,
    remedy,
  );

/** A sandbox that is named is an error if it cannot start, where `auto` would go on without one. */
async function namedSandbox(settings: Settings, env: NodeJS.ProcessEnv): Promise<Settings['sandbox']> {
  if (settings.sandbox === 'none') throw refusal('`sandbox` is `none`.', 'Give this step `sandbox: auto`.');
  if (settings.sandbox === 'docker') return 'docker';
  const progress = (text: string): void => log('info', text);
  await setUpBubblewrap(env, progress);
  try {
    const probed = await openSandbox(
      { ...settings, ...CLOSED, sandbox: 'bubblewrap', network: 'open' },
      { env, hidden: [], progress },
    );
    await probed.close();
    return 'bubblewrap';
  } catch (error) {
    if (settings.sandbox === 'auto' && ['docker', 'podman'].some((name) => findProgram(name, env))) return 'docker';
    const why = error instanceof SetupError ? error.problems[0]?.message : messageOf(error);
    throw refusal(
      `this runner has none. ${why}`,
      'Use a runner on which bubblewrap or Docker works, such as `ubuntu-latest`.',
    );
  }
}

/** The options under which a fork may be evaluated. Throws `SetupError` where there are none. */
export async function isolatingOptions(settings: Settings, env: NodeJS.ProcessEnv): Promise<SettingsInput> {
  if (settings.cli || settings.graderCli) {
    throw refusal('`cli` and `grader-cli` run outside it.', 'Take them off this step.');
  }
  if (Object.values(await readCredentials(env, settings)).some(({ via }) => via === 'direct')) {
    throw refusal('a trial can read the credential of a sign-in.', 'Give this step an API key in its place.');
  }
  return { ...CLOSED, sandbox: await namedSandbox(settings, env) };
}

/** A suite's script, endpoint or bot is reached from the host, with the variables that the suite names. Throws `SetupError`. */
export function refuseHostCases(cases: SelectedCase[]): void {
  const isOnHost = ({ suite: { target } }: SelectedCase): boolean =>
    target !== undefined && target.kind !== 'claude-session';
  const found = cases.flatMap((each) => [each, ...(each.before ? [each.before] : [])]).find(isOnHost);
  if (!found) return;
  const remedy = 'Read the change, and push it to a branch of this repository to evaluate it.';
  throw refusal(`the target of ${found.suite.path} runs outside it.`, remedy);
}
