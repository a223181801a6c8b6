import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Problem, SetupError } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import type { Document } from '../files/document.js';
import { readDocument } from '../files/read-document.js';
import { fromText, kebab, OPTIONS, optionsIn } from './option-list.js';
import { type FileSettings, settingsSchema } from './schema.js';

export const CONFIGURATION_FILES = ['skill-evals.yaml', 'skill-evals.yml'];

function unknownKey(name: string): Pick<Problem, 'message' | 'remedy'> {
  if (OPTIONS.some((option) => option.name === name && !option.places.includes('file'))) {
    return { message: `\`${name}\` belongs to one run, not to the repository.`, remedy: `Pass it as --${name}.` };
  }
  const names = optionsIn('file').map((option) => option.name);
  const meant = nearest(kebab(name).replaceAll('_', '-'), names);
  return {
    message: `\`${name}\` is not a setting.`,
    remedy: meant ? `Did you mean \`${meant}\`?` : 'Remove it; docs/options.md lists the settings.',
  };
}

function settingsOf(document: Document): FileSettings {
  const { value } = document;
  const problems: Problem[] = [];
  const report = (pointer: PropertyKey[], fault: Pick<Problem, 'message' | 'remedy'>): void => {
    const line = document.lineOf(pointer) ?? 1;
    problems.push({ level: 'error', code: 'configuration', file: document.path, line, ...fault });
  };
  const isMap = typeof value === 'object' && !Array.isArray(value);
  if (!isMap && value !== undefined) {
    report([], { message: 'This is not a map of settings.', remedy: 'Write `key: value` lines, such as `trials: 3`.' });
  }
  const settings: Record<string, unknown> = {};
  for (const [name, given] of Object.entries((isMap && value) || {})) {
    if (given === null || name === '$schema') continue;
    const option = optionsIn('file').find((each) => each.name === name);
    if (!option) {
      report([name], unknownKey(name));
      continue;
    }
    const parsed = settingsSchema.shape[option.key].safeParse(
      typeof given === 'string' ? fromText(option, given) : given,
    );
    if (parsed.success) settings[option.key] = parsed.data;
    for (const issue of parsed.error?.issues ?? []) {
      const pointer = [name, ...issue.path];
      report(pointer, { message: `\`${pointer.join('.')}\`: ${issue.message}.`, remedy: option.description });
    }
  }
  if (problems.length > 0) throw new SetupError(problems);
  return settings;
}

/** What the optional `skill-evals.yaml` of a tree sets. Throws `SetupError` with every fault in it. */
export async function readConfiguration(root: string): Promise<FileSettings> {
  const name = CONFIGURATION_FILES.find((file) => existsSync(join(root, file)));
  return name ? settingsOf(await readDocument(root, name)) : {};
}
