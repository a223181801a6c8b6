import { realpath, stat } from 'node:fs/promises';
import type * as z from 'zod';
import { type Problem, SetupError } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import { requireChecksModule } from './checks-module.js';
import { readConfiguration } from './file.js';
import { kebab, OPTIONS } from './option-list.js';
import { type FileSettings, type Settings, type SettingsInput, settingsSchema } from './schema.js';

function problemsOf(issue: z.core.$ZodIssue, given: Record<string, unknown>): Problem[] {
  const fault = { level: 'error', code: 'option' } as const;
  if (issue.code === 'unrecognized_keys' && issue.path.length === 0) {
    return issue.keys.map((key) => {
      const meant = nearest(key, Object.keys(settingsSchema.shape));
      return { ...fault, message: `\`${key}\` is not an option.`, remedy: meant && `Did you mean \`${meant}\`?` };
    });
  }
  const key = String(issue.path[0]);
  const option = OPTIONS.find((each) => each.key === key);
  const meant = nearest(String(given[key]), option?.choices ?? []);
  const message = `\`${kebab(key)}\` cannot be ${JSON.stringify(given[key])}: ${issue.message}.`;
  return [{ ...fault, message, remedy: meant ? `Did you mean \`${meant}\`?` : option?.description }];
}

/** Checks options and fills in defaults. A later layer wins over an earlier one. */
export function mergeSettings(...layers: FileSettings[]): Settings {
  const entries = layers.flatMap((layer) => Object.entries(layer));
  const given = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  const parsed = settingsSchema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new SetupError(parsed.error.issues.flatMap((issue) => problemsOf(issue, given)));
}

async function resolveRoot(root: string): Promise<string> {
  const found = await stat(root).catch(() => undefined);
  if (found?.isDirectory()) return realpath(root);
  throw SetupError.of('root', `The root ${root} is not a folder.`, 'Point --root at the repository to evaluate.');
}

/** `given` (flags or inputs) wins over `skill-evals.yaml`, which wins over `defaults`. */
export async function loadSettings(given: SettingsInput, defaults: SettingsInput = {}): Promise<Settings> {
  const root = await resolveRoot(mergeSettings(given).root);
  const settings = mergeSettings(defaults, await readConfiguration(root), given, { root });
  if (settings.checks) requireChecksModule(root, settings.checks);
  return settings;
}
