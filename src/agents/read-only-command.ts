import { parse } from 'shell-quote';

/** For each program that only reads, the flags that keep it so. An unlisted flag may run, write or follow something. */
const READERS = new Map<string, RegExp>([
  ['pwd', /^$/],
  ['ls', /^-[1aAdFhlrRStp]+$/],
  ['cat', /^-n$/],
  ['head', /^-(?:[nc]?\d*)$/],
  ['tail', /^-(?:[nc]?\d*)$/],
  ['wc', /^-[lwc]+$/],
  ['grep', /^(?:-[rniIlLcvwoEFHh]+|-[ABCm]\d*|--(?:include|exclude|exclude-dir)=.*)$/],
  ['rg', /^(?:-[nilcvwoFS]+|-[ABCmgt]\d*|--files|--hidden|--glob)$/],
  ['find', /^-(?:i?name|i?path|type|maxdepth|mindepth|not|o|a|print)$/],
]);

function operandsOf([program = '', ...words]: string[]): string[] | undefined {
  if (program === 'sed') {
    const [flag, script = '', ...files] = words;
    const printsLines = flag === '-n' && /^\d+(?:,(?:\d+|\$))?p$/.test(script);
    return printsLines && !files.some((file) => file.startsWith('-')) ? files : undefined;
  }
  const flags = READERS.get(program);
  if (!flags || words.some((word) => word.startsWith('-') && !flags.test(word))) return undefined;
  return words.filter((word) => !word.startsWith('-'));
}

/**
 * Some agents list and search only through their shell. If a command does nothing but read, this gives its operands,
 * any of which may be a path. It gives undefined for all that it cannot prove harmless.
 */
export function readOnlyOperands(command: string): string[] | undefined {
  const plain = command.replace(/ 2>(?:\/dev\/null|&1)(?=$|[ ;|&])/g, '');
  if (/[$`~{}\\\n\r#]/.test(plain)) return undefined;
  const commands: string[][] = [[]];
  for (const token of parse(plain)) {
    if (typeof token === 'string') commands.at(-1)?.push(token);
    else if (!('op' in token)) return undefined;
    // A glob that starts with a dot can match `..`.
    else if (token.op === 'glob' && !/(?:^|\/)\.[*?[]/.test(token.pattern)) commands.at(-1)?.push(token.pattern);
    else if (['|', '&&', '||', ';'].includes(token.op)) commands.push([]);
    else return undefined;
  }
  const operands = commands.map(operandsOf);
  return operands.every((each) => each !== undefined) ? operands.flat() : undefined;
}
