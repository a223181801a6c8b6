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

An option has one name as a flag of \`run\` and \`plan\`, as an input of the Action and as a key of \`skill-evals.yaml\`,
which is optional and lies in the root. A flag or input wins over the file. \`--no-NAME\` turns off a switch that the file
turns on. A list takes a repeated flag, lines or commas; \`only\` and \`paths\` are not split at commas.

\`\`\`yaml
model: claude-sonnet-5-5
trials: 3
exclude: [drafts/**]
\`\`\``;

const code = (text: unknown) => `\`${text}\``;
const table = (head: string[], rows: unknown[][]) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const shown = (value: unknown) => (typeof value === 'object' || value === undefined ? '' : code(value));

function commandRows(command: Command, prefix = ''): string[][] {
  return command.commands.flatMap((each) => {
    if (each.commands.length > 0) return commandRows(each, `${each.name()} `);
    const usage = `${prefix}${each.name()} ${each.usage().replace('[options]', '')}`.replace(/ +/g, ' ').trim();
    const flags = each.options.filter((flag) => !flag.hidden && !flag.helpGroupHeading).map((flag) => code(flag.long));
    const all = each.options.some((flag) => flag.helpGroupHeading) ? ['those below'] : [];
    return [[code(usage), each.description(), [...flags, ...all].join(', ')]];
  });
}

function optionRow({ name, value, description, choices, kind, fallback, places }: OptionInfo) {
  const meaning = [description, choices && `One of ${choices.map(code).join(', ')}.`, kind === 'list' && 'A list.'];
  const usage = value ? `${name} <${value}>` : name;
  return [code(usage), meaning.filter(Boolean).join(' '), fallback === false ? '' : shown(fallback), places.join(', ')];
}

export function optionsPage(): string {
  const program = new Command();
  for (const register of COMMANDS) register(program);
  const inputs = Object.entries(OWN_INPUTS).map(([name, schema]) => [
    code(name),
    schema.description,
    shown(z.parse(schema, undefined)),
  ]);
  const sections = [
    INTRODUCTION,
    '## Commands',
    table(['Command', 'Job', 'Flags'], commandRows(program)),
    ...[...groupBy(OPTIONS, ({ group }) => group)].flatMap(([group, options]) => [
      `## ${group}`,
      table(['Option', 'Meaning', 'Default', 'Given as'], options.map(optionRow)),
    ]),
    "## The Action's own inputs",
    table(['Input', 'Meaning', 'Default'], inputs),
    "## The Action's outputs",
    table(
      ['Output', 'Meaning'],
      Object.entries(OUTPUTS).map(([name, meaning]) => [code(name), meaning]),
    ),
  ];
  return `${sections.join('\n\n')}\n`;
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  writeFileSync(new URL('../docs/options.md', import.meta.url), optionsPage());
}
