import { fire, type ModelRequest, say } from '../servers/model.js';
import { skillFile } from './folders.js';

/** A suite in our own format. */
export const suite = (...evals: object[]) => ({ evals });
export const positive = (id: string, prompt = id, more = {}) => ({ id, prompt, should_trigger: true, ...more });
export const negative = (id: string, prompt = id) => ({ id, prompt, should_trigger: false });

/** The files of a skill whose description is "Handles NAME work.". */
export const skill = (name: string, evals?: object, body?: string) => ({
  [`skills/${name}/SKILL.md`]: skillFile(name, `Handles ${name} work.`, body),
  ...(evals && { [`skills/${name}/evals/evals.json`]: evals }),
});

/** Fires the listed skill whose description says that it handles a word of the prompt. */
export function byDescription({ prompt, skills, step }: ModelRequest) {
  const words = prompt.split(/\W+/);
  const match = Object.entries(skills).find(([, text]) => words.some((word) => text.includes(`Handles ${word} `)));
  return match && step === 0 ? fire(match[0]) : say('Done.');
}

/** One value for each case of a record, by its id. */
export const byId = (record, pick = (each) => each.outcome) =>
  Object.fromEntries(record.cases.map((each) => [each.id, pick(each)]));
