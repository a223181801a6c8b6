// Checks as they are written in our own format, with a trial that passes and one that fails.
import { expect, test } from 'vitest';
import { grade } from '../../src/grade/grade.js';
import { outcomeOfChecks } from '../../src/record/trial.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { judge } from '../servers/judge.js';
import { loadFile } from '../suites/load.js';
import { evidenceWith, gradingWith, type Happened, judgeModel, shell, tool } from './trial.js';

type Trial = Happened & { diff?: string; printed?: [number, string]; score?: number };

async function outcomeOf(check: object, { diff = '', printed: [code, stdout] = [0, ''], score, ...happened }: Trial) {
  const { cases, codes } = await loadFile({ evals: [{ prompt: 'P', assertions: [check] }] });
  expect(codes).toEqual([]);
  const grading = gradingWith({
    diff,
    runCommand: async () => ({ code, output: stdout, streams: { stdout, stderr: '' } }),
    judge: judgeModel((request) => judge(request, () => score)),
  });
  return outcomeOfChecks((await grade(cases[0].checks, evidenceWith(happened), grading)).checks);
}

const did = (...steps) => ({ steps });
const weighted = { threshold: 0.75, checks: [{ contains: 'soup', weight: 3 }, { contains: 'bread' }] };

test.each<[object, Trial, Trial]>([
  [{ glob: 'src/**/*.ts' }, { made: { 'src/a/b.ts': '' } }, { made: { 'b.ts': '' } }],
  [{ glob: '*.md', created: true }, { made: { 'a.md': '' } }, { seeded: { 'a.md': '' } }],
  [{ glob: '*.md', contains: 'x', not: true }, { made: { 'a.md': 'y' } }, {}],
  [{ matches: '(?m)^\\+soup', in: 'diff' }, { diff: '+soup' }, { diff: '-soup', answer: '+soup' }],
  [{ contains: 'soup', in: 'messages' }, did({ kind: 'assistant', text: 'soup' }), did(shell('soup'))],
  [{ contains: 'so', occurrences: 2 }, { answer: 'so so' }, { answer: 'so so so' }],
  [{ tool_matches: '^(shell|read)$', min_calls: 2 }, did(shell('a'), tool('read', 'Read', {})), did(shell('a'))],
  [{ tool: 'shell', args_match: { command: '^git' } }, did(shell('git log')), did(shell('echo git'))],
  [{ tool: 'shell', result_matches: 'ok$' }, did(shell('a', 'ok')), did(shell('ok', 'bad'))],
  [{ max_calls: 1 }, {}, did(shell('a'), shell('b'))],
  [{ skill_fired: 'pdf' }, did(tool('skill', 'Skill', { name: 'pdf' })), did(tool('skill', 'Skill', { name: 'csv' }))],
  [{ command: 'make', exit_code: 2, stdout_contains: 'no' }, { printed: [2, 'no'] }, { printed: [2, 'yes'] }],
  [{ command: 'make', stdout_matches: '\\d' }, { printed: [0, '1'] }, { printed: [1, '1'] }],
  [{ json_schema: { required: ['a'] } }, { answer: '```json\n{"a":1}\n```' }, { answer: '{"b":1}' }],
  [{ max_turns: 2 }, { usage: { ...NO_USAGE, requests: 2 } }, { usage: { ...NO_USAGE, requests: 3 } }],
  [{ weighted }, { answer: 'soup' }, { answer: 'bread' }],
  [
    { text: 'It is clear.', min_score: 4 },
    { answer: 'Boil the leeks.', score: 4 },
    { answer: 'Boil the leeks.', score: 3 },
  ],
])('%j', async (check, passing, failing) => {
  expect([await outcomeOf(check, passing), await outcomeOf(check, failing)]).toEqual(['passed', 'failed']);
});
