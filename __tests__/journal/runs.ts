import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TriedCase } from '../../src/record/case-result.js';
import { decide, type UndecidedRecord } from '../../src/verdict/decide.js';

import { draft, facts, planned } from '../verdict/cases.js';

export const JOURNAL = 'skills/pdf/evals/runs.jsonl';
export const README = 'skills/pdf/evals/README.md';
export const SUITE = 'skills/pdf/evals/evals.json';
export const HEADER = '| Date | Ref | Model | Runs | Result | Notes |\n|---|---|---|---|---|---|\n';

export const SKILL = {
  '.gitattributes': 'runs.jsonl text eol=lf merge=union\n',
  'skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Merge and split PDF documents.\n---\n\nDo the job well.\n',
  [SUITE]: { evals: [{ id: 'a', prompt: 'Fill in the form.', assertions: ['It is filled in.'] }] },
};

/** A case whose planned trials on the head went as the letters say. */
export const tried = (id: string, letters: string, more: Partial<TriedCase> = {}): TriedCase => ({
  ...facts({ id, plannedTrials: letters.length }),
  trials: planned(letters),
  ...more,
});

export function runOf(cases: TriedCase[], more: Partial<UndecidedRecord> = {}) {
  const skill = { name: 'pdf', path: 'skills/pdf', digest: 'd1', changed: true, hasSuites: true, modes: [], why: '' };
  return decide(
    draft(cases, {
      id: randomUUID(),
      base: null,
      policy: { gate: 'strict', baseline: false, caseCount: cases.length },
      skills: [skill],
      suites: [{ path: SUITE, dialect: 'standard', skillPath: skill.path, journal: JOURNAL }],
      ...more,
    }),
  );
}

/** A line with the keys that Magpie writes. */
export function line(more: object = {}) {
  const record = { schema: 1, skill: 'pdf', date: '2026-01-02', ref: 'abc12345', branch: 'main', model: 'm1' };
  return `${JSON.stringify({ ...record, ...more })}\n`;
}

export const read = (root: string, path: string) => readFileSync(join(root, path), 'utf8');

export const recordsIn = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((each) => JSON.parse(each));
