import { readFileSync, statSync } from 'node:fs';
import { digestOf, sha256 } from '../basics/digest.js';
import { memoize, memoizeWeakly } from '../basics/memoize.js';
import { tryOr } from '../basics/try-or.js';
import { VERSION } from '../basics/version.js';
import { MAX_BYTES } from '../files/limits.js';
import { valuesOf } from '../options/option-list.js';
import type { Role, Settings } from '../options/schema.js';
import type { TrialPosition } from '../record/trial.js';
import { pickVariables } from '../sandbox/environment.js';
import type { Credentials } from '../secrets/credentials.js';
import type { Case } from '../suites/case.js';
import { runsCommand, singleChecks } from '../suites/check.js';
import { OFFLINE, type PlannedCase, type PlannedColumn } from './plan.js';

export interface KeyContext {
  settings: Settings;
  credentials: Credentials;
  env: NodeJS.ProcessEnv;
}

/** False where what the trial runs on could change without our seeing it. */
export function isCacheable({ column, facts }: PlannedCase, settings: Settings): boolean {
  return Boolean(settings.cache && column.agent.version && column.model !== OFFLINE && !facts.fault);
}

/** A result from one server, such as a scripted one on loopback, must not pass for another's. */
function hostOf({ selfHosted, vendor }: PlannedColumn, credentials: Credentials): string | undefined {
  if (selfHosted) return `${new URL(selfHosted.server.baseUrl).hostname} ${selfHosted.model.weights}`;
  const credential = vendor && credentials[vendor];
  const url = credential?.via === 'gateway' ? credential.baseUrl : credential?.env.ANTHROPIC_BASE_URL;
  if (url && URL.canParse(url)) return new URL(url).hostname;
  return credential?.via === 'direct' ? credential.service : undefined;
}

/** What the options add to a key, each as it declares. An arm's own options enter through its column. */
const optionsDigest = memoizeWeakly((settings: Settings) =>
  memoize((key: Role['cacheKey']) => digestOf(valuesOf(settings, (option) => option.cacheKey === key && !option.arm))),
);

/** Everything that decides what the agent does on one arm. `inputs` is the digest of the trial's inputs. */
export function armKey(
  { facts, column }: PlannedCase,
  inputs: string,
  { settings, credentials, env }: KeyContext,
): string {
  const { agent, vendor, model, effort, bundledSkills } = column;
  return digestOf(
    VERSION,
    [agent.name, agent.version, vendor, model, effort, bundledSkills, hostOf(column, credentials)],
    [optionsDigest(settings)('trials'), optionsDigest(settings)(facts.mode), pickVariables(env, settings.passEnv)],
    // A companion is passed over, unless the case is about it.
    settings.companion.filter((name) => name === facts.trigger?.skill),
    [inputs, facts.suite, facts.id, facts.mode],
  );
}

/**
 * `own` is the key of this trial's arm. A follow-up trial also has that of the `other` arm, so that it is reused only
 * with the partner that it ran beside: a model may have drifted since the base was asked about another change.
 */
export function trialKey({ arm, stage, index }: TrialPosition, own: string, other?: string, edits?: string): string {
  return digestOf(own, other, arm, edits, stage, index);
}

/** The files outside the workspace that command checks name, by an absolute path or by one from a variable. */
function readByCommands({ checks }: Case, { settings, env }: KeyContext): string[] {
  const variables = pickVariables(env, settings.passEnv);
  const commands = singleChecks(checks).flatMap((check) => (runsCommand(check) ? check.run : []));
  const words = commands.flatMap(
    (run) =>
      run
        .replace(/\$\{?(\w+)\}?/g, (_, name: string) => variables[name] ?? '')
        .match(/(?<![\w.])\/[^\s"'`;|&<>()]+/g) ?? [],
  );
  const read = (path: string): string => {
    const found = statSync(path);
    return found.isFile() && found.size <= MAX_BYTES ? sha256(readFileSync(path)) : '';
  };
  return words.map((path) => tryOr(() => read(path), ''));
}

/** Everything that decides how what the agent did is graded. `inputs` is the digest of the case's checks. */
export function gradingKey({ column, case: own }: PlannedCase, inputs: string, context: KeyContext): string {
  const options = optionsDigest(context.settings)('grading');
  return digestOf(inputs, column.judge?.vendor, column.judge?.id, options, readByCommands(own, context));
}
