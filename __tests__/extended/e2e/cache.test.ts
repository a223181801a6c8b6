import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isJudging, judge } from '../../servers/judge.js';
import { call, say } from '../../servers/model.js';
import { cleanEnv, run, scriptedModel, startNode } from '../../support/cli.js';
import { folder, skillFile, writeFiles } from '../../support/folders.js';
import { byDescription, byId, negative, positive, skill, suite } from '../../support/library.js';
import { CLI } from '../../support/paths.js';

const task = (...assertions) => ({ id: 'task', prompt: 'Write it', assertions });
const evals = (work) => suite(positive('fires', 'pdf please'), positive('misses', 'something else'), work);

async function setUp(files) {
  const model = await scriptedModel((request) => {
    if (isJudging(request)) return judge(request, (sentence) => sentence !== 'It is long.');
    if (!request.prompt.startsWith('Write it')) return byDescription(request);
    return [call('Bash', { command: 'echo hello > out.txt' }), say('Done.')][request.step];
  });
  const [root, cache] = [folder(files), folder()];
  const env = { ...model.env, SKILL_EVALS_CACHE: cache };
  /** Runs after an edit, and tells what the model was asked first about each thing. */
  async function after(edit = {}, args = [], more = {}) {
    writeFiles(root, edit);
    model.requests.length = 0;
    const result = await run(root, args, { ...env, ...more });
    const asked = model.requests
      .filter(({ step }) => step === 0)
      .map((each) => (isJudging(each) ? 'judge' : each.prompt.split('\n')[0]));
    return { ...result, asked: asked.sort() };
  }
  return { model, root, cache, env, after };
}

test('a trial is paid for again only when something that it could see has changed', async () => {
  const { after, root } = await setUp(skill('pdf', evals(task('It is written.'))));
  const first = await after();
  expect(first.asked).toEqual(['Write it', 'judge', 'pdf please', 'something else']);

  const noAgents = folder();
  const again = await after({}, [], { SKILL_EVALS_AGENTS: noAgents });
  expect([again.asked, again.status, readdirSync(noAgents)]).toEqual([[], 1, []]);
  expect(byId(again.record)).toEqual(byId(first.record));
  expect(again.record).toMatchObject({ columns: first.record.columns, usage: { requests: 0 } });
  expect(again.stdout).toMatch(/cache/);
  expect(readFileSync(join(again.output, again.record.cases.at(-1).trials[0].folder, 'files/out.txt'), 'utf8')).toBe(
    'hello\n',
  );
  expect(readFileSync(join(root, 'skills/pdf/evals/runs.jsonl'), 'utf8').trim().split('\n')).toHaveLength(1);

  const regraded = await after({
    'skills/pdf/evals/evals.json': evals(task('It is long.', { command: 'grep hello out.txt' })),
  });
  expect(regraded.asked).toEqual(['judge']);
  expect(regraded.record.cases.at(-1).trials[0].checks.map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);

  expect((await after({ 'skills/pdf/scripts/new.py': 'print(1)\n' })).asked).toEqual(['Write it', 'judge']);
  const described = await after({ 'skills/pdf/SKILL.md': skillFile('pdf', 'Handles pdf work, and more.') }, [
    '--mode',
    'routing',
  ]);
  expect(described.asked).toEqual(['pdf please', 'something else']);
});

test('one result never stands in for another trial, model or a run that wants none', async () => {
  const { after } = await setUp(skill('pdf', suite(positive('fires', 'pdf please'))));
  await after();
  expect((await after({}, ['--trials', '3'])).asked).toHaveLength(2);
  expect((await after({}, ['--model', 'claude-haiku-4-5'])).asked).toHaveLength(1);
  expect((await after({}, ['--no-cache'])).asked).toHaveLength(1);
});

test('an error, a damaged entry and an old entry are all misses', async () => {
  const { after, model, cache } = await setUp(
    skill('pdf', suite(...['a', 'b', 'c', 'errs'].map((id) => negative(id)))),
  );
  model.script = ({ prompt }) => (prompt === 'errs' ? { status: 400, message: 'no' } : say('Done.'));
  expect(byId((await after()).record)).toMatchObject({ a: 'passed', errs: 'errored' });

  const [damaged, old] = readdirSync(cache).map((name) => join(cache, name));
  writeFileSync(damaged, readFileSync(damaged, 'utf8').replace('Done.', 'Gone.'));
  const lastWeek = new Date(Date.now() - 8 * 24 * 3600 * 1000);
  utimesSync(old, lastWeek, lastWeek);
  model.script = () => say('Done.');
  const { asked, status } = await after();
  expect([asked.length, asked.includes('errs'), status]).toEqual([3, true, 0]);
});

test.skipIf(process.platform === 'win32')('an interrupted run resumes where it stopped', async () => {
  const { after, model, root, env } = await setUp(skill('pdf', suite(negative('a'), negative('b'), negative('c'))));
  const { child, done } = startNode(CLI, ['run', '--jobs', '1'], root, cleanEnv(env));
  model.script = () => {
    if (model.requests.length < 3) return say('Done.');
    child.kill('SIGINT');
    return { hang: true };
  };
  expect((await done).status).toBe(3);
  const unfinished = model.requests[2].prompt;
  model.script = () => say('Done.');
  expect(await after()).toMatchObject({ asked: [unfinished], status: 0 });
});

test('a change to a shared file or to the time-out is not answered from the cache', async () => {
  const work = task({ file: 'out.txt' });
  const { after } = await setUp({ ...skill('pdf', suite(work)), 'skill-evals.yaml': 'shared: [lib/]', 'lib/v': '1' });
  await after();
  expect((await after({ 'other/v': '2' })).asked).toEqual([]);
  expect((await after({ 'lib/v': '2' })).asked).toEqual(['Write it']);
  expect((await after({ 'skills/pdf/evals/evals.json': suite({ ...work, timeout: 99 }) })).asked).toEqual(['Write it']);
});

test.skipIf(process.platform === 'win32').each([
  ['echo true > go.sh; chmod +x go.sh', './go.sh'],
  ['mkdir out', 'test -d out'],
  ['ln -s /dev/null latest', 'test -L latest'],
])('a workspace that cannot be rebuilt after `%s` is not graded again', async (made, command) => {
  const { after, model } = await setUp(skill('pdf', suite(task({ contains: 'Done' }))));
  model.script = ({ step }) => [call('Bash', { command: made }), say('Done.')][step];
  await after();
  expect(await after({ 'skills/pdf/evals/evals.json': suite(task({ command })) })).toMatchObject({
    status: 0,
    asked: ['Write it'],
  });
});
