import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { fromText, type OptionInfo, optionsIn } from '../options/option-list.js';
import type { Settings, SettingsInput } from '../options/schema.js';

/** In the order in which `--help` shows them, before all others. */
const MOST_USED: (keyof Settings)[] = [
  'base',
  'skill',
  'only',
  'mode',
  'model',
  'agent',
  'trials',
  'baseline',
  'maxCost',
  'yes',
  'output',
  'quiet',
];

function helpOf({ description, choices, fallback, kind }: OptionInfo): string {
  const shown = kind === 'number' || (kind === 'text' && fallback !== '.');
  return [
    description.replaceAll('`', ''),
    choices && `One of ${choices.join(', ')}.`,
    shown && fallback !== undefined && `Default: ${fallback}.`,
    kind === 'list' && 'May be repeated.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** A flag has no default of its own, so that one left out does not override `skill-evals.yaml`. */
function flagsOf(option: OptionInfo): Option[] {
  const { name, kind, value } = option;
  if (kind === 'switch') {
    const on = new Option(`--${name}`, helpOf(option));
    if (!option.places.includes('file')) return [on];
    const off = new Option(
      `--no-${name}`,
      `Do not ${option.description.replace(/^./, (first) => first.toLowerCase())}`,
    );
    return option.fallback ? [on.hideHelp(), off] : [on, off.hideHelp()];
  }
  const flag = new Option(`--${name} <${value}>`, helpOf(option)).argParser((text, earlier: unknown) => {
    const parsed = fromText(option, text);
    return Array.isArray(earlier) ? earlier.concat(parsed) : parsed;
  });
  return kind === 'switch-or-text' ? [flag, new Option(`--no-${name}`, `Append to no ${name}.`)] : [flag];
}

/** Gives a command the flags of these options, or of all. Their values are then a `SettingsInput`. */
export function addOptions(command: Command, keys?: readonly (keyof Settings)[], inGroups = !keys): Command {
  const options = optionsIn('flag').filter(({ key }) => !keys || keys.includes(key));
  const first = inGroups ? MOST_USED.flatMap((key) => options.filter((option) => option.key === key)) : [];
  for (const option of new Set([...first, ...options])) {
    const heading = first.includes(option) ? 'Most used:' : `${option.group}:`;
    for (const flag of flagsOf(option)) command.addOption(inGroups ? flag.helpGroup(heading) : flag);
  }
  return command;
}

/** Adds the path arguments. With `--root`, a path that exists only from the current folder is made absolute. */
export function withPaths(flags: SettingsInput, paths: string[]): SettingsInput {
  const isElsewhere = flags.root !== undefined && resolve(flags.root) !== process.cwd();
  const locate = (path: string): string =>
    isElsewhere && existsSync(path) && !existsSync(resolve(flags.root ?? '.', path)) ? resolve(path) : path;
  return { ...flags, paths: paths.map(locate), evals: flags.evals && locate(flags.evals) };
}
