const DATE = /[-@](20\d\d)-?(\d\d)-?(\d\d)$/;

/** Without the provider in front, or the revision that Bedrock adds to Claude. Elsewhere `-v2` means other weights. */
function partsOf(model: string): { name: string; date?: string } {
  const own = model.toLowerCase().replace(/^.*(\/|anthropic\.)/, '');
  const dated = own.startsWith('claude-') ? own.replace(/-v\d+(:\d+)?$/, '') : own;
  return { name: dated.replace(DATE, ''), date: DATE.exec(dated)?.slice(1).join('') };
}

/**
 * Whether two replies name one model. A proxy may spread a model over several clouds, each of which adds its own prefix,
 * date or revision. A self-hosted server has one name for its weights, in which a folder or a version counts.
 */
export function isSameModel(first: string, second: string, selfHosted: boolean): boolean {
  if (selfHosted) return first === second;
  const [a, b] = [partsOf(first), partsOf(second)];
  return a.name === b.name && (!a.date || !b.date || a.date === b.date);
}
