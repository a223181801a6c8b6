import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate, SetupError } from '../../src/index.js';
import { commit, folder, repository, skillFile, writeFiles } from '../support/folders.js';
import { byId, positive, skill, suite } from '../support/library.js';

/** Answers with the text of the skill that it was given. */
const reciter = {
  name: 'reciter',
  skillsFolder: 'skills',
  open: async ({ workspace, skills }) => ({
    send: async () => ({ steps: [], answer: readFileSync(join(workspace, 'skills', skills[0], 'SKILL.md'), 'utf8') }),
    close: async () => {},
  }),
};
const says = (id, text, more = {}) => ({ id, prompt: 'Go', assertions: [{ contains: text }], ...more });
const on = (root, options = {}) =>
  evaluate({ root, agent: reciter, mode: 'behavior', sandbox: 'none', env: {}, ...options });

test('a program brings its own agent, check and reporters, and one that throws costs nothing', async () => {
  const root = folder(
    skill(
      'pdf',
      suite({ id: 'short', prompt: 'Go', assertions: [{ custom: 'shorter', options: 5 }] }, says('named', 'pdf')),
    ),
  );
  const events = [];
  const record = await on(root, {
    checks: { shorter: ({ transcript }, limit) => ({ passed: transcript.answer.length < limit, reason: 'Too long.' }) },
    reporters: [() => JSON.parse('{'), (event) => events.push(event)],
  });
  expect(byId(record)).toEqual({ short: 'failed', named: 'passed' });
  expect(events.map(({ type }) => type).join(' ')).toMatch(/^planned (trial-started |trial-finished ){4}finished$/);
  const { output } = events.at(-1);
  expect(JSON.parse(readFileSync(join(output, 'run.json'), 'utf8'))).toEqual(JSON.parse(JSON.stringify(record)));
  expect(readFileSync(join(output, '../../.gitignore'), 'utf8')).toBe('*\n');
});

test('an abort gives an inconclusive record, even where the agent ignores it', async () => {
  const controller = new AbortController();
  const stubborn = {
    ...reciter,
    open: async () => ({ send: () => new Promise(() => controller.abort()), close: async () => {} }),
  };
  const record = await on(folder(skill('pdf', suite(says('a', 'x')))), { agent: stubborn, signal: controller.signal });
  expect(record).toMatchObject({ verdict: 'inconclusive', stopped: { cause: 'interrupted' } });
});

test('all faults are reported at once, before any trial', async () => {
  const root = folder({
    ...skill('pdf', suite({ id: 'a' })),
    ...skill('csv'),
    'skills/csv/evals/evals.json': '{\n"evals": [}',
  });
  const error = await on(root, { mode: 'both' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.problems.map(({ file, line }) => `${file}:${line}`).sort()).toEqual([
    'skills/csv/evals/evals.json:2',
    'skills/pdf/evals/evals.json:3',
  ]);
  await expect(on(root, { trails: 3 })).rejects.toThrow('Did you mean `trials`?');
  await expect(on(folder())).rejects.toThrow('no skill');
});

test('a broken suite stops only a change that touches it, and its skill never passes unevaluated', async () => {
  const root = repository({
    ...skill('pdf', suite(says('named', 'pdf'))),
    ...skill('csv'),
    'skills/csv/evals/evals.json': '{"evals": [',
  });
  const change = async (files) => {
    const base = commit(root);
    writeFiles(root, files);
    return on(root, { base });
  };
  const other = await change({ 'skills/pdf/notes.md': 'More.' });
  expect(other).toMatchObject({
    verdict: 'pass',
    problems: [{ level: 'warning', file: 'skills/csv/evals/evals.json' }],
  });
  expect((await change({ 'skills/csv/notes.md': 'More.' })).verdict).toBe('inconclusive');
  await expect(change({ 'skills/csv/evals/evals.json': '{"evals": [[' })).rejects.toThrow(SetupError);
  expect((await change({ 'README.md': 'Hello.' })).verdict).toBe('skipped');
});

test('a change does not set its own bar', async () => {
  const root = repository(skill('pdf', suite(says('careful', 'Be careful')), 'Be careful.'));
  writeFiles(root, {
    'skills/pdf/SKILL.md': skillFile('pdf', 'Handles pdf work.', 'Be quick.'),
    'skills/pdf/evals/evals.json': suite(says('careful', 'Be careful', { purpose: 'capability' })),
    'skill-evals.yaml': 'gate: "off"\nexclude: [skills/pdf]\n',
  });
  const record = await on(root, { base: 'main' });
  expect(record).toMatchObject({ verdict: 'fail', policy: { gate: 'regression' }, cases: [{ standing: 'regressed' }] });
  expect(record.notes.map(({ message }) => message).join()).toMatch(/gate.*until it is merged/);
});

test('an agent that loads no skills leaves routing ungraded, which is not a pass', async () => {
  const record = await on(folder(skill('pdf', suite(positive('a')))), {
    agent: { ...reciter, skillsFolder: undefined },
    mode: 'both',
  });
  expect(record).toMatchObject({ verdict: 'inconclusive', cases: [{ outcome: 'ungraded' }] });
});
