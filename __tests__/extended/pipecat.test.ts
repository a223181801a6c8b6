// Runs one manifest with `pipecat eval suite` and with our CLI, against a real Pipecat bot. Every model is scripted.
// Needs flite, and PIPECAT_PYTHON as `install_pipecat` in .ci/pipecat.sh sets it.
import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { isJudging, judge } from '../servers/judge.js';
import { call, type ModelReply, type ModelRequest, say } from '../servers/model.js';
import { freePort, jsonLines } from '../support/bots.js';
import { cleanEnv, run, scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { PROJECT } from '../support/paths.js';

const PYTHON = process.env.PIPECAT_PYTHON;
const withPipecat = test.skipIf(!PYTHON);
/** The bot also says this by itself while it gets a forecast. */
const FILLER = 'One moment.';

/** The bot's replies to each thing that the user says, one for each round of calls. */
const REPLIES: [RegExp, ...ModelReply[]][] = [
  [/^Greet/, say('Hello and welcome.')],
  [/capital/i, say('The capital is Berlin.')],
  [/weather/i, call('forecast', { city: 'Oslo', days: 2 }), say('It is sunny and warm.')],
  [/^Both/, call('forecast', { city: 'Oslo' }), call('forecast', { city: 'Rome' }), say('Sunny twice.')],
  [/^Stall/, say(FILLER)],
  [/^DTMF: 12#/, say('You chose twelve.')],
];

function botReply({ prompt, body, raw }: ModelRequest): ModelReply {
  const roles = body.messages.map(({ role }) => role);
  const step = roles.slice(roles.lastIndexOf('user')).filter((role) => role === 'tool').length;
  if (/^Describe it/.test(prompt)) return say(raw.includes('data:image/') ? 'A picture.' : 'Nothing.');
  if (/^Recall/.test(prompt)) return say(/The password is (\w+)/.exec(raw)?.[1] ?? 'Nothing.');
  if (/^Write /.test(prompt)) return say(prompt.slice('Write '.length));
  if (/^(Draw|Look|Hum|Wait|Leave)$/.test(prompt)) return step === 0 ? call(prompt.toLowerCase(), {}) : say('Done.');
  const [, ...replies] = REPLIES.find(([pattern]) => pattern.test(prompt)) ?? [];
  return replies[step] ?? say('Pardon?');
}

/** Every criterion is "Mentions WORD". Each runner asks in its own form, and is answered by that one rule. */
const mentions = (criterion: string, shown: string) =>
  shown.toLowerCase().includes(/Mentions (\w+)/.exec(criterion)[1].toLowerCase());

function judgeForUs(request: ModelRequest) {
  return judge(request, (sentence, { evidence }) => {
    const lines = evidence.trim().split('\n');
    const answer = lines.findLast((line) => line.includes('"final answer"')) ?? '';
    if (/a filler/.test(sentence)) return answer.includes(`"${FILLER}"`);
    if (/last call/.test(sentence))
      return mentions(
        sentence,
        lines.findLast((line) => line.includes('forecast')),
      );
    return mentions(sentence, /final answer/.test(sentence) ? answer : evidence);
  });
}

function judgeForPipecat({ prompt }: ModelRequest) {
  const [input, ...questions] = prompt.replace(/^Input:/, '').split('\n\nQuestion ');
  const state = JSON.parse(input);
  const reply = state.latest_bot_reply;
  const answers = questions.map((question) => {
    const met = mentions(question, reply ?? JSON.stringify(state.call ?? state.conversation));
    const waits = reply === FILLER && question.includes('- continue');
    const choice = question.includes('- meets') ? (met ? 'meets' : 'fails') : met ? 'yes' : waits ? 'continue' : 'no';
    return [/"(.+?)"/.exec(question)[1], { probability: Number(met), choice, probabilities: { [choice]: 1 } }];
  });
  return say(JSON.stringify(Object.fromEntries(answers)));
}

function script(request: ModelRequest): ModelReply {
  if (request.body.model === 'judge') return isJudging(request) ? judgeForUs(request) : judgeForPipecat(request);
  if (request.body.model === 'bot') return botReply(request);
  return /sunny/.test(request.prompt) ? call('end_call', { success: true, reason: 'Told.' }) : say('The weather?');
}

/** A turn, and how it must end: `passed`, or the index and the kind of its first failure. */
type Row = [turn: object, ending: string | { pipecat: string; ours: string }];
interface Scenario {
  rows?: Row[];
  keys?: object;
  body?: object;
  /** Of a simulation. */
  passes?: boolean;
}

const on = (event: string, keys = {}) => ({ event, ...keys });
const reply = (keys = {}) => on('response', keys);
const calls = (keys = {}) => on('function_call', keys);
const marker = (keys = {}) => on('llm_marker', keys);
const ask = (user: unknown, ...expected: object[]) => ({ user, expect: expected });
/** For an expectation that waits its time out. */
const SOON = { within_ms: 2500 };
const SUNNY = reply({ text_contains: 'sunny' });

function verdictOf({ passed, turns, failures, error }, simulated: boolean) {
  if (simulated) return { passed, error };
  const endings = turns.map(({ status }, index) => {
    const failure = failures.find(({ turn_index }) => turn_index === index);
    return failure ? `${failure.expectation_index} ${failure.kind}` : status;
  });
  return { passed, endings };
}

function expectedOf({ rows, passes }: Scenario, runner: 'pipecat' | 'ours') {
  if (!rows) return { passed: passes, error: null };
  const endings = rows.map(([, ending]) => (typeof ending === 'string' ? ending : ending[runner]));
  return { passed: endings.every((ending) => ending === 'passed'), endings };
}

async function runPipecat(root: string, flags: string[]) {
  const args = ['-m', 'pipecat.evals', 'suite', 'manifest.yaml', '--name', 'run', ...flags];
  const printed = await new Promise((resolve) => {
    const child = execFile(PYTHON, args, { cwd: root, env: cleanEnv() }, (_, out, errors) => resolve(out + errors));
    onTestFinished(() => void child.kill('SIGINT'));
  });
  expect(printed).toMatch(/\d+\/\d+ passed/);
  return jsonLines(join(root, 'runs/run/results.jsonl'));
}

async function compare(scenarios: Record<string, Scenario>) {
  const url = `${(await scriptedModel(script)).url}/v1`;
  const files = Object.entries(scenarios).map(([name, { rows, keys }]) => {
    const own = { name: 'talk', stop_on_failure: false, turns: rows?.map(([turn]) => turn), ...keys };
    const judging = {
      ...own.judge,
      eval: { endpoint: url, model: 'judge', explainer: false, ...own.judge?.eval },
    };
    const shared = { name, simulator: { endpoint: url, model: 'user' } };
    return [`scenarios/all/${name}.yaml`, stringify({ ...shared, scenarios: [{ ...own, judge: judging }] })];
  });
  const suite = Object.entries(scenarios).map(([name, { body }]) => ({
    bot: 'bot.py',
    name,
    runner_body: body ? { data: { url, ...body } } : { path: 'body.json' },
    scenarios: [`all/${name}`],
  }));
  const root = folder({
    ...Object.fromEntries(files),
    'manifest.yaml': stringify({ python: PYTHON, runs_dir: 'runs', concurrency: 2, suite }),
    'body.json': { url },
    'scenarios/all/dot.ppm': 'P3 1 1 255 9 9 9\n',
    'skill-evals.yaml': stringify({
      speech: { 'voices.Flite': { command: 'flite -voice rms -o {output}' } },
      transcription: { 'voices.Sphinx': { command: `'${PYTHON}' recogniser.py {input}` } },
    }),
  });
  cpSync(join(PROJECT, '__tests__/servers/pipecat'), root, { recursive: true });
  const flags = async () => ['--base-port', String(await freePort())];
  const theirs = await runPipecat(root, await flags());
  const { output, stderr, status } = await run(root, ['manifest.yaml', ...(await flags())]);
  expect(status, stderr).toBe(1);
  const results = { pipecat: theirs, ours: jsonLines(join(output, 'results.jsonl')) };
  for (const runner of ['pipecat', 'ours'] as const) {
    for (const [name, scenario] of Object.entries(scenarios)) {
      const line = results[runner].findLast((each) => each.name === name);
      const why = `${runner}, ${name}: ${JSON.stringify(line.failures ?? line.reason)}`;
      expect.soft(verdictOf(line, !scenario.rows), why).toEqual(expectedOf(scenario, runner));
    }
  }
}

const TIME = { timeout: 600_000 };

withPipecat('in text, each turn ends as it does under `pipecat eval`, but for the known differences', TIME, () =>
  compare({
    passing: {
      keys: { context: [{ role: 'user', content: 'The password is plum' }] },
      rows: [
        [ask('Recall', on('llm_started'), reply({ text_contains: 'plum' })), 'passed'],
        [ask('Capital?', reply({ text_contains: ' is\n Berlin. ', text_excludes: 'Bonn' })), 'passed'],
        [ask('Capital?', reply({ eval: 'Mentions Berlin' }), reply({ absent: true, ...SOON })), 'passed'],
        [ask('Weather?', reply({ eval: 'Mentions sunny' }), calls({ check_from: 'turn_start' })), 'passed'],
        [ask('Weather?', calls({ name: 'forecast', args: { city: 'Oslo', unit: null } }), SUNNY), 'passed'],
        [ask('Weather?', calls({ eval: 'Mentions Oslo' }), on('function_call_stopped'), SUNNY), 'passed'],
        [
          ask('Both', calls({ calls: [{ args: { city: 'Rome' } }, 'forecast'] }), reply({ eval: 'Mentions twice' })),
          'passed',
        ],
        [ask('Wait', calls({ name: 'wait' })), 'passed'],
        [
          {
            ...ask('Capital?', reply({ text_contains: 'Berlin' })),
            send_after: on('function_call', { delay_ms: 200 }),
          },
          'passed',
        ],
        [ask('Draw', on('image'), reply({ text_contains: 'Done' })), 'passed'],
        [{ ...ask('Look', reply({ text_contains: 'A picture' })), image: 'dot.ppm' }, 'passed'],
        [
          {
            dtmf: '12#',
            expect: [on('user_transcription', { text_contains: '12#' }), reply({ text_contains: 'twelve' })],
          },
          'passed',
        ],
      ],
    },
    failing: {
      body: { greets: true },
      rows: [
        [{ expect: [reply({ text_contains: 'welcome' })] }, 'passed'],
        [ask('Capital?', reply({ text_contains: 'berlin', ...SOON })), '0 text_mismatch'],
        [ask('Capital?', reply({ text_excludes: 'Berlin' })), '0 text_present'],
        [ask('Weather?', reply({ text_contains: 'sunny', text_excludes: 'moment' }), SUNNY), '0 text_present'],
        [ask('Capital?', reply({ eval: 'Mentions Bonn' })), '0 judge_no'],
        [ask('Stall', reply({ eval: 'Mentions Berlin', ...SOON })), '0 judge_continue'],
        [ask('Capital?', reply({ absent: true })), '0 unexpected_event'],
        [ask('Capital?', calls({ absent: true, ...SOON }), reply(SOON)), '1 timeout'],
        [ask('Weather?', SUNNY, calls(SOON)), '1 missing_function_call'],
        [ask('Weather?', calls({ args: { days: 3 }, ...SOON })), '0 function_args_mismatch'],
        [
          ask(
            'Both',
            calls({ calls: ['forecast', 'forecast'], eval: 'Mentions Rome' }),
            reply({ text_contains: 'twice' }),
          ),
          '0 judge_no',
        ],
        [ask('Capital?', on('image', SOON)), '0 timeout'],
        [ask('Weather?', SUNNY, calls({ absent: true, ...SOON })), { pipecat: 'passed', ours: '1 unexpected_event' }],
        [
          ask(
            'Both',
            calls({ calls: ['forecast', { args: { city: 'Oslo' } }], ...SOON }),
            reply({ text_contains: 'twice', check_from: 'turn_start' }),
          ),
          { pipecat: '0 function_args_mismatch', ours: 'passed' },
        ],
        [ask('Leave', calls(), on('image', { absent: true })), { pipecat: 'passed', ours: '1 bot_hung_up' }],
      ],
    },
    markers: {
      body: { markers: true },
      keys: { judge: { eval: { allow_continue: false } } },
      rows: [
        [
          ask(
            'Write ● Yes.',
            marker({ marker: 'complete', marker_first: true, markers: 1, text_after: true }),
            reply({ text_excludes: '●' }),
          ),
          'passed',
        ],
        [ask('Write ◐', marker({ marker: 'short', text_after: false }), reply()), 'passed'],
        [ask('Write ○', marker({ marker: 'incomplete' }), reply()), 'passed'],
        [ask('Write ● Yes.', marker({ marker: 'long' }), reply()), '0 marker_mismatch'],
        [ask('Write So ● yes.', marker({ marker_first: true }), reply()), '0 marker_format'],
        [ask('Write ● Yes ●', marker({ markers: 1 }), reply()), '0 marker_format'],
        [ask('Write ● Yes.', marker({ text_after: false }), reply()), '0 marker_format'],
        [ask(`Write ●${FILLER}`, reply({ eval: 'Mentions Berlin' })), '0 judge_no'],
      ],
    },
  }),
);

withPipecat('in audio, each turn ends as it does under `pipecat eval`', TIME, () => {
  const question = 'What is the capital of Germany?';
  const heard = (text_contains: string, keys = {}) => on('user_transcription', { text_contains, ...keys });
  const speaking = (who: string) => [on(`${who}_started_speaking`), on(`${who}_stopped_speaking`)];
  const keys = {
    user: { modality: 'audio', speech: { factory: 'voices.Flite' } },
    judge: { modality: 'audio', transcription: { factory: 'voices.Sphinx', padding_secs: 0.5 } },
  };
  const hum = [on('user_backchannel', { text_contains: 'right' }), on('bot_backchannel', { text_contains: 'Okay' })];
  return compare({
    spoken: {
      keys,
      rows: [
        [
          ask(
            question,
            // Pipecat's runner often drops `user_started_speaking`, at the interruption that comes with it.
            on('user_stopped_speaking'),
            heard('germany', { check_from: 'turn_start' }),
            ...speaking('bot'),
            reply({ text_contains: 'berlin', check_from: 'turn_start' }),
          ),
          'passed',
        ],
        [
          ask(
            [question, { pause_ms: 600 }, question],
            on('vad_user_stopped_speaking'),
            ...speaking('vad_user'),
            on('tts_response', { text_contains: 'Berlin' }),
            reply({ text_excludes: 'berlin' }),
          ),
          '4 text_present',
        ],
      ],
    },
    typed: {
      keys: { judge: keys.judge, stop_on_failure: true },
      rows: [
        [ask('Capital?', on('bot_started_speaking')), 'passed'],
        [
          {
            ...ask('Greet', on('bot_interrupted'), reply({ eval: 'Mentions welcome', text_excludes: 'berlin' })),
            send_after: on('bot_started_speaking', { delay_ms: 200 }),
          },
          'passed',
        ],
        [ask('Hum', ...hum), 'passed'],
        [ask('Capital?', reply({ eval: 'Mentions Bonn' })), '0 judge_no'],
        [ask('Capital?'), 'not_run'],
      ],
    },
  });
});

withPipecat('a simulated user passes and fails as under `pipecat eval`', TIME, () => {
  const simulation = (passes: boolean, ...metrics: object[]) => ({
    body: { greets: true },
    keys: { persona: 'A traveller', goal: 'Hear the forecast', max_turns: 3, success: 'Mentions sunny', metrics },
    passes,
  });
  const made = (...names: string[]) => ({ measure: 'function_calls', calls: names });
  return compare({
    served: simulation(true, made('forecast'), { measure: 'turns', min_value: 1, max_value: 1 }),
    uncalled: simulation(false, made()),
  });
});
