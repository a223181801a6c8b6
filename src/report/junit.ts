import { groupsOf } from '../basics/group-by.js';
import type { CaseResult } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
import { columnName, ownerOf, standingWord } from './format.js';
import { escapeMarkup } from './markup.js';
import { textOf } from './outline/blocks.js';
import { isPassing, whyErrored } from './outline/cases.js';
import { explainCase } from './outline/failures.js';
import { verdictLines } from './outline/outline.js';

type Status = 'failure' | 'error' | 'skipped' | 'passed';

interface TestCase {
  suite: string;
  status: Status;
  seconds: number;
  xml: string;
}

function element(name: string, attributes: Record<string, string | number | undefined>, inside = ''): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : [` ${key}="${escapeMarkup(String(value))}"`],
  );
  return `<${name}${pairs.join('')}${inside ? `>${inside}</${name}>` : '/>'}`;
}

/** A failure that the gate lets through is `skipped`, so that a CI server agrees with the verdict. */
function statusOf(result: CaseResult): Status {
  if (result.blocks) return 'failure';
  if (isPassing(result)) return 'passed';
  return result.standing === 'errored' && !result.fault?.onBase ? 'error' : 'skipped';
}

function testCase(result: CaseResult, record: RunRecord): TestCase {
  const status = statusOf(result);
  const seconds = result.trials.reduce((sum, trial) => sum + trial.metrics.durationMs, 0) / 1000;
  const traits = [result.mode, record.columns.length > 1 && columnName(record.columns[result.column])];
  const name = `${result.id} (${[...traits, record.estimate && 'offline estimate'].filter(Boolean).join(', ')})`;
  const message = `${standingWord(result, record)}: ${status === 'error' ? whyErrored(result) : result.evidence}`;
  const inside = status === 'passed' ? '' : element(status, { message }, escapeMarkup(explainCase(result, record)));
  const attributes = { classname: ownerOf(result), name, file: result.file, line: result.line };
  return {
    suite: result.suite,
    status,
    seconds,
    xml: element('testcase', { ...attributes, time: seconds.toFixed(3) }, inside),
  };
}

/** A run can fail, or end undecided, with no one case to blame: the verdict is a test of its own. */
function verdictCase(record: RunRecord): TestCase {
  const status = ({ pass: 'passed', fail: 'failure', inconclusive: 'error', skipped: 'skipped' } as const)[
    record.verdict
  ];
  const said = element('system-out', {}, escapeMarkup(verdictLines(record).map(textOf).join('\n')));
  const inside = (status === 'passed' ? '' : element(status, { message: record.reason })) + said;
  const xml = element('testcase', { classname: 'skill-evals', name: 'verdict', time: 0 }, inside);
  return { suite: 'skill-evals', status, seconds: 0, xml };
}

function totals(tests: TestCase[]): Record<string, string | number> {
  const count = (status: Status): number => tests.filter((test) => test.status === status).length;
  const time = tests.reduce((sum, test) => sum + test.seconds, 0).toFixed(3);
  return { tests: tests.length, failures: count('failure'), errors: count('error'), skipped: count('skipped'), time };
}

export function renderJUnit(record: RunRecord): string {
  const tests = [verdictCase(record), ...record.cases.map((result) => testCase(result, record))];
  const suites = groupsOf(tests, (test) => test.suite).map((same) => {
    const cases = same.map((test) => `\n    ${test.xml}`).join('');
    return `\n  ${element('testsuite', { name: same[0].suite, ...totals(same) }, `${cases}\n  `)}`;
  });
  const root = element('testsuites', { name: 'skill-evals', ...totals(tests) }, `${suites.join('')}\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;
}
