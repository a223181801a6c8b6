import { access, constants, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import * as z from 'zod';
import { OWN_CALL_VARIABLE } from '../agents/own-call.js';
import { readBody } from '../gateway/body.js';
import type { Handler } from '../gateway/endpoints.js';
import { findMatch } from '../grade/find-match.js';
import { TrialError } from '../record/trial.js';
import { NODE_VARIABLE } from '../sandbox/environment.js';
import type { CommandAnswer, Mocks } from '../suites/mocks/mocks.js';
import type { Answers } from './answers.js';
import script from './ask-mock.cjs?raw';

const callSchema = z.object({ program: z.string(), args: z.array(z.string()) });

/** With quotes around an argument that is empty or holds a space. */
function shown(args: string[], quoted: (arg: string) => string = JSON.stringify): string {
  return args.map((arg) => (/^\S+$/.test(arg) ? arg : quoted(arg))).join(' ');
}

function matches({ args: wanted }: CommandAnswer, args: string[]): boolean {
  if (!wanted) return true;
  if (Array.isArray(wanted))
    return wanted.length === args.length && wanted.every((each, index) => findMatch(each, args[index] ?? '') >= 0);
  // People copy a call from the skill or from the report, with its quotes.
  const lines = new Set([args.join(' '), shown(args), shown(args, (arg) => `'${arg}'`)]);
  return [...lines].some((line) => findMatch(wanted, line) >= 0);
}

/** Answers the calls of the programs that `writePrograms` makes. */
export function commandHandler(commands: Mocks['commands'], answers: Answers): Handler {
  const byProgram = new Map(Object.entries(commands));
  return async (incoming, response) => {
    const { program, args } = callSchema.parse(JSON.parse((await readBody(incoming)).toString()));
    const call = shown([program, ...args]);
    const picked = answers.pick(call, byProgram.get(program) ?? [], (answer) => matches(answer, args));
    const { stdout, stderr, exit } =
      typeof picked === 'string'
        ? { stdout: '', stderr: Buffer.from(`${picked}\n`).toString('latin1'), exit: 1 }
        : picked;
    response.end(JSON.stringify({ stdout, stderr, exit }));
  };
}

/** Fills a folder with programs of these names, which ask `url` what to print. Throws `TrialError`. */
export async function writePrograms(folder: string, names: string[], url: string): Promise<void> {
  const asker = join(folder, '.ask-mock.cjs');
  await writeFile(asker, script);
  for (const name of names) {
    const file = join(folder, name);
    // A login shell's `PATH` may lack our Node, and a container has its own.
    const node = `node=$${NODE_VARIABLE}; [ -n "$node" ] || node=${quote([process.execPath])}`;
    // The model's shell has put our folder on the `PATH` a second time.
    const own = `[ "$${OWN_CALL_VARIABLE}" != "${name} $*" ] || case \${PATH#*:} in *${quote([folder])}*) ;; *) exit 1; esac`;
    const start = `NODE_OPTIONS= exec "$node" ${quote([asker, url, name])} "$@"`;
    await writeFile(file, `#!/bin/sh\n${own}\n${node}\n${start}\n`, { mode: 0o755 });
    if (process.platform === 'win32')
      await writeFile(`${file}.cmd`, `@"${process.execPath}" "${asker}" ${url} ${name} %*`);
    // A shell would pass it over, and run the real program.
    await access(file, constants.X_OK).catch(() => {
      const message = `The mock of ${name} cannot run from the temporary folder. Set TMPDIR to one that allows programs.`;
      throw new TrialError('fixture', message);
    });
  }
}
