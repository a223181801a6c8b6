import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import type { RunRecord } from '../../src/record/run-record.js';
import { renderJUnit } from '../../src/report/junit.js';
import { HOSTILE } from './hostile.js';
import { behavior, fullRecord, poisoned, record, routing } from './records.js';

/** The elements in order, from a parser that throws on XML that is not well formed. */
function elementsOf(run: RunRecord): Record<string, string>[] {
  const elements: Record<string, string>[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...(attributes as object) }));
  parser.write(renderJUnit(run)).close();
  return elements;
}

function after(elements: Record<string, string>[], name: string) {
  return elements[elements.findIndex((element) => element.name === name) + 1];
}

test('only what blocks is a failure; what the gate lets through is skipped', () => {
  const elements = elementsOf(fullRecord());
  expect(elements[0]).toMatchObject({ tag: 'testsuites', tests: '12', failures: '3', errors: '1', skipped: '3' });
  expect(after(elements, 'changelog (routing)')).toEqual({
    tag: 'failure',
    message: 'regressed: base 8 of 8, this change 0 of 8',
  });
  expect(after(elements, 'crashes (behavior)')).toEqual({
    tag: 'error',
    message: 'errored: The agent exited with status 1.',
  });
  expect(after(elements, 'old-fault (behavior)')?.tag).toBe('skipped');
  expect(elements).toContainEqual(
    expect.objectContaining({
      name: 'summary (routing)',
      classname: 'notes',
      file: 'skills/notes/evals/evals.json',
      line: '7',
      time: '6.000',
    }),
  );
});

test('a run that did not pass is not green although no case failed', () => {
  const run = record([behavior('a')], { stopped: { cause: 'budget', message: 'The cap was reached.' } });
  expect(after(elementsOf(run), 'verdict')?.tag).toBe('error');
});

test('it says when there was no sandbox, and when the result is an estimate', () => {
  const xml = renderJUnit(record([routing('a')], { sandbox: 'none', estimate: true }));
  expect(xml).toContain('No sandbox');
  expect(xml).toContain('name="a (routing, offline estimate)"');
});

test("others' text adds no element and leaves the file well formed", () => {
  const tags = (run: RunRecord) => elementsOf(run).map(({ tag }) => tag);
  expect(tags(poisoned(fullRecord(), (text) => text + HOSTILE.join('')))).toEqual(tags(fullRecord()));
});
