// Writes docs/options.md from the commands, the option schema and the Action's own inputs.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { z } from 'zod';
import { OUTPUTS, OWN_INPUTS } from '../src/action/inputs-and-outputs.js';
import { groupBy } from '../src/basics/group-by.js';
import { COMMANDS } from '../src/cli/commands/index.js';
import { OPTIONS, type OptionInfo } from '../src/options/option-list.js';

const INTRODUCTION = `<!-- Written by scripts/options-page.ts. -->

# Commands, options and inputs

An option has the same name as a flag of \`run\` and \`plan\`, as an input of the Action and as a key of \`skill-evals.yaml\`
in the repository's root. It works in all three places unless brackets name fewer. A flag or input wins over the file, and
\`--no-NAME\` turns a switch off. An option with \`...\` takes a list: repeat the flag, or use lines or commas. \`only\` and
\`paths\` are not split at commas. \`skill-evals COMMAND --help\` lists a command's own flags.

\`\`\`yaml
model: claude-sonnet-5-5
trials: 3
exclude: [drafts/**]
\`\`\``;

const code = (text: unknown) => `\`${text}\``;
const item = (name: string, ...sentences: unknown[]) => `- ${code(name)}: ${sentences.filter(Boolean).join(' ')}`;
const byDefault = (value: unknown) =>
  typeof value !== 'object' && value !== undefined && value !== false && `Default: ${code(value)}.`;

function commandItems(command: Command, prefix = ''): string[] {
  return command.commands.flatMap((each) => {
    if (each.commands.length > 0) return commandItems(each, `${each.name()} `);
    const usage = `${prefix}${each.name()} ${each.usage().replace('[options]', '')}`.replace(/ +/g, ' ').trim();
    return item(usage, each.description());
  });
}

function optionItem({ name, value, description, choices, kind, fallback, places }: OptionInfo) {
  const usage = value ? `${name} <${choices?.join('|') ?? value}>${kind === 'list' ? '...' : ''}` : name;
  return item(usage, description, byDefault(fallback), places.length < 3 && `(${places.join(', ')})`);
}

export function optionsPage(): string {
  const program = new Command();
  for (const register of COMMANDS) register(program);
  const inputs = Object.entries(OWN_INPUTS).map(([name, schema]) =>
    item(name, schema.description, byDefault(z.parse(schema, undefined))),
  );
  const outputs = Object.entries(OUTPUTS).map(([name, meaning]) => item(name, meaning));
  const sections = [
    INTRODUCTION,
    '## Commands',
    commandItems(program).join('\n'),
    ...[...groupBy(OPTIONS, ({ group }) => group)].flatMap(([group, options]) => [
      `## ${group}`,
      options.map(optionItem).join('\n'),
    ]),
    "## The Action's own inputs",
    inputs.join('\n'),
    "## The Action's outputs",
    outputs.join('\n'),
  ];
  return `${sections.join('\n\n')}\n`;
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  writeFileSync(new URL('../docs/options.md', import.meta.url), optionsPage());
}
