// An agent with no model, and pull requests to try it on. What it does follows from its workspace alone.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate } from '../../src/index.js';
import { commit, type Files, folder, repository } from './folders.js';

const read = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

/**
 * It fires the skill that "Handles" a word of the prompt. In behavior it answers with its skill's text and with each file
 * that this text says to `read`, or that the prompt says to `open`. Given a system prompt, it answers with the label of
 * the first rule `WORD => LABEL` in it whose word the prompt has. The model `weak` does nothing.
 */
export const literalAgent = {
  name: 'literal',
  version: '1',
  skillsFolder: '.agent/skills',
  async open({ mode, workspace, model, system }) {
    const home = join(workspace, '.agent/skills');
    const names = existsSync(home) && model !== 'weak' ? readdirSync(home) : [];
    const textOf = (name: string) => read(join(home, name, 'SKILL.md'));
    return {
      close: async () => {},
      async send({ prompt, supervise }) {
        if (mode === 'routing') {
          if (names.some((name) => textOf(name).includes('Crashes'))) throw new Error('It crashed.');
          const name = names.find((each) =>
            prompt.split(' ').some((word) => textOf(each).includes(`Handles ${word} `)),
          );
          const call = { kind: 'tool', name: 'skill', nativeName: 'skill', input: { name } };
          if (name) supervise(call);
          return { steps: name ? [call] : [], answer: '' };
        }
        if (mode === 'answer') {
          const rule = [...system.matchAll(/(\w+) => (\w+)/g)].find(([, word]) => prompt.includes(word));
          return { steps: [], answer: JSON.stringify({ label: rule?.[2] ?? 'unknown' }) };
        }
        const named = names.flatMap((name) =>
          [...textOf(name).matchAll(/read (\S+)/g)].map(([, path]) => join(home, name, path)),
        );
        const opened = [...prompt.matchAll(/open (\S+)/g)].map(([, path]) => join(workspace, path));
        return { steps: [], answer: [...names.map(textOf), ...[...named, ...opened].map(read)].join('\n') };
      },
    };
  },
};

/** With a cache and an output folder of their own. */
export function optionsFor(root: string, env = {}) {
  const variables = { PATH: process.env.PATH, SKILL_EVALS_CACHE: folder(), ...env };
  return { agent: [literalAgent], root, sandbox: 'none', journal: false, output: folder(), env: variables };
}

export function runOn(root: string, options = {}, env = {}) {
  return evaluate({ ...optionsFor(root, env), ...options } as never);
}

export function pullRequest(base: Files, change: Files, options = {}) {
  const root = repository(base);
  commit(root, change);
  return runOn(root, { base: 'HEAD~', ...options });
}
