// The built library gives what the built CLI prints and writes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { cleanEnv, cli, run, startNode } from './support/cli.js';
import { folder, writeFiles } from './support/folders.js';
import { skill, suite } from './support/library.js';
import { PROJECT } from './support/paths.js';
import { RELEASE, releaseRepository } from './support/release.js';
import { echoes } from './support/runner.js';

const LIBRARY = pathToFileURL(join(PROJECT, 'dist/index.js')).href;
const library = await import(LIBRARY);
const { list, merge, plan, readJournal, readRunRecord, renderHtml, renderJUnit, renderMarkdown, validate } = library;
const SHARDS = join(RELEASE, 'shards');
const JOURNAL = 'skills/tides/evals/runs.jsonl';
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const RECORD = JSON.parse(read(RELEASE, 'run/run.json'));

test.each([
  ['list', { skill: 'tides' }, ['--skill', 'tides']],
  ['list', { paths: ['skills/broken'] }, ['skills/broken']],
  ['validate', {}, []],
  ['validate', { skill: 'absent' }, ['--skill', 'absent']],
  ['plan', { skill: 'tides', trials: 3 }, ['--skill', 'tides', '--trials', '3']],
])('%s(%j) resolves to what --json prints', async (name, options, flags) => {
  const root = releaseRepository();
  writeFiles(root, skill('broken', suite({ id: 'no-prompt' })));
  const result = await library[name]({ root, ...options, ...(name === 'plan' && { env: cleanEnv() }) });
  expect(result).toEqual(JSON.parse((await cli(root, [name, '--json', ...flags])).stdout));
});

test('`merge` resolves to the record that the command writes, and tells reporters where it is', async () => {
  const [root, output, events] = [releaseRepository(), folder(), []];
  await cli(root, ['merge', SHARDS, '--output', output]);
  const record = await merge(SHARDS, { root, reporters: [(event) => events.push(event)] });
  expect(record).toEqual(JSON.parse(read(output, 'run.json')));
  expect(events).toEqual([{ type: 'finished', record, output: expect.stringContaining(join(root, '.skill-evals')) }]);
  expect(await readRunRecord(join(events[0].output, 'run.json'))).toEqual(record);
});

test('a record is rendered to the files that its run wrote', async () => {
  const root = folder(skill('greet', suite(echoes('hello'), echoes('other', 'Say nothing'))));
  const { output } = await run(root, ['--cli', 'cat', '--mode', 'behavior', '--sandbox', 'none']);
  const record = await readRunRecord(join(output, 'run.json'));
  expect(renderMarkdown(record)).toBe(read(output, 'report.md'));
  expect(renderJUnit(record)).toBe(read(output, 'junit.xml'));
  expect(renderHtml(record, output)).toBe(read(output, 'report.html'));
  expect(Buffer.byteLength(renderMarkdown(record, { maxBytes: 300 }))).toBeLessThanOrEqual(300);
  expect(renderMarkdown(record, { reportUrl: 'https://example.invalid/r' })).toContain('(https://example.invalid/r)');
});

test('a journal is read oldest first, with a problem for each bad line', async () => {
  const line = JSON.parse(read(RELEASE, 'repository', JOURNAL));
  const older = { ...line, id: 'older', date: '2020-01-01' };
  const file = join(folder({ 'runs.jsonl': `${JSON.stringify(line)}\n{\n${JSON.stringify(older)}\n` }), 'runs.jsonl');
  expect(await readJournal(file)).toMatchObject({
    records: [{ id: 'older' }, { id: line.id }],
    problems: [{ code: 'journal-line', file, line: 2 }],
  });
});

test.each([
  ['root', (root) => list({ root: join(root, 'absent') })],
  ['no-match', (root) => list({ root, skill: 'absent' })],
  ['option', (root) => list({ root, skills: 'tides' })],
  ['option', (root) => plan({ root, trials: 0 })],
  ...[
    { reporters: () => {} },
    { reporters: 'abc' },
    { env: 'x' },
    { env: { OPENAI_API_KEY: 5 } },
    { confirm: true },
    { agent: {} },
    { agent: null },
    { agent: ['codex', { name: 'mine' }] },
    { signal: {} },
    { checks: 'checks/index.mjs' },
  ].map((options) => ['option', (root) => library.evaluate({ root, env: {}, ...options })]),
  ['option', () => plan(null)],
  ['option', () => list(null)],
  ['option', () => list('skills/tides')],
  ['option', () => merge()],
  ['option', () => merge(SHARDS, null)],
  ['option', (root) => merge(SHARDS, { root, reporters: () => {} })],
  ['option', (root) => readJournal(pathToFileURL(join(root, JOURNAL)))],
  ['option', async () => renderHtml(RECORD)],
  ['option', async () => renderMarkdown(RECORD, null)],
  ['option', async () => renderMarkdown(RECORD, { maxBytes: 'x' })],
  ['no-run', async (root) => renderHtml(RECORD, join(root, JOURNAL, 'below'))],
  ['no-shards', (root) => merge([root], { root })],
  ['doubled-shard', (root) => merge([SHARDS, join(SHARDS, '1')], { root })],
  ['no-journal', (root) => readJournal(join(root, 'runs.jsonl'))],
  ['journal-path', (root) => readJournal(join(root, 'skills'))],
  ['bad-record', (root) => readRunRecord(join(root, JOURNAL))],
  ['bad-record', async () => renderMarkdown({ schema: 1 })],
  ['bad-record', async () => renderJUnit(undefined)],
  ['bad-record', async (root) => renderHtml({}, root)],
  ['no-run', async (root) => renderHtml(RECORD, join(root, 'absent'))],
])('bad input is a SetupError with the code %s (%#)', async (code, call) => {
  const error = await call(releaseRepository()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(library.SetupError);
  expect(error.problems).toMatchObject([{ level: 'error', code }]);
});

test('`merge` of no folders says so', async () => {
  await expect(merge([], { root: folder() })).rejects.toThrow('No folder was given');
});

test('a reporter cannot change the verdict', async () => {
  const root = folder({
    'tides/SKILL.md': '---\nname: tides\ndescription: Gives tide tables.\n---\nSay the times.\n',
    'tides/evals/evals.json': { evals: [{ id: 'a', prompt: 'noon', assertions: [{ contains: 'dusk' }] }] },
  });
  const reporters = [(event) => event.trial && Object.assign(event.trial, { outcome: 'passed' })];
  const env = { PATH: process.env.PATH, HOME: folder() };
  expect((await library.evaluate({ root, env, cli: 'cat', reporters })).verdict).toBe('fail');
});

test('options that are loose but usable are taken', async () => {
  const agent = new (class {
    name = 'mine';
    open() {}
  })();
  const loose = { agent, reporters: new Set([null]), checks: { limit: 1 }, env: null, confirm: false };
  expect((await plan({ root: releaseRepository(), ...loose })).columns).toEqual(['mine / claude-opus-5-6']);
  expect(renderMarkdown(RECORD, { maxBytes: Infinity })).toBe(renderMarkdown(RECORD));
});

test('`validate` resolves where the options are bad, as the command does', async () => {
  expect(await validate({ root: join(folder(), 'absent') })).toMatchObject({
    valid: false,
    problems: [{ code: 'root' }],
  });
});

test('no call prints or sets the exit status, even for a failed run', async () => {
  const root = releaseRepository();
  const program = `import { list, merge, plan, validate } from ${JSON.stringify(LIBRARY)};
    await Promise.all([list(), plan(), validate({ skill: 'absent' }), merge(${JSON.stringify(SHARDS)})]);`;
  writeFiles(root, { 'program.mjs': program });
  expect(await startNode('program.mjs', [], root, cleanEnv()).done).toEqual({ status: 0, stdout: '', stderr: '' });
});
