import type { Command } from 'commander';

/** Each command by its whole name, with its arguments and its flags, the hidden ones included. */
export function commandsOf(parent: Command, prefix = ''): Record<string, { arguments: string; flags: string[] }> {
  const entries = parent.commands.flatMap((command) => {
    const name = prefix + command.name();
    if (command.commands.length > 0) return Object.entries(commandsOf(command, `${name} `));
    const shapes = command.registeredArguments.map(
      ({ required, variadic }) => `${required ? 'required' : 'optional'}${variadic ? '...' : ''}`,
    );
    const flags = command.options.map(({ long, required }) => `${long}${required ? ' VALUE' : ''}`);
    return [[name, { arguments: shapes.join(' '), flags }]];
  });
  return Object.fromEntries(entries);
}
