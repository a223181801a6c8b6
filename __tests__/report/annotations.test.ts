import { expect, test } from 'vitest';
import { annotationsOf } from '../../src/report/annotations.js';
import { commandsIn, HOSTILE } from './hostile.js';
import { behavior, fullRecord, poisoned, REGRESSED, record, routing, trial } from './records.js';

test('failing cases and faults in files are annotated on their lines, the gravest first', () => {
  const annotations = annotationsOf(fullRecord());
  expect(annotations.map(({ level, title }) => `${level} ${title}`)).toEqual([
    'error Regressed: notes / changelog (routing)',
    'error Regressed: notes / breaking (behavior, P0)',
    'warning Already failing: deploy / old-fault (behavior)',
    'warning Errored: notes / crashes (behavior)',
    'warning Failing: tidy / asks-first (behavior, capability)',
    'warning missing-link',
  ]);
  expect(annotations[0]).toMatchObject({ file: 'skills/notes/evals/evals.json', line: 7 });
  expect(annotations[0]?.message).toMatch(/base 8 of 8.*deploy took the prompt\nskill-evals run /s);
  expect(annotations.at(-1)).toMatchObject({
    file: 'skills/notes/SKILL.md',
    line: 12,
    message: 'It links to a missing file. Add it.',
  });
});

test('an estimate is labelled, and is no error', () => {
  const [annotation] = annotationsOf(record([routing('a', REGRESSED)], { estimate: true }));
  expect(annotation).toMatchObject({ level: 'warning', title: expect.stringContaining('offline estimate') });
});

test('a case that the run never reached is not blamed', () => {
  const trials = [trial({ outcome: 'errored', error: { kind: 'stopped', message: 'The run stopped.' } })];
  expect(
    annotationsOf(record([behavior('a', {}, { trials })], { stopped: { cause: 'interrupted', message: '' } })),
  ).toEqual([]);
});

test("an annotation is plain text within GitHub's limits", () => {
  const annotations = annotationsOf(poisoned(fullRecord(), (text) => text + HOSTILE.join('').repeat(10)));
  expect(annotations).toHaveLength(6);
  for (const { file, title, message } of annotations) {
    expect(commandsIn([file, title, message].join('\n'))).toEqual([]);
    expect(title.length).toBeLessThanOrEqual(255);
    expect(message.length).toBeLessThanOrEqual(4096);
  }
});
