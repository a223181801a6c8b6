// The pinned Claude Code's own `plugin eval` and our CLI run the same folder, against the same scripted model.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { CLAUDE_CODE } from '../../../src/agents/claude-code/package.js';
import { findAgent } from '../../../src/agents/install.js';
import { isJudging, judge } from '../../servers/judge.js';
import { call, fire, type ModelRequest, say } from '../../servers/model.js';
import { cleanEnv, run, scriptedModel } from '../../support/cli.js';
import { folder, skillFile } from '../../support/folders.js';
import { AGENTS } from '../../support/paths.js';

const FIND = 'mcp__plugin_kit_tracker__find';
const write = (path: string, content: string) => call('Write', { file_path: path, content });
const read = (path: string) => call('Read', { file_path: path });
const WORK = {
  idle: [say('Nothing to do.')],
  skill: [fire('kit:menu'), say('The menu is ready.\nReady now.')],
  writes: [write('notes.txt', 'ready\nready'), write('out/a.md', 'Soup 42'), say('Wrote 2 files')],
  edits: [read('seed.txt'), write('seed.txt', 'Soup'), fire('kit:wine'), say('ready')],
  mocked: [
    call(FIND, { state: 'open' }),
    fire('kit:menu'),
    call(FIND, { state: 'shut' }),
    write('out/deep/b.txt', 'x'),
    say('Soup'),
  ],
  all: [fire('kit:wine'), write('notes.txt', 'Soup'), read('notes.txt'), fire('kit:menu'), say('42, READY')],
};

const one = fc.constantFrom;
const maybe = (required: object, optional: object = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) as never[], noNullPrototype: true });
const file = (path: string) => ({ source: 'file', path });
const match = one('contains', 'not_contains', 'count:1', 'count:2', 'count:0');
const tool = one('Skill', 'Write', 'Read', 'write', FIND);
const input = one(
  '"skill"\\s*:\\s*"(?:[\\w-]+:)?menu"',
  '^\\{"skill":"kit:wine"\\}$',
  'notes\\.txt',
  '"state":"open"',
  '"content":"Soup',
);
const ordered = fc.oneof(tool, maybe({ tool }, { input_match: input }));
const regex = (targets: unknown[], patterns: string[], matches = match) =>
  maybe(
    { type: one('regex'), pattern: one(...patterns), target: one(...targets) },
    { match: matches, flags: one('i', 'm', 'im') },
  );
const grader = fc.oneof(
  regex(
    ['last_message', file('notes.txt'), file('seed.txt'), file('a.md')],
    ['ready', '^ready$', 'Soup|\\d+', 'READY'],
  ),
  regex(['files'], ['notes', '^out/', '\\.txt$', 'seed']),
  regex(['mock_calls'], ['"state":"open"', 'Found shut', '"tool":"mcp__plugin_kit']),
  regex(
    ['trace'],
    ['"name":"Write"', '"name":"Skill","input":\\{"skill":"kit:menu', 'Found open', 'Wrote 2'],
    one('contains', 'not_contains'),
  ),
  maybe({ type: one('tool_used'), tool }, { input_match: input, min: one(0, 1, 2), max: one(2, 3) }),
  maybe({ type: one('tool_used'), tool, min: one(0), max: one(0, 1) }, { input_match: input }),
  maybe({ type: one('tool_order'), before: ordered, after: ordered }),
  maybe(
    {
      type: one('file_exists'),
      path: one('notes.txt', '*.txt', '**/*.txt', 'out/*', 'out/**', 'seed.txt', 'out/*.{md,txt}', 'out/?.md'),
    },
    { exists: fc.boolean() },
  ),
);
const JUDGED = [
  { type: 'llm', criteria: 'It is polite.' },
  { type: 'llm', criteria: 'It is rude.' },
];
const GRADERS = [...fc.sample(grader, { seed: 20, numRuns: 150 }), ...JUDGED];
const nameOf = (index: number) => `g${String(index).padStart(3, '0')}`;

function script(request: ModelRequest) {
  if (isJudging(request)) return judge(request, (sentence) => sentence.includes('polite'));
  if (request.tools.length === 0) return say(request.raw.includes('polite') ? 'PASS' : 'FAIL');
  const steps = WORK[/Job (\w+)/.exec(request.raw)?.[1] ?? 'idle'];
  return steps[request.body.messages.filter(({ role }) => role === 'assistant').length];
}

test('every grader of every case has the same result', { timeout: 600_000 }, async () => {
  const model = await scriptedModel(script);
  const root = folder({
    '.claude-plugin/plugin.json': { name: 'kit' },
    '.mcp.json': { mcpServers: { tracker: { command: 'node', args: ['absent.js'] } } },
    'skills/menu/SKILL.md': skillFile('menu', 'Writes menus.'),
    'skills/wine/SKILL.md': skillFile('wine', 'Picks wine.'),
    'evals/mocks/tracker/find.md': '---\nerror: false\n---\nFound {{input.state}}\n',
    ...Object.fromEntries(
      Object.keys(WORK).flatMap((name) => [
        [`evals/${name}/prompt.md`, `---\nruns: 1\nallowed_tools: [Read, Write, Skill]\n---\nJob ${name}\n`],
        [
          `evals/${name}/case.yaml`,
          stringify({ schema_version: '1.1', name, context: { scaffold_script: 'seed.sh' } }),
        ],
        [`evals/${name}/seed.sh`, 'cp "$(dirname "$0")/seed.txt" .\n'],
        [`evals/${name}/seed.txt`, 'ready'],
        ...GRADERS.map((each, index) => [`evals/${name}/graders/${nameOf(index)}.md`, `---\n${stringify(each)}---\n`]),
      ]),
    ),
  });
  const { record, stderr } = await run(root, ['--journal', 'false'], model.env);
  expect(record?.cases, stderr).toHaveLength(Object.keys(WORK).length);

  const claude = await findAgent(CLAUDE_CODE, { SKILL_EVALS_AGENTS: AGENTS });
  const output = join(folder(), 'result.json');
  const flags = ['--trust-plugin', '--no-publish', '--scaffold', '--ablation', 'none', '--json', output];
  const env = cleanEnv({ ...model.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', TMPDIR: folder() });
  // It exits with 1, since cases fail.
  await promisify(execFile)(claude?.file ?? '', ['plugin', 'eval', '.', ...flags, '--allow-tools', 'Write'], {
    cwd: root,
    env,
  }).catch(() => {});

  const results = JSON.parse(readFileSync(output, 'utf8')).cases.flatMap(({ name, arms }) => {
    const { checks } = record.cases.find(({ id }) => id === name).trials[0];
    return GRADERS.map((written, index) => {
      const { passed, explanation } = arms.with[0].graders.find((each) => each.name === nameOf(index));
      const { outcome, reason } = checks[index];
      return {
        name,
        written: JSON.stringify(written),
        ours: outcome,
        reason,
        theirs: passed ? 'passed' : 'failed',
        explanation,
      };
    });
  });
  expect(results.filter(({ ours, theirs }) => ours !== theirs)).toEqual([]);
  expect(results).toHaveLength(GRADERS.length * Object.keys(WORK).length);
  const passes = results.filter(({ ours }) => ours === 'passed').length;
  expect(Math.min(passes, results.length - passes)).toBeGreaterThan(results.length / 4);
});
