import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Decide, evidenceOf, judge } from '../servers/judge.js';
import { callBot, freePort, runBots, runningBot } from '../support/bots.js';
import { scriptedModel } from '../support/cli.js';

const on = (when: string, ...steps: unknown[]) => ({ when, steps });
const reply = (keys = {}) => ({ event: 'response', ...keys });
const ask = (user: string, ...expected: object[]) => ({ user, expect: expected });
const ECHO = { rules: [on('.', 'Fine.')] };
const QUICK = { settings: { timeout: 0.7 } };

async function judgedBy(decide: Decide) {
  const model = await scriptedModel((request) => judge(request, decide));
  return {
    model,
    judge: { eval: { endpoint: `${model.url}/v1`, model: 'local', extra: { reasoning_effort: 'none' } } },
  };
}

describe('the wire', () => {
  test('carries the handshake, configuration, context, an image, text and keys, in order', async () => {
    const context = [{ role: 'system', content: 'Be brief.' }];
    const script = {
      greeting: 'Hello there.',
      rules: [
        on('see', { call: 'look', args: { at: 'cat', zoom: 2 } }, 'A cat.'),
        on('DTMF', { send: 'vad-user-stopped-speaking' }),
      ],
    };
    const turns = [
      { expect: [reply({ text_contains: 'Hello there' })] },
      {
        ...ask('What do you see?', { event: 'function_call', name: 'look', args: { at: 'cat' } }, reply()),
        image: 'cat.jpg',
      },
      {
        dtmf: '1#',
        expect: [{ event: 'user_transcription', text_contains: 'DTMF: 1#' }, { event: 'vad_user_stopped_speaking' }],
      },
    ];
    const { run, sent, query } = await callBot(script, { context, turns }, { files: { 'cat.jpg': 'meow' } });
    expect(run.outcome).toBe('passed');
    expect(query).toEqual({ skip_tts: 'true' });
    expect(sent.map(({ type, data }) => [type, data])).toEqual([
      [
        'client-message',
        { t: 'eval-connect', d: { skip_tts: true, capture_bot_audio: false, capture_bot_images: false } },
      ],
      ['client-ready', { version: '2.2.0', about: { library: 'skill-evals' } }],
      [
        'client-message',
        { t: 'eval-configure', d: { function_call_report_level: { '*': 'full' }, vad_user_speaking: true } },
      ],
      ['client-message', { t: 'eval-context', d: { messages: context } }],
      ['client-message', { t: 'eval-image', d: { image: btoa('meow'), format: 'image/jpeg' } }],
      ['send-text', { content: 'What do you see?', options: { run_immediately: true, audio_response: false } }],
      ['dtmf', { buttons: ['1', '#'] }],
    ]);
    expect(run.conversation.turns).toMatchObject([
      { user: undefined, reply: 'Hello there.' },
      { user: 'What do you see?', calls: ['look {"at":"cat","zoom":2}'], reply: 'A cat.' },
      { user: '(presses 1#)' },
    ]);
    const log = readFileSync(join(run.folder, 'decisions.log'), 'utf8');
    expect(log).toMatch(/event function_call "look"[\s\S]*turn 2 passed: calls look/);
  });

  test('ignores frames that are not RTVI', async () => {
    const foreign = JSON.stringify({ label: 'other', type: 'bot-llm-stopped' });
    const noise = [
      { raw: '{not json' },
      { raw: 'null' },
      { send: 'bot-llm-text' },
      { send: 'eval-bot-audio', data: 3 },
    ];
    const script = { rules: [on('.', { send: 'bot-llm-started' }, { raw: foreign }, ...noise, 'Fine.')] };
    const turns = [ask('Hi', reply(), reply({ absent: true, within_ms: 300 }))];
    const { run } = await callBot(script, { turns });
    expect(run).toMatchObject({ outcome: 'passed', transcript: { answer: 'Fine.' } });
  });

  test('scenarios take turns on a running bot, which is asked to exit only after the last', async () => {
    const scenarios = ['a', 'b', 'c'].map((name) => ({ name, turns: [ask(name, reply())] }));
    const { runs, bot } = await callBot(ECHO, { scenarios }, { settings: { stopBot: true, triggerDisconnect: true } });
    expect(runs.map((run) => run.outcome)).toEqual(['passed', 'passed', 'passed']);
    expect(await bot.exited).toEqual([0, null]);
    const said = bot.printed.flatMap(({ data }) => data?.content ?? data?.t ?? []);
    expect(said.filter((each) => each !== 'eval-connect')).toEqual(['a', 'b', 'c', 'eval-cancel']);
    expect(bot.printed.filter(({ query }) => query?.trigger_disconnect === 'true')).toHaveLength(3);
  });

  test('a bot that serves sessions is found at /ws, and each session is ended', async () => {
    const scenarios = ['a', 'b'].map((name) => ({ name, turns: [ask(name, reply())] }));
    const { runs, sent } = await callBot({ ...ECHO, sessions: true }, { scenarios });
    expect(runs.map((run) => run.outcome)).toEqual(['passed', 'passed']);
    const said = sent.flatMap(({ data }) => data.content ?? data.t ?? []);
    expect(said.slice(0, 5)).toEqual(['eval-connect', 'a', 'eval-cancel', 'eval-connect', 'b']);
  });

  test('markers and images are asked for, and become events, as backchannels do', async () => {
    const wrote = { text: '○', kind: 'long', raw: 'So ○', markers: ['●', '○'] };
    const steps = [
      { send: 'bot-llm-started' },
      { send: 'bot-llm-marker', data: wrote },
      { send: 'eval-bot-image', data: { width: 1, height: 1 } },
      { send: 'user-input', data: { input_type: 'backchannel', text: 'Right' } },
      ...['new', 'completed'].map((text) => ({
        send: 'bot-output',
        data: { output_type: 'backchannel', spoken_status: text, text },
      })),
    ];
    const last = { event: 'bot_backchannel', text_contains: 'completed' };
    const table: [object, string?][] = [
      [{ marker: 'incomplete', marker_first: false, markers: 1, text_after: false }],
      [{ marker: 'short' }, 'marker_mismatch'],
      [{ marker_first: true }, 'marker_format'],
      [{ markers: 0 }, 'marker_format'],
      [{ text_after: true }, 'marker_format'],
      [{ event: 'image' }],
      [{ event: 'user_backchannel', text_contains: 'Wrong' }, 'text_mismatch'],
    ];
    const turns = table.map(([keys]) => ask('Go', { event: 'llm_marker', ...keys }, last));
    const { run, sent } = await callBot({ rules: [on('.', ...steps)] }, { turns, stop_on_failure: false });
    expect(run.checks.map((check) => check.failure)).toEqual(table.flatMap(([, failure]) => [failure, undefined]));
    expect([sent[0].data.d.capture_bot_images, sent[2].data.d]).toEqual([true, { llm_markers: true }]);
  });
});

describe('an interruption', () => {
  test('is sent after its event and delay, and the interrupted reply meets nothing', async () => {
    const script = { rules: [on('story', { say: 'Paris '.repeat(2000), wordMs: 20 }), on('Japan', 'Tokyo.')] };
    const second = ask('Japan?', reply({ text_contains: 'Tokyo' }), reply({ text_contains: 'Paris', within_ms: 400 }));
    const turns = [
      ask('A story', { event: 'llm_started' }),
      { ...second, send_after: { event: 'llm_started', delay_ms: 200 } },
    ];
    const { run, sent } = await callBot(script, { turns });
    expect(run.checks.map((check) => check.outcome)).toEqual(['passed', 'passed', 'failed']);
    expect(sent[3].at - sent[2].at).toBeGreaterThanOrEqual(195);
    expect(run.conversation.turns.map((turn) => turn.reply.slice(0, 6))).toEqual(['Paris ', 'Tokyo.']);
  });

  test('that the bot reports in several messages at once loses none of them', async () => {
    const events = ['vad_user_started_speaking', 'user_started_speaking', 'bot_interrupted'];
    const steps = events.map((event) => ({ send: event.replaceAll('_', '-') }));
    const turns = [ask('Hi', ...events.map((event) => ({ event })))];
    const { run } = await callBot({ rules: [on('.', { together: steps })] }, { turns }, QUICK);
    expect(run.checks.map((check) => check.outcome)).toEqual(['passed', 'passed', 'passed']);
  });

  test('whose event never comes is not sent', async () => {
    const turns = [{ user: 'Stop', send_after: { event: 'llm_started' } }, ask('Later')];
    const { run, sent } = await callBot(ECHO, { turns }, { waits: { cueMs: 50 } });
    expect(run.checks).toMatchObject([{ outcome: 'failed', failure: 'send_after_timeout', turn: 1 }]);
    expect(sent.map(({ type }) => type)).not.toContain('send-text');
  });
});

test('expectations fail by their kind', async () => {
  const calls = [
    { call: 'book', args: { size: 2, when: { day: 1, hour: 6 } } },
    { call: 'book', args: { size: 4 }, open: true },
  ];
  const script = { rules: [on('.', 'One moment.', ...calls, { cancel: 'book' }, '', 'Booked for two.')] };
  const call = (keys: object) => ({ event: 'function_call', ...keys });
  const table: [object[], string | undefined][] = [
    [[reply({ text_contains: 'moment. Booked' })], undefined],
    [[reply({ text_contains: 'booked' })], 'text_mismatch'],
    [[call({ calls: ['book', { name: 'book', args: { size: 2 } }] })], undefined],
    [[call({ calls: ['book', 'book', 'book'] })], 'missing_function_call'],
    [[call({ name: 'book', args: { when: { day: 1 } } })], 'function_args_mismatch'],
    [[call({ name: 'book', args: { size: 4 } }), call({ name: 'book', args: { size: 2 } })], 'missing_function_call'],
    [[call({ args: { size: 4 } }), call({ args: { size: 2, note: null }, check_from: 'turn_start' })], undefined],
    [[call({}), reply({ text_contains: 'moment', check_from: 'turn_start' })], undefined],
    [[reply({ text_excludes: 'moment' })], 'text_present'],
    [[reply({ text_contains: 'Booked', text_excludes: 'for two' })], 'text_present'],
    [[reply({ text_contains: ' Booked for two.\n', text_excludes: 'three' })], undefined],
    [[{ event: 'function_call_stopped', name: 'book', args: { cancelled: true } }], undefined],
    [[reply({ text_contains: 'Booked' }), call({ absent: true })], 'unexpected_event'],
    [[{ event: 'user_transcription', absent: true, within_ms: 50 }, reply({ check_from: 'turn_start' })], undefined],
    [[{ event: 'user_transcription', within_ms: 50 }, reply()], 'timeout'],
  ];
  const turns = table.map(([expected]) => ask('Book', ...expected));
  const { run } = await callBot(script, { turns, stop_on_failure: false }, QUICK);
  const failures = table.map(
    (_, index) => run.checks.find(({ turn, failure }) => turn === index + 1 && failure)?.failure,
  );
  expect(failures).toEqual(table.map(([, failure]) => failure));
  expect(run.checks.at(-1)).toMatchObject({ outcome: 'ungraded', reason: 'Not checked: the turn had ended.' });
});

test('the end of the last reply, still on its way when a turn is sent, does not answer that turn', async () => {
  const late = [{ pause: 50 }, { call: 'book' }, 'Anything else?'];
  const script = { lagMs: 300, rules: [on('Hello', 'Hi.', ...late), on('password', 'It is swordfish.')] };
  const turns = [
    ask('Hello', reply()),
    ask('The password?', reply({ text_excludes: 'swordfish' })),
    ask('Hello', reply()),
    ask('The password?', { event: 'function_call', name: 'book', within_ms: 600 }),
  ];
  const { run } = await callBot(script, { turns, stop_on_failure: false });
  expect(run.checks.map(({ failure }) => failure)).toEqual([
    undefined,
    'text_present',
    undefined,
    'missing_function_call',
  ]);
});

describe("a scenario's own judge", () => {
  const decide: Decide = (sentence, { evidence }) =>
    /greeting, a filler/.test(sentence)
      ? /"final answer","text":"Let me see."/.test(evidence)
      : /Berlin/.test(evidence);
  const turns = [ask('Capital?', reply({ eval: 'Names the capital' }))];

  test("waits past a filler, and gets the scenario's parameters and no vendor's key", async () => {
    const { model, judge } = await judgedBy(decide);
    const script = { rules: [on('.', 'Let me see.', 'Berlin.')] };
    const { run } = await callBot(script, { judge, turns }, { env: { OPENAI_API_KEY: 'made-up-vendor-key' } });
    expect(run).toMatchObject({ outcome: 'passed', judgeUsage: { requests: 2 } });
    expect(evidenceOf(model.requests[1])).toContain('Let me see. Berlin.');
    expect(model.requests[0].body).toMatchObject({ model: 'local', reasoning_effort: 'none' });
    expect(JSON.stringify(model.requests)).not.toContain('made-up-vendor-key');
  });

  test.each([
    ['Bonn.', decide, 'failed', 'judge_no'],
    ['Let me see.', decide, 'failed', 'judge_continue'],
    ['', decide, 'failed', 'no_content'],
    ['Berlin.', () => undefined, 'errored', 'judge_error'],
  ])('on %j ends as its kind', async (text, how, outcome, failure) => {
    const { judge } = await judgedBy(how);
    const { run } = await callBot({ rules: [on('.', text)] }, { judge, turns }, QUICK);
    expect(run.checks).toMatchObject([{ outcome, failure }]);
  });

  test.each([
    [{}, ['Bonn.', 'No, Berlin.'], undefined],
    [{ allow_continue: false }, ['Let me see.'], 'judge_no'],
  ])('with %j judges %j as %s', async (keys, steps, failure) => {
    const { judge } = await judgedBy(decide);
    const { run } = await callBot(
      { rules: [on('.', ...steps)] },
      { judge: { eval: { ...judge.eval, ...keys } }, turns },
      QUICK,
    );
    expect(run.checks.map((check) => check.failure)).toEqual([failure]);
  });

  test('is shown the arguments of a call that it is asked about', async () => {
    const { judge } = await judgedBy((_, { evidence }) => evidence.includes('tracing'));
    const script = { rules: ['tracing', 'cooking'].map((topic) => on(topic[0], { call: 'submit', args: { topic } })) };
    const about = { event: 'function_call', name: 'submit', eval: 'Is about observability' };
    const scenarios = ['t', 'c'].map((name) => ({ name, turns: [ask(name, about)] }));
    const { runs } = await callBot(script, { judge, scenarios });
    expect(runs.map((run) => run.outcome)).toEqual(['passed', 'failed']);
  });
});

describe('a bot in trouble', () => {
  const turns = [ask('One', reply()), ask('Two', reply())];

  test('that is not there is an error', async () => {
    const settings = { botUrl: `ws://127.0.0.1:${await freePort()}` };
    const { run } = await runBots({ name: 'a', turns }, { settings, waits: { connectMs: 100 } });
    expect(run).toMatchObject({ outcome: 'errored', failures: ['connect_failed'] });
    expect(run.conversation.ending).toMatch(/^No bot took the call at ws:.*ECONNREFUSED/);
    expect(run.conversation.turns.map((turn) => turn.status)).toEqual(['not-run', 'not-run']);
  });

  test('that serves another client says so', async () => {
    const bot = await runningBot(ECHO);
    const { WebSocket } = await import('ws');
    const other = new WebSocket(bot.url).on('error', () => {});
    await new Promise((resolve) => other.on('open', resolve));
    const { run } = await runBots({ name: 'a', turns }, { settings: { botUrl: bot.url }, waits: { connectMs: 100 } });
    expect(run.error?.message).toContain('it is serving another client');
  });

  test('that never shakes hands is an error', async () => {
    const { run } = await callBot({ fault: 'mute' }, { turns }, { waits: { handshakeMs: 700 } });
    expect(run).toMatchObject({ outcome: 'errored', failures: ['handshake_timeout'] });
  });

  test('that never answers fails after --timeout, with the error that it reported', async () => {
    const { run } = await callBot(
      { rules: [on('.', { send: 'error', data: { error: 'No quota' } })] },
      { turns },
      QUICK,
    );
    const reason = 'The bot did not answer within 700 ms. It reported the error "No quota".';
    expect(run.checks).toMatchObject([{ outcome: 'failed', failure: 'timeout', turn: 1, reason }]);
  });

  test.each([
    [{ hangUp: 'Bye' }, 'The bot hung up (code 1000: Bye).'],
    [{ crash: true }, 'The bot hung up (code 1006).'],
    [{ floodMb: 130 }, 'The bot hung up (code 1006: cut off for sending over 128 MB).'],
  ])('that goes by %j is an error, even where silence was expected', async (step, ending) => {
    const quiet = [ask('One', reply()), ask('Two', reply({ absent: true })), ask('Three')];
    const { run } = await callBot({ rules: [on('One', 'Fine.'), on('Two', step)] }, { turns: quiet });
    expect(run).toMatchObject({ outcome: 'errored', failures: ['bot_hung_up'], conversation: { ending } });
    expect(run.conversation.turns.map((turn) => turn.status)).toEqual(['passed', 'errored', 'not-run']);
  });

  test('may hang up once it has done all that was expected', async () => {
    const { run } = await callBot({ rules: [on('.', 'Bye.', { hangUp: 'Done' })] }, { turns: [turns[0]] });
    expect(run.outcome).toBe('passed');
  });
});
