import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { SetupError } from '../../src/basics/problem.js';
import { gradeWith } from '../../src/bots/judge-and-user.js';
import { converse } from '../../src/conversation/converse.js';
import { outcomeOfChecks, TrialError } from '../../src/record/trial.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { conversationShape, readConversation } from '../../src/suites/dialects/turns.js';
import { type Decide, judge } from '../servers/judge.js';

const USAGE = { ...NO_USAGE, requests: 1 };
const said = (text: string, ...steps: object[]) => ({ steps: [...steps, { kind: 'assistant', text }], answer: text });
const shell = (command: string) => ({ kind: 'tool', name: 'shell', nativeName: 'Bash', input: { command } });
const END = { calls: [{ name: 'end_call', input: { success: true, reason: 'All done.' } }] };
const never = (_: string, signal: AbortSignal) => sleep(60_000, undefined, { signal });

interface Stage {
  say?(prompt: string, signal: AbortSignal, onActivity: () => void): unknown;
  decide?: Decide | null;
  /** The simulated user's moves, of which the last repeats. */
  moves?: (string | object | (() => unknown))[];
  signal?: AbortSignal;
}

async function hold(keys: object, { say = () => said('Fine.'), decide = () => true, moves, ...stage }: Stage = {}) {
  const { conversation } = readConversation(z.object(conversationShape).parse(keys));
  const signal = stage.signal ?? new AbortController().signal;
  const [prompts, asked, lines] = [[], [], []];
  const answer = (reply: object) => ({ text: '', calls: [], cutOff: false, usage: USAGE, ...reply });
  const judgeModel = decide && {
    id: 'judge',
    ask: async ({ messages }) => answer(judge({ prompt: messages[0].text }, decide)),
  };
  const persona = moves && {
    id: 'persona',
    async ask(question) {
      const written = moves[Math.min(asked.push(question), moves.length) - 1];
      const move = typeof written === 'function' ? await written() : written;
      return answer(typeof move === 'string' ? { text: move } : move);
    },
  };
  const findings = await converse(conversation, {
    say: async (prompt, ...rest) => prompts.push(prompt) && say(prompt, ...rest),
    grade: gradeWith(judgeModel ?? undefined, { folder: '.', votes: 1, redact: (text) => text, signal }),
    persona,
    signal,
    redact: (text) => text.replaceAll('made-up-key', '[redacted]'),
    verbose: (line) => lines.push(line),
  });
  const statuses = findings.conversation.turns.map((turn) => turn.status);
  return { ...findings, outcome: outcomeOfChecks(findings.checks), statuses, prompts, asked, lines };
}

describe('scripted turns', () => {
  test('a failure names its turn, expectation and kind, and later turns are not run', async () => {
    const turns = ['One', { user: 'Two', expect: [{ text_contains: 'Sure' }, { text_contains: 'Fine' }] }, 'Three'];
    const held = await hold({ turns });
    expect(held.prompts).toEqual(['One', 'Two']);
    expect(held.statuses).toEqual(['passed', 'failed', 'not-run']);
    expect(held.conversation.turns[1]).toMatchObject({ user: 'Two', reply: 'Fine.' });
    expect(held.lines).toEqual([
      'user: One',
      'reply: Fine.',
      'user: Two',
      'reply: Fine.',
      'turn 2 failed (text_mismatch): the reply contains "Sure" - The reply was "Fine.".',
      'turn 2 passed: the reply contains "Fine"',
      'Turn 2 of 3 failed.',
    ]);
  });

  test('without stop_on_failure every turn runs', async () => {
    const held = await hold({
      turns: [{ user: 'One', expect: [{ text_contains: 'x' }] }, 'Two'],
      stop_on_failure: false,
    });
    expect(held.statuses).toEqual(['failed', 'passed']);
  });

  const rm = { name: 'shell', args: { command: 'rm' } };
  test.each([
    [{ calls: ['Bash', rm] }, undefined],
    [{ calls: [rm, rm] }, 'function_args_mismatch'],
    [{ calls: ['write'] }, 'missing_function_call'],
    [{ calls: ['write', rm], absent: true }, 'unexpected_event'],
    [{ calls: ['write'], absent: true }, undefined],
    [{ text_contains: 'all gone' }, undefined],
    [{ text_contains: 'All gone' }, 'text_mismatch'],
    [{ text_contains: 'gone', absent: true }, 'unexpected_event'],
    [{ within_ms: 60_000 }, undefined],
  ])('%j on a turn that removes and lists has the failure %s', async (expectation, failure) => {
    const say = () => said('They are all\ngone.', shell('rm a.log'), shell('ls'));
    const { checks } = await hold({ turns: [{ user: 'Go', expect: [expectation] }] }, { say });
    expect(checks.map((check) => [check.outcome, check.failure])).toEqual([[failure ? 'failed' : 'passed', failure]]);
  });

  test("an earlier turn's call does not count for a later turn, but the judge sees that turn", async () => {
    const say = (prompt: string) => (prompt === 'I am Alex' ? said('Hello.', shell('ls')) : said('Alex.'));
    const turns = ['I am Alex', { user: 'Who am I?', expect: ['Recalls the name', { calls: ['shell'] }] }];
    const { checks, judgeUsage } = await hold(
      { turns },
      { say, decide: (_, { evidence }) => /I am Alex/.test(evidence) },
    );
    expect(checks.map((check) => check.outcome)).toEqual(['passed', 'failed']);
    expect(judgeUsage.requests).toBe(1);
  });

  test.each([
    [() => false, 'failed', 'judge_no'],
    [() => undefined, 'errored', 'judge_error'],
    [null, 'ungraded', 'no_judge'],
  ])('a judge of %s leaves the turn %s', async (decide, outcome, failure) => {
    const held = await hold({ turns: [{ user: 'Go', expect: ['Asks first'] }] }, { decide });
    expect(held.checks).toMatchObject([{ text: 'Asks first', turn: 1, outcome, failure }]);
    expect(held.statuses).toEqual([outcome]);
  });

  test('a turn is cut off at within_ms, and fails', async () => {
    const held = await hold({ turns: [{ user: 'Go', expect: [{ within_ms: 20 }, 'Asks'] }, 'More'] }, { say: never });
    expect(held.checks).toMatchObject([{ outcome: 'failed', failure: 'timeout' }, { outcome: 'ungraded' }]);
    expect(held.statuses).toEqual(['failed', 'not-run']);
  });

  test('a late turn is let finish where the conversation goes on', async () => {
    const say = (_: string, signal: AbortSignal) => sleep(30, said('Late.'), { signal });
    const turns = [{ user: 'Go', expect: [{ within_ms: 5 }] }, 'More'];
    const held = await hold({ turns, stop_on_failure: false }, { say });
    expect(held.conversation.turns).toMatchObject([{ status: 'failed', reply: 'Late.' }, { status: 'passed' }]);
  });

  test('a crash is an error that keeps the turns before it', async () => {
    const crash = new TrialError('crash', 'It exited with 1.');
    const say = (prompt: string) => (prompt === 'Two' ? Promise.reject(crash) : said('Fine.'));
    const held = await hold({ turns: [{ user: 'One', expect: [{ text_contains: 'Fine' }] }, 'Two', 'Three'] }, { say });
    expect(held).toMatchObject({ outcome: 'errored', error: crash, statuses: ['passed', 'errored', 'not-run'] });
  });

  test('a set-up error and an abort are thrown on', async () => {
    const refusal = SetupError.of('bad-key', 'Bad key.', 'Mend it.');
    await expect(hold({ turns: ['One'] }, { say: () => Promise.reject(refusal) })).rejects.toBe(refusal);
    const signal = AbortSignal.timeout(10);
    await expect(hold({ turns: ['One'] }, { say: never, signal })).rejects.toMatchObject({ name: 'TimeoutError' });
  });
});

describe('a simulated user', () => {
  const simulation = { persona: 'A careful admin', goal: 'Free some space', success: 'SECRET-SUCCESS' };

  test('talks until it ends the call, and never sees the criteria or the tool calls', async () => {
    const metrics = [{ name: 'SECRET-NAME', criterion: 'SECRET-CRITERION', min_score: 1 }];
    const say = () => said('Shall I?', shell('SECRET-CALL'));
    const held = await hold({ ...simulation, metrics }, { moves: ['Clean up', 'Yes', END], say });
    expect(held).toMatchObject({ outcome: 'passed', prompts: ['Clean up', 'Yes'], judgeUsage: { requests: 4 } });
    expect(held.conversation.ending).toBe('The simulated user left, with what it came for. All done.');
    expect(held.asked[2].system).toMatch(/A careful admin[\s\S]*Free some space/);
    expect(held.asked[2].messages.slice(1, 3)).toEqual([
      { role: 'assistant', text: 'Clean up' },
      { role: 'user', text: 'Shall I?' },
    ]);
    expect(JSON.stringify(held.asked)).not.toContain('SECRET');
  });

  test('does not hear a secret, and shortening a reply leaves no part of one', async () => {
    const held = await hold(simulation, { moves: ['Hi', END], say: () => said(`${'.'.repeat(1990)}made-up-key`) });
    expect(JSON.stringify([held.asked, held.conversation])).not.toContain('made-up');
  });

  test('does not decide success: the judge does', async () => {
    const { checks } = await hold(simulation, { moves: ['Hi', END], decide: () => false });
    expect(checks).toMatchObject([{ outcome: 'failed', failure: 'judge_no', reason: 'Scripted as false.' }]);
  });

  test.each([
    [{ max_turns: 2 }, undefined, 'max_turns'],
    [{ max_duration_s: 0.02 }, never, 'max_duration'],
    [{ max_silence_s: 0.02 }, never, 'max_silence'],
  ])('has not succeeded when %j ends the run, whatever the judge would say', async (cap, say, failure) => {
    const held = await hold({ ...simulation, ...cap }, { moves: ['Again'], say });
    expect(held.checks).toMatchObject([{ text: 'SECRET-SUCCESS', outcome: 'failed', failure }]);
    expect(held.prompts).toHaveLength(say ? 1 : 2);
  });

  test('may leave after its last allowed turn', async () => {
    expect((await hold({ ...simulation, max_turns: 1 }, { moves: ['Hi', END] })).outcome).toBe('passed');
  });

  test('neither a busy agent nor a slow user counts as silence', async () => {
    const say = async (_: string, signal: AbortSignal, onActivity: () => void) => {
      const busy = setInterval(onActivity, 5);
      return sleep(400, said('Done.'), { signal }).finally(() => clearInterval(busy));
    };
    const held = await hold({ ...simulation, max_silence_s: 0.3 }, { moves: ['Hi', () => sleep(400, END)], say });
    expect(held.outcome).toBe('passed');
  });

  test('that uses up the time is an error, and no failure of the agent', async () => {
    const slow = () => sleep(400).then(() => Promise.reject(new Error('Aborted.')));
    const held = await hold({ ...simulation, max_duration_s: 0.3 }, { moves: ['Hi', slow] });
    expect(held.checks).toMatchObject([{ outcome: 'errored', failure: 'simulator_error' }]);
  });

  test.each([
    ['fails', ['Hi', () => Promise.reject(new TrialError('model', 'HTTP 500'))]],
    ['says nothing', ['Hi', ' ']],
    ['is cut off', [{ text: 'I would', cutOff: true }]],
    ['leaves before its first word', [END]],
    ['garbles its call', ['Hi', 'end_call(success=true)']],
  ])('that %s is an error and no score', async (_, moves) => {
    const held = await hold(simulation, { moves });
    expect(held.checks).toMatchObject([{ outcome: 'errored', failure: 'simulator_error' }]);
    expect(held.error?.kind).toBe('judge');
  });

  test('is ungraded with no model to play it', async () => {
    expect(await hold(simulation)).toMatchObject({ outcome: 'ungraded', prompts: [] });
  });

  const second = (value: boolean | undefined) => (sentence: string) => (/number 2/.test(sentence) ? value : true);
  test.each([
    [0.5, false, 'passed', 0.5],
    [0.75, false, 'failed', 0.5],
    [undefined, false, 'passed', 0.5],
    [0.5, undefined, 'passed', 0.5],
    [0.75, undefined, 'errored', undefined],
  ])('with min_score %s and a second reply judged %s has %s', async (min_score, verdict, outcome, value) => {
    const metrics = [{ name: 'polite', criterion: 'Is polite', min_score }];
    const held = await hold({ ...simulation, metrics }, { moves: ['A', 'B', END], decide: second(verdict) });
    expect([held.outcome, held.checks.at(-1).value]).toEqual([outcome, value]);
    expect(held.statuses).toEqual(['passed', verdict === false ? 'failed' : 'passed']);
  });

  test.each([
    [{ measure: 'turns', min_value: 2, max_value: 2 }, 'passed'],
    [{ measure: 'turns', min_value: 3 }, 'failed'],
    [{ measure: 'words', max_value: 3 }, 'passed'],
    [{ measure: 'words', max_value: 2 }, 'failed'],
    [{ measure: 'latency', max_value: 0.01 }, 'failed'],
    [{ measure: 'latency', min_value: 0.01, max_value: 100 }, 'passed'],
    [{ measure: 'duration', max_value: 0.01 }, 'failed'],
    [{ measure: 'duration', min_value: 0.01, max_value: 100 }, 'passed'],
    [{ measure: 'function_calls', calls: ['shell'] }, 'passed'],
    [{ measure: 'function_calls', calls: [] }, 'failed'],
    [{ measure: 'function_calls', calls: ['shell', 'read'] }, 'failed'],
  ])('measured by %j has %s', async (metric, outcome) => {
    const say = (prompt: string) => (prompt === 'A' ? sleep(20, said('One two three', shell('ls'))) : said('Bye'));
    expect((await hold({ ...simulation, metrics: [metric] }, { moves: ['A', 'B', END], say })).outcome).toBe(outcome);
  });
});
