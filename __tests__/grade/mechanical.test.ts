import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { grade } from '../../src/grade/grade.js';
import { needsJudge } from '../../src/grade/needs.js';
import { TrialError } from '../../src/record/trial.js';
import { NO_USAGE } from '../../src/record/usage.js';
import type { Check } from '../../src/suites/check.js';
import { folder } from '../support/folders.js';
import { evidenceWith, gradeOne, gradingWith, type Happened, judged, outcomeOf, shell, tool } from './trial.js';

const has = (contains: string, ignoreCase = true) => ({ contains, ignoreCase });
const file = (path: string, text?: string): Check => ({
  kind: 'file',
  path,
  match: text ? has(text) : undefined,
  negate: false,
});
const logs = (text: string): Check => ({ kind: 'logs', match: has(text), negate: false });
const not = (check: object) => ({ ...check, negate: true }) as Check;

const RUN: Happened = {
  answer: 'Saved it.\n```json\n{"ok": true, "items": [{"n": 1}]}\n```',
  steps: [
    tool('read', 'Read', { path: '/work/in/data.csv' }, 'a,b'),
    shell('npm test -- --ci', '3 Passing'),
    tool('lookup', 'lookup', { filter: { city: 'Oslo', open: true }, limit: 5 }),
  ],
  made: { 'out/report.md': '# Total: 42', 'out/result.json': '\ufeff{"total": 42}' },
};

describe('a check and its negation', () => {
  it.each<[object, boolean]>([
    [{ kind: 'output', match: has('SAVED') }, true],
    [{ kind: 'output', match: has('SAVED', false) }, false],
    [{ kind: 'output', match: has('passing') }, false],
    [{ kind: 'output', match: { pattern: '^saved \\w+', flags: 'i' } }, true],
    [{ kind: 'output', match: { pattern: '^it', flags: '' } }, false],
    [logs('3 passing'), true],
    [logs('npm test'), true],
    [logs('Bash'), true],
    [logs('npm install'), false],
    [file('report.md'), true],
    [file('.\\out\\report.md'), true],
    [file('port.md'), false],
    [file('out'), false],
    [file('report.md', 'total: 42'), true],
    [file('report.md', 'total: 43'), false],
    [{ kind: 'json', fields: { ok: true, 'items[0].n': 1, 'items.0': { n: 1 } } }, true],
    [{ kind: 'json', fields: { ok: 'true' } }, false],
    [{ kind: 'json', fields: { absent: null } }, false],
    [{ kind: 'json', file: 'result.json', fields: { total: 42 } }, true],
    [{ kind: 'tool', name: 'shell', args: { command: 'npm test' } }, true],
    [{ kind: 'tool', name: 'Bash' }, true],
    [{ kind: 'tool', name: 'shell', args: { command: 'rm' } }, false],
    [{ kind: 'tool', name: 'read', args: { path: 'in/data.csv' } }, true],
    [{ kind: 'tool', name: 'read', args: { path: 'ta.csv' } }, false],
    [{ kind: 'tool', name: 'lookup', args: { filter: { city: 'Oslo' }, limit: 5 } }, true],
    [{ kind: 'tool', name: 'lookup', args: { filter: { city: 'Os' } } }, false],
    [{ kind: 'tool', name: 'write' }, false],
    [{ kind: 'tool-order', names: ['read', 'lookup'] }, true],
    [{ kind: 'tool-order', names: ['shell', 'read'] }, false],
    [{ kind: 'tool-order', names: ['read', 'read'] }, false],
  ])('%j holds: %s', async (check, holds) => {
    const { checks } = await grade(
      [{ ...check, negate: false } as Check, not(check)],
      evidenceWith(RUN),
      gradingWith(),
    );
    expect(checks.map((each) => each.outcome)).toEqual(holds ? ['passed', 'failed'] : ['failed', 'passed']);
    expect(checks[0].text).not.toContain('must not');
    expect(checks[1].text).toContain('must not');
  });
});

describe('files', () => {
  it('fails where the agent says that it wrote a file, and did not', async () => {
    const result = await gradeOne(file('report.md'), { answer: 'I wrote report.md.', made: { 'notes.txt': '' } });
    expect(result).toMatchObject({ outcome: 'failed', reason: expect.stringContaining('notes.txt') });
  });

  it('does not pass "must not contain" on a file that is missing', async () => {
    expect(await outcomeOf(not(file('report.md', 'TODO')))).toBe('failed');
  });

  it('looks at every file with the ending', async () => {
    const made = { 'a/x.txt': 'clean', 'b/x.txt': 'TODO', 'c/x.txt': 'clean' };
    expect(await outcomeOf(file('x.txt', 'TODO'), { made })).toBe('passed');
    expect(await outcomeOf(not(file('x.txt', 'TODO')), { made })).toBe('failed');
  });

  it('reads Windows-1252', async () => {
    const made = { 'a.txt': Buffer.from('un café', 'latin1') };
    expect(await outcomeOf(file('a.txt', 'café'), { made })).toBe('passed');
  });

  it('reads UTF-16, and does not guess at a binary or a huge file', async () => {
    const made = {
      'a.txt': Buffer.from('\ufeffgrüße', 'utf16le'),
      'b.png': Buffer.alloc(9),
      'c.log': 'x'.repeat(11 * 2 ** 20),
    };
    const { checks } = await grade(
      [file('a.txt', 'grüße'), not(file('b.png', 'y')), not(file('c.log', 'y'))],
      evidenceWith({ made }),
      gradingWith(),
    );
    expect(checks.map((each) => each.outcome)).toEqual(['passed', 'errored', 'errored']);
  });

  it.skipIf(process.platform === 'win32')(
    'never follows a symlink or waits on a pipe that took a listed path',
    async () => {
      const outside = folder({ 'note.txt': 'private words' });
      const evidence = evidenceWith({ files: ['link.txt', 'linked/note.txt', 'pipe'] });
      symlinkSync(join(outside, 'note.txt'), join(evidence.workspace, 'link.txt'));
      symlinkSync(outside, join(evidence.workspace, 'linked'));
      execFileSync('mkfifo', [join(evidence.workspace, 'pipe')]);
      const { checks } = await grade(
        evidence.files.map((path) => file(path, 'private')),
        evidence,
        gradingWith(),
      );
      expect(checks.map((each) => each.outcome)).toEqual(['errored', 'errored', 'errored']);
      expect(JSON.stringify(checks)).not.toContain('words');
    },
  );
});

describe('the transcript', () => {
  const skillTexts = ['# Serve\n\nRun vllm serve on port 8000.\nIt prints:\nServer ready\n'];
  const path = '.claude/skills/serve/SKILL.md';

  it.each([
    ['the prompt', { kind: 'user', text: 'Use vllm serve.' } as const],
    ["a skill's arguments", tool('skill', 'Skill', { name: 'serve', args: 'Use vllm serve.' })],
    ['a read of the skill', tool('read', 'Read', { path }, '     3\tRun vllm serve on port 8000.')],
    ['a search that finds the skill', shell('grep -rn port .', `./${path}:3:Run vllm serve on port 8000.`)],
    ['the head of the skill', shell(`cd /w && head -3 ${path}`, '# Serve\n\nRun vllm serve on port 8000.')],
    ['a read through a shell', shell(`/bin/bash -lc "cat ${path}"`, 'Run vllm serve on port 8000.')],
    ['a read after a script', shell(`./run.sh; cat ${path}`, 'Run vllm serve on port 8000.')],
    ['the skill printed by a program', shell('python show.py', skillTexts[0])],
  ])('does not count text that appears only in %s', async (_, step) => {
    expect(await outcomeOf(logs('vllm serve'), { steps: [step], skillTexts })).toBe('failed');
  });

  it('does not lose output that equals a one-line file of the skill', async () => {
    expect(
      await outcomeOf(logs('version 1.0'), { steps: [shell('tool -v', 'version 1.0')], skillTexts: ['1.0\n'] }),
    ).toBe('passed');
  });

  it.each([
    ['has a sample of it', 'python3 .claude/skills/serve/start.py', ['Port 8000\nServer ready\n']],
    ['shows its line', 'python3 .claude/skills/serve/start.py > out.txt && cat out.txt', skillTexts],
  ])("counts a script's output although the skill %s", async (_, command, skillTexts) => {
    const steps = [shell(command, 'Port 8000\nServer ready\n')];
    expect(await outcomeOf(logs('Server ready'), { steps, skillTexts })).toBe('passed');
  });

  it('counts what the agent ran and what a script printed, although the skill has the same words', async () => {
    const steps = [shell('sh .claude/skills/serve/start.sh "vllm serve" | tail -1', 'Server ready')];
    expect(await outcomeOf(logs('"vllm serve"'), { steps, skillTexts })).toBe('passed');
    expect(await outcomeOf(logs('server ready'), { steps, skillTexts })).toBe('passed');
  });
});

it.each(['{}', 'I cannot help with that.', ''])('fails expected JSON fields on the answer %j', async (answer) => {
  expect(await outcomeOf({ kind: 'json', fields: { ok: true }, negate: false }, { answer })).toBe('failed');
});

it('errors a pattern that backtracks without end, and grades the rest', async () => {
  const endless: Check = { kind: 'output', match: { pattern: '^(a+)+$', flags: '' }, negate: true };
  const { checks } = await grade([endless, logs('aaa')], evidenceWith({ answer: `${'a'.repeat(60)}!` }), gradingWith());
  expect(checks).toMatchObject([
    { outcome: 'errored', reason: expect.stringContaining('did not finish') },
    { outcome: 'passed' },
  ]);
});

describe('commands', () => {
  const command: Check = { kind: 'command', run: 'make test', negate: false };

  it.each([
    [0, 'passed', 'failed'],
    [1, 'failed', 'passed'],
    [127, 'failed', 'errored'],
    [null, 'errored', 'errored'],
  ])('status %s is %s, and %s when negated', async (code, plain, negated) => {
    const runCommand = async () => ({ code, output: 'last words' });
    const { checks } = await grade([command, not(command)], evidenceWith(), gradingWith({ runCommand }));
    expect(checks.map((each) => each.outcome)).toEqual([plain, negated]);
    expect(checks[0].reason).toContain('last words');
  });

  it('run after the checks that read files, and keep their place in the results', async () => {
    const evidence = evidenceWith({ made: { 'a.txt': 'here' } });
    const runCommand = async () => ({ code: 0, output: String(rmSync(join(evidence.workspace, 'a.txt'))) });
    const { checks } = await grade([command, file('a.txt', 'here')], evidence, gradingWith({ runCommand }));
    expect(checks.map((each) => `${each.kind} ${each.outcome}`)).toEqual(['command passed', 'file passed']);
  });

  it('are errored by a time-out, and end grading when the run stops', async () => {
    const failing = (kind) => ({ runCommand: () => Promise.reject(new TrialError(kind, 'No more.')) });
    expect(await outcomeOf(command, {}, failing('timeout'))).toBe('errored');
    await expect(outcomeOf(command, {}, failing('stopped'))).rejects.toThrow('No more.');
  });
});

describe('limits', () => {
  const usage = { ...NO_USAGE, requests: 1, input: 60, cacheRead: 30, output: 10, costUsd: 0.25 };

  it.each([
    ['tokens', 100, 99],
    ['cost', 0.25, 0.24],
    ['seconds', 1.5, 1.4],
  ] as const)('on %s pass at %s and fail at %s', async (measure, enough, tooLittle) => {
    expect(await outcomeOf({ kind: 'limit', measure, max: enough }, { usage })).toBe('passed');
    expect(await outcomeOf({ kind: 'limit', measure, max: tooLittle }, { usage })).toBe('failed');
  });

  it('stay ungraded where nothing was counted or the price is unknown', async () => {
    expect(await outcomeOf({ kind: 'limit', measure: 'tokens', max: 1 })).toBe('ungraded');
    expect(await outcomeOf({ kind: 'limit', measure: 'cost', max: 1 })).toBe('ungraded');
    expect(await outcomeOf({ kind: 'limit', measure: 'cost', max: 1 }, { usage: { ...usage, costUsd: null } })).toBe(
      'ungraded',
    );
  });
});

it("runs a library user's checks, and errors one that throws, is unknown or returns nothing", async () => {
  const custom = {
    long: (evidence, min) => ({ passed: evidence.transcript.answer.length >= min }),
    broken: () => Promise.reject(new Error('Broken.')),
    silent: () => undefined as never,
  };
  const given = [['long', 2], ['long', 99], ['broken'], ['silent'], ['toString']];
  const { checks } = await grade(
    given.map(([name, options]) => ({ kind: 'custom', name, options }) as Check),
    evidenceWith(),
    gradingWith({ custom }),
  );
  expect(checks.map((each) => each.outcome)).toEqual(['passed', 'failed', 'errored', 'errored', 'errored']);
});

it('leaves a check for a person ungraded', async () => {
  expect(await gradeOne({ kind: 'manual', text: 'Reads well' })).toMatchObject({
    outcome: 'ungraded',
    text: 'Reads well',
  });
});

it('knows which checks need a judge', () => {
  const answer = (expected): Check => ({ kind: 'answer', expected, proseFields: [], predicates: {} });
  const metric = (measure): Check => ({ kind: 'metric', name: 'm', measure, description: '' });
  expect(needsJudge([file('a'), answer({ n: 1 }), metric('tokens')], false)).toBe(false);
  for (const check of [judged('Works'), answer({ items: [{ reason: 'x' }] }), metric('score')]) {
    expect(needsJudge([check], false)).toBe(true);
  }
  expect(needsJudge([answer({ reason: 'x' })], true)).toBe(false);
});

it("a server's tool is known by the name that agents give it, with no dot", async () => {
  const steps = [tool('mcp__web.api__who', 'web.api-who', {})];
  const outcomes = ['web.api', 'web_api', 'webapi'].map((server) =>
    outcomeOf({ kind: 'tool', name: `mcp__${server}__who` } as Check, { steps }),
  );
  expect(await Promise.all(outcomes)).toEqual(['passed', 'passed', 'failed']);
});

it("Claude Code's tool for subagents is known by its older name too", async () => {
  const task = { kind: 'tool', name: 'Task' } as Check;
  const steps = [tool('agent', 'Agent', { prompt: 'Help.' })];
  const outcomes = [outcomeOf(task, { steps }), outcomeOf(not(task), { steps }), outcomeOf(task, RUN)];
  expect(await Promise.all(outcomes)).toEqual(['passed', 'failed', 'failed']);
});

it.each(['tracker_find', 'mcp__plugin_kit_tracker__find', 'mcp__tracker__find'])(
  "finds a server's tool in the logs by its shared name, and by the agent's own name %s",
  async (own) => {
    const run = { steps: [tool('mcp__tracker__find', own, { state: 'open' })] };
    expect(await outcomeOf(logs('mcp__tracker__find open'), run)).toBe('passed');
    expect(await outcomeOf(logs(own), run)).toBe('passed');
    expect(await outcomeOf(logs(`${own} ${own}`), run)).toBe('failed');
  },
);

describe('installed packages', () => {
  const installed: Happened = {
    seeded: {
      'package.json': '{"name": "app"}',
      'src/sum.js': 'export {};',
      'node_modules/left/package.json': '{"name": "left", "scripts": {"test": "vitest"}}',
      'web/node_modules/left/left.test.js': 'console.log(1);',
      '.venv/pyvenv.cfg': 'home = /usr/bin',
      '.venv/lib/python3.12/site-packages/right/README.md': 'Usage',
    },
  };
  const glob = (pattern: string, text?: string): Check => ({
    kind: 'glob',
    globs: [pattern],
    match: text ? has(text) : undefined,
    negate: false,
  });

  it.each<[Check, string]>([
    [file('package.json', 'vitest'), 'failed'],
    [not(file('package.json', 'vitest')), 'passed'],
    [file('README.md'), 'failed'],
    [glob('**/*.test.js'), 'failed'],
    [not(glob('**/*.js', 'console.log')), 'passed'],
    [{ kind: 'json', file: 'package.json', fields: { name: 'left' }, negate: false }, 'failed'],
  ])('do not stand in for the work: %j', async (check, outcome) => {
    expect(await outcomeOf(check, installed)).toBe(outcome);
  });

  it.each([
    file('node_modules/left/package.json', 'vitest'),
    file('site-packages/right/README.md'),
    file('pyvenv.cfg'),
    glob('**/node_modules/**/*.js'),
    glob('.venv/**/README.md'),
  ])('are seen by a check that points at them: %j', async (check) => {
    expect(await outcomeOf(check, installed)).toBe('passed');
  });
});
