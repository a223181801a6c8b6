import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Step } from '../../src/agents/transcript.js';
import { PROJECT } from './paths.js';

export const NOTEBOOK = readFileSync(join(PROJECT, '__tests__/servers/notebook.mjs'), 'utf8');
/** For `errands`. */
export const NOTEBOOK_FILE = { 'skills/errands/evals/notebook.mjs': NOTEBOOK };
export const notebook = (more = {}) => ({ notebook: { command: 'node', args: ['notebook.mjs'], ...more } });

/** A variable as a declaration names it. */
export const variable = (name: string) => `\${${name}}`;

/** What a case's first trial left in the run's folder. */
export function trialOf({ record, output }, id: string) {
  const [trial] = record.cases.find((each) => each.id === id).trials;
  const at = (name: string) => join(output, trial.folder, name);
  const steps: Step[] = JSON.parse(readFileSync(at('transcript.json'), 'utf8')).steps;
  const recording = existsSync(at('mocks.yaml')) ? readFileSync(at('mocks.yaml'), 'utf8') : undefined;
  return { ...trial, calls: steps.filter((step) => step.kind === 'tool'), recording };
}

export const notesOf = ({ record }, code: string): string[] =>
  record.notes.filter((note) => note.code === code).map(({ message }) => message);
