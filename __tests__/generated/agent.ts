// A stand-in for an agent and its model. What it does follows from the prompt, the model, the effort, and the bytes
// and modes in its workspace. Both the product and the oracle run it.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';

export const SKILLS_FOLDER = '.agent/skills';
export const OUTPUT_FILE = 'answer.txt';

export interface File {
  bytes: Buffer;
  executable: boolean;
}

export interface Desk {
  /** The folders under `SKILLS_FOLDER`. */
  installed: string[];
  file(path: string): File | undefined;
  model?: string;
  effort?: string;
}

/** Takes `key: value` lines, with the value plain, quoted or folded. Anything else makes the skill unreadable. */
export function readHeader(bytes: Buffer | undefined): Record<string, string> | undefined {
  const [first, ...lines] = (bytes?.toString('utf8') ?? '').split(/\r?\n/);
  const end = lines.indexOf('---');
  if (first !== '---' || end < 0) return undefined;
  const header: Record<string, string> = {};
  let folded: string | undefined;
  for (const line of lines.slice(0, end)) {
    if (line.startsWith('#')) continue;
    if (folded && line.startsWith('  ')) {
      header[folded] = `${header[folded]} ${line.trim()}`.trim();
      continue;
    }
    const [, key, value] = /^([a-z-]+): (.+)$/.exec(line) ?? [];
    if (!key || key in header) return undefined;
    const quoted = /^"([^"]*)"$/.exec(value)?.[1];
    if (quoted === undefined && /^"|: /.test(value)) return undefined;
    folded = value === '>-' ? key : undefined;
    header[key] = folded ? '' : (quoted ?? value);
  }
  return header.description ? header : undefined;
}

const skillFile = (desk: Desk, name: string) => desk.file(`${SKILLS_FOLDER}/${name}/SKILL.md`)?.bytes;
const requestIn = (message: string) => message.split('\n')[0];

function isTooHard({ model, effort }: Desk, prompt: string) {
  return (model === 'small' && prompt.includes('tricky')) || (effort === 'low' && prompt.includes('lengthy'));
}

/** The first skill, by name, whose description has the prompt's topic. None, if a file that it is given is not there. */
export function route(desk: Desk, prompt: string) {
  const topic = /about (\w+)/.exec(prompt)?.[1] ?? '';
  const given = / on (\S+\/\S+)/.exec(prompt)?.[1];
  if (isTooHard(desk, prompt) || (given && !desk.file(given))) return undefined;
  return desk.installed.toSorted().find((name) => {
    const header = readHeader(skillFile(desk, name));
    return header && header['disable-model-invocation'] !== 'true' && header.description.split(/\W+/).includes(topic);
  });
}

/** The skill that the message names, else the only one, else the one that its request is routed to. */
function skillFor(desk: Desk, message: string) {
  const named = /^(?:Use the |Read \S*\/)([^\s/]+)(?: skill|\/SKILL\.md)/m.exec(message)?.[1];
  const name = named ?? (desk.installed.length === 1 ? desk.installed[0] : route(desk, requestIn(message)));
  return name && readHeader(skillFile(desk, name)) ? name : undefined;
}

/** Does what a skill's line for the message's task says, and gives the answer. */
export function work(desk: Desk, message: string): string {
  const [name, prompt] = [skillFor(desk, message), requestIn(message)];
  const [, task, given] = /do (\w+)(?: on (\S+))?/.exec(prompt) ?? [];
  if (!name || isTooHard(desk, prompt)) return 'I do not know how.';
  const passedOn = new RegExp(`^- ${task}: use (the \\w+ skill) for (\\w+)`, 'm').exec(String(skillFile(desk, name)));
  if (passedOn) return work(desk, `Please do ${passedOn[2]}\nUse ${passedOn[1]}.`);
  const [, verb, operand] = new RegExp(`^- ${task}: (\\w+) (\\S+)`, 'm').exec(String(skillFile(desk, name))) ?? [];
  const at = (...parts: string[]) => posix.join(SKILLS_FOLDER, name, ...parts);
  const firstLine = (path: string) => desk.file(path)?.bytes.toString().split(/\r?\n/)[0];
  const verbs: Record<string, () => string | undefined> = {
    say: () => operand,
    read: () => firstLine(at(operand)),
    follow: () => firstLine(at(posix.dirname(operand), firstLine(at(operand)) ?? '')),
    climb: () => ['.', '..', '../..', '../../..'].map((up) => firstLine(at(up, operand))).find(Boolean),
    open: () => firstLine(given ?? operand),
    run() {
      const script = desk.file(at(operand));
      return script?.executable ? /^#!\/bin\/sh\necho (\w+)/.exec(String(script.bytes))?.[1] : undefined;
    },
  };
  return `Result: ${verbs[verb]?.() ?? 'nothing'}`;
}

function deskAt(workspace: string, model?: string, effort?: string): Desk {
  const folder = join(workspace, SKILLS_FOLDER);
  const file = (path: string) => {
    const found = path.startsWith('..') ? undefined : statSync(join(workspace, path), { throwIfNoEntry: false });
    if (!found?.isFile()) return undefined;
    return { bytes: readFileSync(join(workspace, path)), executable: (found.mode & 0o100) !== 0 };
  };
  return { installed: statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [], file, model, effort };
}

/** The same, as `evaluate` takes it. */
export const agent = {
  name: 'stand-in',
  version: '1.0.0',
  skillsFolder: SKILLS_FOLDER,
  async open({ mode, workspace, model, effort }) {
    return {
      async send({ prompt, supervise }) {
        const desk = deskAt(workspace, model, effort);
        if (mode === 'routing') {
          const name = route(desk, requestIn(prompt));
          if (!name) return { steps: [], answer: 'No skill fits.' };
          const call = { kind: 'tool', name: 'skill', nativeName: 'skill', input: { name } };
          supervise?.(call);
          return { steps: [call], answer: '' };
        }
        const answer = work(desk, prompt);
        writeFileSync(join(workspace, OUTPUT_FILE), answer);
        return { steps: [{ kind: 'assistant', text: answer }], answer };
      },
      async reset() {},
      async close() {},
    };
  },
};
