import type { RunRecord } from '../../src/record/run-record.js';
import { call, type Script, say } from '../servers/model.js';
import { type Files, repository, skillFile } from './folders.js';

/** A repository with one skill and these cases. By default a case asks for its own id, and passes on `Done`. */
export function errands(cases: (string | { id: string; [key: string]: unknown })[], files: Files = {}) {
  const evals = cases
    .map((each) => (typeof each === 'string' ? { id: each } : each))
    .map((each) => ({ prompt: `Errand ${each.id}`, assertions: [{ contains: 'Done' }], ...each }));
  return repository({
    'skills/errands/SKILL.md': skillFile('errands', 'Use to run an errand.'),
    'skills/errands/evals/evals.json': { skill_name: 'errands', evals },
    ...files,
  });
}

export const errandOf = ({ prompt }: { prompt: string }) => /Errand (\S+)/.exec(prompt)?.[1] ?? '';

/** Has the agent run the errand's shell command, if it has one, and then says `Done`. */
export const running =
  (commands: Record<string, string>): Script =>
  (request) => {
    const command = commands[errandOf(request)];
    return command && request.step === 0 ? call('Bash', { command }) : say('Done');
  };

/** By case: its outcome, or the kind of error of its first trial. */
export const endings = ({ cases }: RunRecord) =>
  Object.fromEntries(
    cases.map(({ id, outcome, trials }) => [id, outcome === 'errored' ? trials[0]?.error?.kind : outcome]),
  );
