import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as z from 'zod';
import { SetupError } from '../basics/problem.js';
import { readDocument } from '../files/read-document.js';
import type { Settings } from '../options/schema.js';
import type { SelectedCase } from '../plan/selection.js';

/** Where a case has to run. Cases with equal machines may share a shard. */
export interface Machine {
  /** One job for each. A runner with no `system` may have any. */
  runners: { labels: string[]; system?: string }[];
  pullRequestLabel?: string;
  environment?: string;
}

type RunnerTypes = Settings['runners'];

/** By the system's name in `RUNNER_OS`. */
const HOSTED = new Map([
  ['Linux', 'ubuntu-latest'],
  ['Windows', 'windows-latest'],
  ['macOS', 'macos-latest'],
]);
const DEFAULT_TYPE = 'default';

const fileSchema = z.strictObject({
  runner_type: z.string().default(DEFAULT_TYPE),
  os: z.array(z.string()).min(1).optional(),
});

function machineOf(type: RunnerTypes[string] | undefined, systems: string[]): Machine {
  const labelsOn = (system?: string): string[] => {
    if (!type) return [HOSTED.get(system ?? 'Linux') ?? ''];
    return system && (type.os?.length ?? 0) > 1 ? [...new Set([...type.labels, system])] : type.labels;
  };
  const runners = systems.map((system) => ({ labels: labelsOn(system), system }));
  return {
    runners: runners.length > 0 ? runners : [{ labels: labelsOn() }],
    pullRequestLabel: type?.['pull-request-label'],
    environment: type?.environment,
  };
}

function readMachine(root: string, file: string, types: RunnerTypes): Machine {
  const document = existsSync(join(root, file)) ? readDocument(root, file) : undefined;
  const fault = (key: PropertyKey, message: string, remedy: string): SetupError =>
    new SetupError([{ level: 'error', code: 'machine', file, line: document?.lineOf([key]) ?? 1, message, remedy }]);
  const { data, error } = fileSchema.safeParse(document?.value ?? {});
  if (!data) {
    const { path = [], message } = error.issues[0] ?? {};
    throw fault(path[0] ?? '', `${message}.`, 'Give only `runner_type`, a name, and `os`, a list such as [Linux].');
  }
  const name = data.runner_type;
  const type = Object.hasOwn(types, name) ? types[name] : undefined;
  if (!type && name !== DEFAULT_TYPE) {
    const remedy = `Give its labels under \`runners.${name}\` in skill-evals.yaml.`;
    throw fault('runner_type', `There is no runner of the type "${name}".`, remedy);
  }
  const offered = type?.os ?? [...HOSTED.keys()];
  const stray = data.os?.find((system) => !offered.includes(system));
  if (stray !== undefined) {
    throw fault('os', `Runners of the type "${name}" do not have "${stray}".`, `Choose from ${offered.join(', ')}.`);
  }
  return machineOf(type, data.os ? offered.filter((system) => data.os?.includes(system)) : (type?.os ?? []));
}

/** Reads each skill's `evals/machine.yml` once. The function throws `SetupError` for one that is wrong. */
export function machineFinder(): (selected: SelectedCase, settings: Settings) => Machine {
  const known = new Map<string, Machine>();
  return ({ facts: { mode, skillPath } }, { root, runners }) => {
    // Routing executes nothing, so one system of the default type will do.
    if (mode === 'routing' || skillPath === null) {
      return machineOf(runners[DEFAULT_TYPE], runners[DEFAULT_TYPE]?.os?.slice(0, 1) ?? []);
    }
    const machine = known.get(skillPath) ?? readMachine(root, posix.join(skillPath, 'evals/machine.yml'), runners);
    known.set(skillPath, machine);
    return machine;
  };
}
