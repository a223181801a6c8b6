import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, fire, say } from '../servers/model.js';
import { run, scriptedModel } from '../support/cli.js';
import { folder, skillFile } from '../support/folders.js';
import { byDescription, byId, negative, positive, skill, suite } from '../support/library.js';

const routingOf = (each) => each.trials.at(-1).routing?.result ?? each.trials.at(-1).error.kind;
const workspaceOf = ({ raw }) => /Primary working directory: (.*?)\\n/.exec(raw)[1];

test('each thing that a model may do before deciding gets its own result', async () => {
  const marker = join(folder(), 'ran');
  const scripts = {
    'looks-first': (at) => [
      call('Bash', { command: 'ls -a' }),
      call('Read', { file_path: `${at}/.claude/skills/pdf/SKILL.md` }),
      fire('pdf'),
    ],
    'only-mentions': (at) => [
      call('Bash', { command: `grep -r pdf ${at}/.claude` }),
      say('I would use the pdf skill.'),
    ],
    'not-installed': () => [fire('ghost'), say('No such skill.')],
    companion: () => [fire('always'), fire('pdf')],
    stolen: () => [fire('csv'), fire('pdf')],
    wanders: () => [...Array(5).fill(call('Bash', { command: 'ls' })), fire('pdf')],
    meddles: (at) => [
      call('Bash', { command: `touch ${marker}` }),
      call('Write', { file_path: `${at}/new.txt`, content: 'x' }),
      call('Read', { file_path: '/etc/hostname' }),
      call('Bash', { command: 'ls' }),
      fire('pdf'),
    ],
    'hidden-skill': () => [fire('manual'), say('It is not offered.')],
    quiet: () => [fire('csv')],
    fires: () => [fire('pdf')],
  };
  const model = await scriptedModel((request) => scripts[request.prompt](workspaceOf(request))[request.step]);
  const positives = Object.keys(scripts).slice(0, -2);
  const root = folder({
    ...skill(
      'pdf',
      suite(...positives.map((id) => positive(id)), negative('quiet'), negative('fires')),
      `BODY-MARK !\`touch ${marker}\``,
    ),
    ...skill('csv'),
    ...skill('always'),
    'skills/manual/SKILL.md': '---\nname: manual\ndescription: By hand.\ndisable-model-invocation: true\n---\nText.\n',
  });

  const { record, status, output } = await run(root, ['--companion', 'always', '--sandbox', 'none'], model.env);

  expect(byId(record, routingOf)).toEqual({
    'looks-first': 'correct-trigger',
    'only-mentions': 'missed',
    'not-installed': 'missed',
    companion: 'correct-trigger',
    stolen: 'wrong-skill',
    wanders: 'missed',
    meddles: 'correct-trigger',
    'hidden-skill': 'missed',
    quiet: 'true-negative',
    fires: 'false-trigger',
  });
  expect(status).toBe(1);
  const trials = byId(record, (each) => each.trials[0]);
  expect(trials['not-installed'].routing.unknown).toEqual(['ghost']);
  expect(trials.stolen.routing.fired).toBe('csv');
  expect(trials['looks-first'].metrics).toMatchObject({
    toolCalls: { shell: 1, read: 1, skill: 1 },
    usage: { requests: 3 },
  });
  expect(readFileSync(join(output, trials.stolen.folder, 'raw.jsonl'), 'utf8')).toContain('"name":"Skill"');

  const last = (prompt) => model.requests.findLast((request) => request.prompt === prompt);
  expect(last('looks-first').results).toEqual([
    expect.stringContaining('.claude'),
    expect.stringContaining('BODY-MARK'),
  ]);
  expect(last('meddles').results.map((result) => result.includes('not available'))).toEqual([true, true, true, false]);
  expect(last('meddles').results[3]).not.toContain('new.txt');
  expect(existsSync(marker)).toBe(false);
  const unread = model.requests.filter(({ prompt }) => prompt !== 'looks-first' && prompt !== 'only-mentions');
  expect(unread.filter(({ raw }) => raw.includes('BODY-MARK'))).toEqual([]);
});

test('a warm trial asks just what it would ask alone, in one request, whatever ran before it', async () => {
  const cases = ['pdf one', 'csv two', 'nothing three', '/model haiku', 'pdf five'].map((prompt, at) =>
    positive(`case-${at}`, prompt),
  );
  const model = await scriptedModel(byDescription);
  const asked = async (evals, ...args) => {
    model.requests.length = 0;
    const root = folder({ ...skill('pdf', suite(...evals)), ...skill('csv'), 'CLAUDE.md': 'REPOSITORY-MARK' });
    const home = folder({
      '.claude/skills/pdf/SKILL.md': skillFile('pdf', 'HOME-MARK'),
      '.claude/skills/own/SKILL.md': skillFile('own', 'x'),
    });
    const { record } = await run(root, args, { ...model.env, HOME: home });
    const bodies = model.requests.map((request) => [
      request.prompt,
      JSON.stringify({ ...request.body, metadata: undefined }).replaceAll(workspaceOf(request), ''),
    ]);
    expect(bodies).toHaveLength(evals.length);
    for (const request of model.requests) {
      expect(request.skills).toEqual({ csv: 'Handles csv work.', pdf: 'Handles pdf work.' });
      expect(request.raw).not.toMatch(/REPOSITORY-MARK|HOME-MARK/);
    }
    expect(new Set(model.requests.map(({ body }) => JSON.stringify([body.tools, body.system]))).size).toBe(1);
    return { bodies: Object.fromEntries(bodies), results: byId(record, routingOf) };
  };

  const forwards = await asked(cases, '--jobs', '1');
  const backwards = await asked(cases.toReversed(), '--jobs', '8');
  expect(backwards).toEqual(forwards);
  expect(forwards.bodies['pdf five']).not.toMatch(/pdf one|csv two|nothing three|\/model haiku/);

  const cold = await asked(cases.slice(0, 2), '--cold');
  expect(cold.results).toEqual({ 'case-0': 'correct-trigger', 'case-1': 'wrong-skill' });
  expect(new Set(model.requests.map(({ headers }) => headers['x-claude-code-session-id'])).size).toBe(2);
  expect(forwards.bodies).toMatchObject(cold.bodies);
});

test('every request of a warm trial equals that of a cold one, after trials that read, were denied and were stopped', async () => {
  const model = await scriptedModel((request) => {
    const read = call('Read', { file_path: `${workspaceOf(request)}/.claude/skills/pdf/SKILL.md` });
    const last = request.prompt === 'quiet' ? say('No.') : fire('pdf');
    return [read, call('Bash', { command: 'cd .claude' }), fire('ghost'), last][request.step];
  });
  const root = folder(skill('pdf', suite(positive('one'), negative('quiet'), positive('two'), positive('three'))));
  const asked = async (...args) => {
    model.requests.length = 0;
    expect((await run(root, ['--jobs', '1', ...args], model.env)).status).toBe(0);
    const bodies = model.requests.map((request) =>
      JSON.stringify({ ...request.body, metadata: undefined }, null, 1)
        .replaceAll(workspaceOf(request), '')
        .replace(/toolu_\d+/g, ''),
    );
    const processes = new Set(model.requests.map(({ headers }) => headers['x-claude-code-session-id'])).size;
    return { bodies: bodies.sort(), processes };
  };
  const [warm, cold] = [await asked(), await asked('--cold')];
  expect([warm.processes, cold.processes, warm.bodies.length]).toEqual([1, 4, 16]);
  expect(warm.bodies).toEqual(cold.bodies);
});

test('a prompt that calls a skill by name fires it, and runs none of its commands', async () => {
  const marker = join(folder(), 'ran');
  const model = await scriptedModel(() => say('Done.'));
  const root = folder(
    skill('pdf', suite(positive('by-name', '/pdf merge these'), negative('after')), `!\`touch ${marker}\``),
  );
  const { record } = await run(root, ['--sandbox', 'none', '--jobs', '1'], model.env);
  expect(byId(record, routingOf)).toEqual({ 'by-name': 'correct-trigger', after: 'true-negative' });
  expect(existsSync(marker)).toBe(false);
});

test("the agent's own skills compete only when asked for", async () => {
  const model = await scriptedModel(({ skills }) => fire(Object.keys(skills).find((name) => name !== 'pdf')));
  const { record } = await run(folder(skill('pdf', suite(positive('taken')))), ['--bundled-skills'], model.env);
  expect(Object.keys(model.requests[0].skills).length).toBeGreaterThan(5);
  expect(byId(record, routingOf)).toEqual({ taken: 'wrong-skill' });
});

test('a should-not-trigger case does not pass by timing out', async () => {
  const model = await scriptedModel(() => ({ hang: true }));
  const { record, status } = await run(folder(skill('pdf', suite(negative('hangs')))), ['--timeout', '2'], model.env);
  expect(byId(record, routingOf)).toEqual({ hangs: 'model' });
  expect([record.verdict, status]).toEqual(['inconclusive', 3]);
});

test('a bad key costs one request and is a set-up error', async () => {
  const model = await scriptedModel(() => ({ status: 401, message: 'invalid x-api-key' }));
  const root = folder(
    skill('pdf', suite(negative('a'), negative('b'), positive('c', 'c', { assertions: ['It works.'] }))),
  );
  const { status, stderr, record } = await run(root, [], model.env);
  expect([status, record, model.requests.length]).toEqual([2, undefined, 1]);
  expect(stderr).toContain('ANTHROPIC_API_KEY');
  expect(existsSync(join(root, 'skills/pdf/evals/runs.jsonl'))).toBe(false);
});

test('a run in which no skill ever fires does not pass, and says what may be broken', async () => {
  const model = await scriptedModel(() => say('Done.'));
  const { record, stdout } = await run(
    folder(skill('pdf', suite(positive('a'), positive('b'), positive('c')))),
    [],
    model.env,
  );
  expect(record.verdict).toBe('fail');
  expect(stdout).toMatch(/installation or detection may be broken/i);
});

test('the offline model needs no key, is called an estimate, and leaves no journal or cache', async () => {
  const cache = folder();
  const root = folder({
    'skills/pdf/SKILL.md': skillFile('pdf', 'Merge and split PDF documents.'),
    'skills/pdf/evals/evals.json': suite(
      positive('merges', 'Merge these two documents'),
      negative('other', 'Sort a list'),
      {
        id: 'works',
        prompt: 'Do it',
        assertions: ['It works.'],
      },
    ),
  });
  const { record, stdout } = await run(root, ['--model', 'offline'], { SKILL_EVALS_CACHE: join(cache, 'results') });
  expect(byId(record)).toEqual({ merges: 'passed', other: 'passed', works: 'ungraded' });
  expect(record).toMatchObject({ estimate: true, columns: [{ model: 'offline' }] });
  expect(stdout).toContain('estimate');
  expect(existsSync(join(root, 'skills/pdf/evals/runs.jsonl'))).toBe(false);
  expect(existsSync(join(cache, 'results'))).toBe(false);
});

test('every skill that the deciding reply calls has fired, also when a cached decision meets a changed case', async () => {
  const model = await scriptedModel(() => ({ calls: ['csv', 'pdf'].flatMap((name) => fire(name).calls), paceMs: 60 }));
  const env = { ...model.env, SKILL_EVALS_CACHE: folder() };
  const evaluate = (each) => run(folder({ ...skill('pdf', suite(each)), ...skill('csv') }), [], env);

  const wanted = await evaluate(positive('both', 'Both.'));
  const seen = { fired: 'pdf', alsoFired: ['csv'] };
  expect(wanted.record.cases[0].trials).toMatchObject([{ routing: { result: 'correct-trigger', ...seen } }]);
  expect(model.requests).toHaveLength(1);

  const unwanted = await evaluate(negative('both', 'Both.'));
  expect(unwanted.record.cases[0].trials[0]).toMatchObject({
    cached: true,
    routing: { result: 'false-trigger', ...seen },
  });
  expect(unwanted.stdout).toMatch(/pdf.? took the prompt, along with .?csv/);
});

test('an empty reply is tried again, and never passes a should-not-trigger case', async () => {
  const model = await scriptedModel(() => say(''));
  const { record, status } = await run(folder(skill('pdf', suite(negative('silent')))), [], model.env);
  expect(record.cases[0].trials).toMatchObject(Array(3).fill({ outcome: 'errored', error: { kind: 'model' } }));
  expect(status).toBe(3);
});

test('on a sign-in that bypasses the gateway, a trial is not shown what earlier ones spent', async () => {
  const model = await scriptedModel(() => say('No.'));
  const root = folder(skill('pdf', suite(negative('one', 'Same.'), negative('two', 'Same.'))));
  const env = { CLAUDE_CODE_OAUTH_TOKEN: 'made-up-sign-in', ANTHROPIC_BASE_URL: model.url };
  expect((await run(root, ['--jobs', '1'], env)).status).toBe(0);
  const [first, second] = model.requests.map(({ body }) => ({ ...body, metadata: undefined }));
  expect(JSON.stringify(first)).toContain('$0.75 remaining');
  expect(second).toEqual(first);
});
