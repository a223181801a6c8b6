import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importRows } from '../../src/journal/import-table.js';
import { parseJournal } from '../../src/journal/read.js';
import { cellsOf, findTable, withRows } from '../../src/journal/readme.js';
import { additionsOf } from '../../src/journal/record-run.js';
import { renderRows } from '../../src/journal/table.js';
import { HEADER, line, runOf, tried } from './runs.js';

const rowsOf = (...lines: string[]) => renderRows(parseJournal(lines.join(''), 'runs.jsonl').records);
const at = (hour: number, more: object = {}) => line({ timestamp: `2026-01-02T0${hour}:00:00Z`, ...more });

describe('reading', () => {
  test('takes a byte-order mark, CRLF, blank lines and a doubled record', () => {
    const text = `\uFEFF${line()}\n  \n${line({ id: 'x' })}${line()}\n${line({ id: 'x' })}`.replaceAll('\n', '\r\n');
    expect(parseJournal(text, 'j')).toMatchObject({ records: [{ skill: 'pdf' }, { id: 'x' }], problems: [] });
  });

  test('names each bad line by its number and carries on', () => {
    const { records, problems } = parseJournal(`\n<<<<<<< HEAD\n[]\n${line({ model: undefined })}${line()}`, 'j');
    expect(records).toHaveLength(1);
    expect(problems.map((problem) => `${problem.level} ${problem.line}`)).toEqual(['error 2', 'error 3', 'error 4']);
    expect(problems[2]?.message).toContain('`model`');
  });

  test('by summaries gives the same rows, and still names a line that is cut short or glued to another', () => {
    const [ours = ''] =
      additionsOf(runOf([tried('a', 'F')]), { root: '.', journal: true, journalNote: 'é,"agent":' })[0]?.lines ?? [];
    const reordered = JSON.stringify({ agent: '', ...JSON.parse(ours), id: 'other' }).replace('{', '{"a":1,');
    const text = `${ours}\r\n${ours.slice(0, -1)}\n${ours}${ours}\n${reordered}\n`;
    const [brief, whole] = [parseJournal(text, 'j', { summaries: true }), parseJournal(text, 'j')];
    expect(brief.records.map((record) => record.results?.length)).toEqual([undefined, 1]);
    expect(brief.problems.map((problem) => problem.line)).toEqual([2, 3]);
    expect(renderRows(brief.records)).toEqual(renderRows(whole.records));
  });

  test('says that a line comes from a newer schema', () => {
    const { problems } = parseJournal('{"schema": 2}', 'j');
    expect(problems).toMatchObject([{ level: 'warning', line: 1, message: expect.stringMatching(/schema 2.*newer/) }]);
  });
});

describe('rows', () => {
  test('count a case against the runs that graded it, and an early line counts for every case', () => {
    const rows = rowsOf(
      at(1, { graded_cases: ['a', 'b'], failed_cases: ['a'], notes: 'one' }),
      at(2, { graded_cases: ['b'], errored_cases: ['b'], notes: 'two' }),
      at(3, { notes: 'one' }),
    );
    expect(rows).toEqual(['| 2026-01-02 | `abc12345` | `m1` | 3 | `a` failed 1 of 2; `b` errored 1 of 3 | one; two |']);
  });

  test('are newest first, apart by branch and by command, and `manual` where nothing was graded', () => {
    const rows = rowsOf(
      at(2, { model: null, cli: 'one' }),
      at(3, { model: null, cli: 'two', branch: 'HEAD' }),
      at(1, { branch: 'fix', graded_cases: [] }),
      line({ date: '2026-01-03' }),
    );
    expect(rows).toEqual([
      '| 2026-01-03 | `abc12345` | `m1` | 1 | pass |  |',
      '| 2026-01-02 | `abc12345` | (unrecorded, `two`) | 1 | pass |  |',
      '| 2026-01-02 | `abc12345` | (unrecorded, `one`) | 1 | pass |  |',
      '| 2026-01-02 | `abc12345` (fix) | `m1` | 1 | manual |  |',
    ]);
  });

  test('count two suites of one run once', () => {
    expect(rowsOf(line({ id: '1', run_id: 'r' }), line({ id: '2', run_id: 'r' }))[0]).toContain('| 1 | pass |');
  });

  test('keep their six cells whatever a name or note holds', () => {
    const [row = ''] = rowsOf(line({ branch: 'a|b', failed_cases: ['x`|y'], notes: 'one |\n## two <!-- three' }));
    expect(cellsOf(row)).toHaveLength(6);
    expect(row).toContain('`` x`\\|y `` failed 1 of 1 | one \\| ## two &lt;!-- three |');
  });

  test('do not depend on the order of the lines', () => {
    const lines = [1, 1, 2, 2, 3].map((hour, n) => at(hour, { id: `${n}`, model: `m${n % 2}`, notes: `n${n}` }));
    const shuffled = fc.shuffledSubarray(lines, { minLength: lines.length });
    fc.assert(
      fc.property(shuffled, (order) => void expect(rowsOf(...order)).toEqual(rowsOf(...lines))),
      { seed: 1 },
    );
  });
});

describe('a README', () => {
  test('has only the first table under its heading rewritten, in its own line ends', () => {
    const around = (row: string) =>
      `| Other |\n\n\`\`\`\n## Run history\n${HEADER}\`\`\`\n\n## Run history\n\nProse.\n\n${HEADER}${row}\n\n| Later |`;
    expect(withRows(around('| old |'), ['| new |'])).toBe(around('| new |'));
    const windows = (row: string) => around(row).replaceAll('\n', '\r\n');
    expect(withRows(windows('| old |'), ['| new |'])).toBe(windows('| new |'));
  });

  test.each([
    ['', `## Run history\n\n${HEADER}| r |\n`],
    ['# Evals', `# Evals\n\n## Run history\n\n${HEADER}| r |\n`],
    ['## Run history\nNone.\n## Next\n| x |\n', `## Run history\nNone.\n\n${HEADER}| r |\n\n## Next\n| x |\n`],
  ])('%j gets the table that it lacks', (before, after) => {
    expect(withRows(before, ['| r |'])).toBe(after);
    expect(withRows(after, ['| r |'])).toBe(after);
  });
});

describe('importing', () => {
  test('makes plain records of plain rows', () => {
    const row = '| 2026-01-02 | `abc12345` (fix) | `m1` | 10 | `a` failed 3 of 10 | a \\| b |';
    const [record] = importRows([row], 'pdf', []);
    expect(record).toMatchObject({
      legacy: true,
      ref: 'abc12345',
      branch: 'fix',
      model: 'm1',
      runs: 10,
      row: undefined,
    });
    expect(rowsOf(JSON.stringify(record), '\n', at(1, { branch: 'fix' }))).toEqual([row.replace('| 10 |', '| 11 |')]);
  });

  test('gives any table back byte for byte, in any order of lines, and adds nothing the second time', () => {
    const cells = fc.tuple(
      fc.constantFrom('2026-01-01', '2026-01-02', '3 Jan'),
      fc.constantFrom('`abc`', 'abc', '`def` (fix)', '`abc` (main)', ''),
      fc.constantFrom('`m1`', 'm1 (high)', '(unrecorded, `llm`)'),
      fc.constantFrom('1', '12', '3+'),
      fc.constantFrom('pass', '`a` failed 1 of 2', ''),
      fc.constantFrom('', 'a \\| b', '[link](x)'),
    );
    const row = fc.tuple(cells, fc.constantFrom(' | ', ' | ', '|', '  | ')).map(([all, bar]) => `| ${all.join(bar)} |`);
    const property = fc.property(fc.array(row, { maxLength: 8 }), (rows) => {
      const text = `## Run history\n\n| Date  | Ref | Model | Runs | Result | Notes |\n| :-- | - | - | - | - | - |\n${rows.join('\n')}`;
      const lines = importRows(findTable(text)?.rows ?? [], 'pdf', []).map((record) => JSON.stringify(record));
      const { records } = parseJournal(lines.reverse().join('\n'), 'j');
      expect(withRows(text, renderRows(records))).toBe(text);
      expect(importRows(rows, 'pdf', records)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
