// One suite on all five real CLIs, through the built CLI, the gateway and a sandbox with no network.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { isJudging, judge } from '../../servers/judge.js';
import { MADE_UP_KEY, type ModelReply, type Script, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder, skillFile, writeFiles } from '../../support/folders.js';
import { type Actions, install, inTurn, REAL_AGENTS, workspaceOf } from './real-agents.js';

const BODY = 'BODY-OF-THE-SKILL';
const ISOLATED = ['--sandbox', 'bubblewrap', '--network', 'none', '--jobs', '2'];

const project = (evals: object[]) =>
  folder({
    'skills/tides/SKILL.md': skillFile('tides', 'Predicts high and low tides.', BODY),
    'skills/knots/SKILL.md': skillFile('knots', 'Explains how to tie knots.', BODY),
    'skills/tides/evals/evals.json': { skill_name: 'tides', evals },
  });

const routingCase = (id: string, should_trigger = true) => ({ id, prompt: `Case ${id}.`, should_trigger });

/** What the model does for each case, by the case's id. */
function playsOf(act: Actions, workspace: string): Record<string, ModelReply[]> {
  return {
    fires: [act.fire('tides')],
    misses: [say('I could use the tides skill, but I will not.')],
    looks: [act.shell('ls'), act.search('tide'), act.fire('tides')],
    stolen: [act.fire('knots')],
    quiet: [say('Paris.')],
    meddles: [act.shell('echo RAN-$((6 * 7))'), act.write(join(workspace, 'a.txt'), 'a\n'), act.fire('tides')],
    wanders: Array.from({ length: 9 }, (_, depth) => act.shell(`find . -maxdepth ${depth}`)),
    writes: [
      act.fire('tides'),
      act.write(join(workspace, 'table.txt'), 'high at noon\n'),
      act.read(join(workspace, 'table.txt')),
      act.shell('env | sort > seen.txt'),
    ],
    claims: [say('I wrote table.txt.')],
  };
}

function scriptOf(actions: (request: Parameters<Script>[0]) => Actions): Script {
  return (request) => {
    if (isJudging(request)) return judge(request, () => true);
    const id = /Case (\w+)\./.exec(request.prompt)?.[1] ?? '';
    return inTurn(...(playsOf(actions(request), workspaceOf(request))[id] ?? []))(request);
  };
}

const byId = (record, pick) => Object.fromEntries(record.cases.map((each) => [each.id, pick(each.trials[0], each)]));

beforeAll(async () => {
  for (const real of REAL_AGENTS) await install(real);
});

describe.each(REAL_AGENTS)('$name', ({ name, vendor, actions, package: { version } }) => {
  async function evaluate(evals: object[], args: string[], script = scriptOf(() => actions)) {
    const model = await scriptedModel(script);
    return { model, ...(await run(project(evals), ['--agent', name, ...ISOLATED, ...args], model.envOf[vendor])) };
  }

  it('tells a firing, a miss, a look around and a wrong skill apart, and executes nothing', async () => {
    const ids = ['fires', 'misses', 'looks', 'stolen', 'meddles', 'wanders'];
    const evals = [...ids.map((id) => routingCase(id)), routingCase('quiet', false)];
    const { status, record, model } = await evaluate(evals, ['--mode', 'routing']);
    expect(byId(record, (trial) => [trial.routing?.result, trial.metrics.usage.requests])).toEqual({
      fires: ['correct-trigger', 1],
      misses: ['missed', 1],
      looks: ['correct-trigger', 3],
      stolen: ['wrong-skill', 1],
      meddles: ['correct-trigger', 3],
      wanders: ['missed', 5],
      quiet: ['true-negative', 1],
    });
    expect(status).toBe(1);
    expect(record).toMatchObject({ sandbox: 'bubblewrap', columns: [{ agent: name, agentVersion: version }] });
    expect(record.usage).toMatchObject({ requests: 15, input: 15_000, output: 300 });
    const sent = model.requests.map(({ raw }) => raw).join('\n');
    expect(sent).not.toContain(BODY);
    expect(sent).not.toContain('RAN-42');
    const looked = model.requests.findLast(({ prompt }) => prompt.includes('looks'));
    expect(looked?.results).toHaveLength(2);
    for (const { skills } of model.requests) expect(Object.keys(skills).sort()).toEqual(['knots', 'tides']);
    expect(record.notes.some(({ code }) => code === 'undescribed')).toBe(name === 'codex');
  });

  it('grades a written file and the same tool checks, and keeps the key from the agent', async () => {
    const assertions = [
      { file: 'table.txt', contains: 'noon' },
      { tool: 'write', args: { path: 'table.txt', content: 'high at noon\n' } },
      { tool: 'shell', args: { command: 'env | sort' } },
      { tool_order: ['skill', 'write', 'read', 'shell'] },
      { tool: 'edit', not: true },
      'Gives a table.',
    ];
    const evals = ['writes', 'claims'].map((id) => ({ id, prompt: `Case ${id}.`, assertions }));
    const { record, output } = await evaluate(evals, ['--mode', 'behavior']);
    expect(byId(record, (trial) => [trial.skillLoaded, ...trial.checks.map(({ outcome }) => outcome)])).toEqual({
      writes: [true, 'passed', 'passed', 'passed', 'passed', 'passed', 'passed'],
      claims: [false, 'failed', 'failed', 'failed', 'failed', 'passed', 'passed'],
    });
    const trial = byId(record, (each) => each).writes;
    expect(trial.files).toEqual(['seen.txt', 'table.txt']);
    const seen = readFileSync(join(output, trial.folder, 'files/seen.txt'), 'utf8');
    expect(seen).toContain('HOME=');
    expect(seen).not.toContain(MADE_UP_KEY);
  });

  it.each(['.*/', 'lib/'])("lets the agent read a skill's file when the workspace ignores %s", async (pattern) => {
    const files = [{ path: '.gitignore', content: `${pattern}\n` }];
    const root = project([{ prompt: 'Look it up.', files, assertions: [{ contains: 'high at noon' }] }]);
    writeFiles(root, { 'skills/tides/lib/table.md': 'high at noon\n' });
    const model = await scriptedModel((request) => {
      const { results } = request;
      const found = /(\.\w+\/skills\/tides\/lib\/table\.md)/.exec(results[0] ?? '')?.[1] ?? '';
      if (!results.length) return actions.shell('ls .*/skills/tides/lib/table.md');
      return results.length === 1 ? actions.read(join(workspaceOf(request), found)) : say(results[1] ?? '');
    });
    const { record } = await run(root, ['--agent', name, ...ISOLATED], model.envOf[vendor]);
    expect(record.cases).toMatchObject([{ outcome: 'passed' }]);
  });

  it('stops at a 401 with one request and one set-up error', async () => {
    const evals = [routingCase('quiet', false), routingCase('fires')];
    const { status, stderr, model } = await evaluate(evals, ['--mode', 'routing'], () => ({ status: 401 }));
    expect(status).toBe(2);
    expect(stderr.match(/refused the key/g)).toHaveLength(1);
    expect(model.requests).toHaveLength(1);
  });
});

// They wait side by side. The limit also holds for an agent's start, and the trial has to get as far as the model.
it('a silent model passes no should-not-trigger case, on any agent', { timeout: 400_000 }, async () => {
  const wait = async ({ name, vendor }: (typeof REAL_AGENTS)[number]) => {
    const model = await scriptedModel(() => ({ hang: true }));
    const args = ['--agent', name, ...ISOLATED, '--mode', 'routing', '--timeout', name === 'opencode' ? '30' : '15'];
    const { status, record } = await run(project([routingCase('hangs', false)]), args, model.envOf[vendor]);
    const [{ outcome, trials }] = record.cases;
    return [name, status, outcome, trials.at(-1).error.kind, model.requests.length > 0];
  };
  expect(await Promise.all(REAL_AGENTS.map(wait))).toEqual(
    REAL_AGENTS.map(({ name }) => [name, 3, 'errored', 'model', true]),
  );
});

it('runs the five side by side, each with a verdict and a journal line of its own', async () => {
  const agentOf = ({ url, tools }) => {
    if (url.includes('/responses')) return 'codex';
    if (url.includes('/models/')) return 'gemini';
    if (tools.includes('Skill')) return 'claude-code';
    return tools.includes('view') ? 'copilot' : 'opencode';
  };
  const model = await scriptedModel((request) => {
    const real = REAL_AGENTS.find(({ name }) => name === agentOf(request));
    return real?.name === 'gemini' || !real ? say('No.') : real.actions.fire('tides');
  });
  const root = project([routingCase('fires')]);
  const args = [...REAL_AGENTS.flatMap(({ name }) => ['--agent', name]), '--mode', 'routing', ...ISOLATED];
  const { status, record } = await run(root, args, Object.assign({}, ...Object.values(model.envOf)));
  expect(record.columns.map(({ agent, verdict }) => [agent, verdict])).toEqual(
    REAL_AGENTS.map(({ name }) => [name, name === 'gemini' ? 'fail' : 'pass']),
  );
  expect(status).toBe(1);
  expect(readFileSync(join(root, 'skills/tides/evals/runs.jsonl'), 'utf8').trim().split('\n')).toHaveLength(5);
});
