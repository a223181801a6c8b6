// Untidy replies from a scripted model, to each of the five real CLIs.
import { beforeAll, describe, expect, it } from 'vitest';
import type { Agent } from '../../../src/agents/agent.js';
import { type ModelReply, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder } from '../../support/folders.js';
import { negative, skill, suite } from '../../support/library.js';
import { BODY, openSession } from './open-session.js';
import { install, inTurn, REAL_AGENTS } from './real-agents.js';

const GEMINI_FAULTS: ModelReply[] = [{ text: 'Let me', endsWith: 'MALFORMED_FUNCTION_CALL' }, { endsWith: 'BLOCKED' }];

describe.each(REAL_AGENTS)('$name', (real) => {
  const { actions: act, vendor } = real;
  let agent: Agent;
  beforeAll(async () => {
    agent = await install(real);
  });

  it('tells of both skills of a reply that is still being written at the first, and asks no more', async () => {
    const { model, send } = await openSession(agent, { vendor });
    const calls = [act.fire('knots'), act.shell('touch ran.txt'), act.fire('tides')].flatMap(({ calls = [] }) => calls);
    model.script = inTurn({ calls, paceMs: 150 });
    const skills: unknown[] = [];
    await send('Go.', ({ name, input }) => {
      if (name !== 'skill') return 'deny';
      skills.push(input.name);
      return 'stop';
    });
    expect(skills.sort()).toEqual(['knots', 'tides']);
    expect(model.requests).toHaveLength(1);
    expect(model.requests[0]?.raw).not.toContain(BODY);
  });

  it.runIf(['claude-code', 'codex'].includes(real.name))(
    'does not wait for the end of a reply that broke off after a firing',
    async () => {
      const { model, send } = await openSession(agent, { vendor });
      model.script = () => ({ ...act.fire('tides'), paceMs: 150, cutAt: /message_delta|response\.completed/ });
      const reply = await send('Go.', () => 'stop', AbortSignal.timeout(30_000));
      expect(reply.steps).toMatchObject([{ name: 'skill', input: { name: 'tides' } }]);
    },
  );

  // These two report such a turn as finished.
  it.runIf(['gemini', 'copilot'].includes(real.name))(
    'does not pass a should-not-trigger case on the words before a refusal',
    async () => {
      const model = await scriptedModel(() => ({
        text: 'I can',
        endsWith: vendor === 'google' ? 'SAFETY' : 'refusal',
      }));
      const root = folder(skill('tides', suite(negative('refused'))));
      const { status, record } = await run(root, ['--agent', real.name], model.envOf[vendor]);
      expect(record.cases[0].trials).toMatchObject(Array(3).fill({ outcome: 'errored', error: { kind: 'model' } }));
      expect(status).toBe(3);
    },
  );

  it('fails a routing turn that ends in an empty, cut-off, blocked or malformed reply', async () => {
    const { model, session, send } = await openSession(agent, { vendor });
    const afterLooking = { ...act.shell('ls'), text: 'Looking.' };
    const plays = [
      [afterLooking, say('')],
      ...[say(''), { cutOff: true }, ...(vendor === 'google' ? GEMINI_FAULTS : [])].map((each) => [each]),
    ];
    for (const play of plays) {
      await session.reset?.(AbortSignal.timeout(60_000));
      const before = model.requests.length;
      model.script = () => play[model.requests.length - before - 1] ?? play.at(-1);
      const failure = await send('Go.', () => 'deny').catch((error) => error);
      expect(failure, JSON.stringify(play)).toMatchObject({ name: 'TrialError', kind: 'model' });
    }
  });

  it.runIf(real.name === 'gemini')(
    'asks again after a malformed reply, and fails if its work ends in one',
    async () => {
      const { model, send } = await openSession(agent, { vendor, mode: 'behavior' });
      const malformed = { endsWith: 'MALFORMED_FUNCTION_CALL' };
      model.script = () => [malformed, act.fire('tides')][model.requests.length - 1] ?? say('Done.');
      expect((await send('Go.')).steps).toMatchObject([{ name: 'skill' }, { text: 'Done.' }]);
      model.script = () => (model.requests.length === 4 ? act.shell('true') : malformed);
      await expect(send('More.')).rejects.toMatchObject({
        kind: 'model',
        message: expect.stringContaining('malformed'),
      });
      expect(model.requests).toHaveLength(7);
    },
  );
});
