import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatProblem } from '../../../src/basics/problem.js';
import { loadBotProject } from '../../support/bots.js';
import { type Files, folder } from '../../support/folders.js';

const load = (files: Files, given = {}) => loadBotProject(folder(files), { paths: ['.'], ...given });
const HELLO = 'name: hello\nturns:\n  - user: Hi\n    expect:\n      - event: response\n';

async function casesOf(text: string, files: Files = {}) {
  const { suites, broken } = await load({ 'scenarios/a.yaml': text, ...files }, { paths: ['scenarios/a.yaml'] });
  expect(broken).toEqual([]);
  return suites[0].cases;
}

async function faultOf(text: string, files: Files = {}) {
  const { broken } = await load({ 'scenarios/a.yaml': text, ...files }, { paths: ['scenarios/a.yaml'] });
  return broken[0].problems.map(formatProblem).join('\n');
}

describe('a scenario file', () => {
  test('loads its turns, with digits kept as they are written', async () => {
    const [scenario] = await casesOf(
      `name: menu
stop_on_failure: no
context: [{role: system, content: Be brief.}]
turns:
  - expect: [{event: response, eval: greets, within_ms: 0}]
  - dtmf: 012
    send_after: {event: llm_started, delay_ms: 20}
    expect:
      - {event: function_call, name: route, args: {size: 2, code: 007}}
      - {event: function_call, calls: [a, {name: b}]}
      - {event: function_call, absent: yes, within_ms: 5_0}
  - dtmf: 12
    image: cat.png
    expect:
`,
      { 'scenarios/cat.png': 'x' },
    );
    expect(scenario).toMatchObject({ id: 'menu', prompt: '012', line: 1 });
    expect(scenario.conversation).toMatchObject({
      stopOnFailure: false,
      bot: { context: [{ role: 'system' }], judge: { service: 'ollama' } },
      turns: [
        { expect: [{ event: 'llm_response', criterion: 'greets', withinMs: undefined }] },
        {
          dtmf: '012',
          sendAfter: { event: 'llm_started', delayMs: 20 },
          expect: [
            { calls: [{ name: 'route', args: { size: 2, code: '007' } }] },
            { calls: [{ name: 'a' }, { name: 'b' }] },
            { absent: true, withinMs: 50 },
          ],
        },
        { dtmf: '12', image: 'scenarios/cat.png', expect: [] },
      ],
    });
  });

  test("resolves nested includes from the scenario's folder, in any encoding", async () => {
    const [scenario] = await casesOf(`${HELLO}judge: !include parts/judge.yaml\n`, {
      'scenarios/parts/judge.yaml': 'eval: !include model.yaml\n',
      'scenarios/model.yaml': Buffer.from('\ufeffservice: openai\r\nmodel: near\r\n', 'utf16le'),
      'scenarios/parts/model.yaml': 'model: wrong\n',
    });
    expect(scenario.conversation.bot.judge).toEqual({ service: 'openai', model: 'near' });
  });

  test('may hold several scenarios, each replacing a default whole', async () => {
    const cases = await casesOf(`name: shop
judge: {eval: {service: openai, model: big}}
scenarios:
  - {name: one, turns: [{user: Hi}]}
  - name: two
    judge: {eval: {model: small}}
    persona: A buyer
    goal: Buy milk
    success: Milk is sold
    runs: 3
    metrics: [{measure: function_calls, calls: []}, {name: kind, criterion: Is kind, min_score: 0.5}]
`);
    expect(cases).toMatchObject([
      { id: 'shop/one', line: 4, conversation: { bot: { judge: { service: 'openai', model: 'big' } } } },
      { id: 'shop/two', trials: 3, conversation: { bot: { judge: { service: 'ollama', model: 'small' } } } },
    ]);
    expect(cases[1].conversation).toMatchObject({
      maxTurns: 20,
      maxDurationSeconds: 300,
      maxSilenceSeconds: 30,
      metrics: [{ kind: 'calls', name: 'function_calls', calls: [] }, { minScore: 0.5 }],
    });
  });

  test('in a folder is found, and the fragments beside it are skipped', async () => {
    const files = { 'talks/a.yaml': HELLO, 'talks/judge.yaml': 'eval: {model: m}', 'talks/part.yaml': 'turns: []' };
    const { suites, broken } = await load(files, { paths: ['talks'] });
    expect(suites).toMatchObject([{ path: 'talks/a.yaml', dialect: 'pipecat-scenario', target: { kind: 'bot' } }]);
    expect(broken).toEqual([]);
  });

  test('warns of a misspelt key that is no check, at any depth, and still loads', async () => {
    const text = `${HELLO}        x-why: a note\njudge: {eval: {modle: m}}\nstop_on_failur: true\n`;
    const { suites, problems } = await load({ 'a.yaml': text }, { paths: ['a.yaml'] });
    expect(suites).toHaveLength(1);
    expect(problems).toMatchObject([
      { level: 'warning', line: 8, remedy: 'Did you mean "stop_on_failure"?' },
      { level: 'warning', line: 7, remedy: 'Did you mean "model"?' },
    ]);
  });

  test.each([
    ['turns:\n  - {user: a, dtmf: 1}', 'a.yaml:3: turns[0]: A turn has `user` or `dtmf`, never both'],
    ['turns: [{expect: [{event: response, text_contain: a}]}]', 'go unchecked. Did you mean "text_contains"?'],
    ['turns: [{expect: [{event: response, language: en}]}]', 'a.yaml:2: The key "language" is not known here'],
    ['turns: [{expect: [{event: function_call, calls: [{name: a, arguments: {}}]}]}]', '"arguments" is not known here'],
    ['turns: [{user: a, expects: [{event: response}]}]', '"expects" is not known here'],
    ['turns: [{user: a}]\nexpect: [{event: response}]', '"expect" is not known here'],
    ['persona: b\ngoal: c\nsuccess: d\nmetric: []', 'go unchecked. Did you mean "metrics"?'],
    [
      'persona: b\ngoal: c\nsuccess: d\nmetrics: [{name: a, criterion: b, at_least: 1}]',
      '"at_least" is not known here',
    ],
    ['turns: [{expect: [{event: llm_started, text_excludes: a}]}]', '`text_excludes` cannot be checked on llm_started'],
    ['turns: [{expect: [{event: response, args: {a: 1}}]}]', '`args` cannot be checked on response'],
    ['turns: [{expect: [{event: response, markers: 0}]}]', 'only on llm_marker'],
    ['turns: [{expect: [{event: function_call, calls: [a], args: {b: 1}}]}]', 'go inside each call'],
    ['turns: [{expect: [{event: response, absent: true, check_from: turn_start}]}]', 'cannot have `check_from`'],
    ['turns: [{user: [a, {pause_ms: 5}]}]', '`pause_ms` needs `user.modality: audio`'],
    ['turns: [{dtmf: 1a}]', 'only the keys 0-9'],
    ['turns: [{send_after: {delay_ms: 5}}]', 'needs a `user` or `dtmf`'],
    ['turns: [{user: a, send_after: {}}]', 'needs an `event` or a `delay_ms`'],
    ['turns: [{expect: [{eval: a}]}]', 'turns[0].expect[0].event'],
    ['turns: [{expect: [{event: response, absent: true, eval: a}]}]', 'cannot have `eval`'],
    ['turns: [{expect: [{event: function_call, calls: []}]}]', 'calls'],
    ['turns: [{expect: [{event: RESPONSE, absent: true}]}]', 'not an event; the nearest is "response"'],
    ['turns: [{expect: [{event: tts_response}]}]', '`tts_response` needs `judge.modality: audio`'],
    ['turns: [{user: a}]\nuser: {modality: audio}', 'needs `user.speech`'],
    ['turns: [{user: a}]\njudge: {modality: audio}', 'needs `judge.transcription`'],
    ['turns: [{user: a, image: gone.png}]', 'gone.png does not exist'],
    ['turns: [{user: a}]\npersona: b', 'never both'],
    ['persona: b\ngoal: c', 'also needs `success`'],
    ['persona: b\ngoal: c\nsuccess: d\nmetrics: [{measure: turns}]', 'needs `min_value` or `max_value`'],
    ['turn:\n  - expect:\n      - event: response', 'Did you mean "turns"?'],
    ['scenarios: [{name: a, turns: [{user: a}]}, {name: a, turns: [{user: b}]}]', 'Two scenarios are called x/a'],
    ['turns: [{user: a}]\njudge: !include gone.yaml', 'a.yaml:3: gone.yaml does not exist'],
    ['turns: !include a.yaml', 'a.yaml includes itself'],
    ['turns: !include ../../elsewhere.yaml', 'lies outside the repository'],
  ])('says what is wrong with %j', async (text, message) => {
    expect(await faultOf(`name: x\n${text}\n`)).toContain(message);
  });

  test('names the included file and line of a syntax error, and stops includes that multiply', async () => {
    const text = `${HELLO}context: !include 0.yaml\n`;
    expect(await faultOf(text, { 'scenarios/0.yaml': 'a: 1\nb: [' })).toContain('scenarios/0.yaml:2');
    const chain = Array.from({ length: 30 }, (_, at) => [
      `scenarios/${at}.yaml`,
      `- !include ${at + 1}.yaml\n`.repeat(2),
    ]);
    expect(await faultOf(text, { ...Object.fromEntries(chain), 'scenarios/30.yaml': 'a' })).toContain(
      'past 1000 includes',
    );
  });

  test('cannot send a file from elsewhere through a symlink', async () => {
    const root = folder({ 'a.yaml': 'name: x\nturns: [{user: a, image: cat.png}]' });
    symlinkSync(join(folder({ secret: 'x' }), 'secret'), join(root, 'cat.png'));
    const { broken } = await loadBotProject(root, { paths: ['a.yaml'] });
    expect(broken[0].problems[0].message).toBe('cat.png lies outside the repository.');
  });
});

describe('a manifest', () => {
  const files = {
    'evals/manifest.yaml': `bots_dir: ../bots
concurrency: 2
base_port: '9100'
spawn: '{python} "my runner.py" {bot} --port={port}'
suite:
  - {bot: a.py, scenarios: [hello, more/other.yml], runner_body: body.json}
  - {bot: b.py, scenarios: [hello, gone, bad]}
`,
    'evals/scenarios/hello.yaml': HELLO,
    'evals/scenarios/bad.yaml': 'name: bad\nturns: 3',
    'evals/more/other.yml': HELLO.replace('hello', 'other'),
    'flagged/hello.yaml': HELLO.replace('hello', 'flagged'),
  };
  const casesWith = async (given = {}) =>
    (await load(files, { paths: ['evals/manifest.yaml'], ...given })).suites.find(
      ({ dialect }) => dialect === 'pipecat-manifest',
    ).cases;

  test('has a case for each bot and scenario, and one that does not load costs only itself', async () => {
    const cases = await casesWith();
    expect(cases.map(({ id, fault }) => [id, fault])).toEqual([
      ['a.py::hello', undefined],
      ['a.py::other', undefined],
      ['b.py::hello', undefined],
      ['b.py::gone', expect.stringContaining('evals/scenarios/gone.yaml: There is no such file')],
      ['b.py::bad', expect.stringContaining('turns')],
    ]);
    expect(cases[0].conversation.bot.launch).toMatchObject({
      path: 'bots/a.py',
      spawn: ['{python}', 'my runner.py', '{bot}', '--port={port}'],
      runnerBody: 'evals/body.json',
      basePort: 9100,
      concurrency: 2,
      repeat: 1,
    });
  });

  test('may name its entries, give bodies by path or as data, and keep scenarios in folders', async () => {
    const manifest = `suite:
  - {bot: a.py, name: big, runner_body: {data: {model: big}}, concurrency: 1, scenarios: [text/hello]}
  - {bot: a.py, runner_body: {path: body.json}, scenarios: [text/hello]}
`;
    const loaded = (text: string) =>
      load({ 'm.yaml': text, 'scenarios/text/hello.yaml': HELLO }, { paths: ['m.yaml'] });
    const { suites, problems } = await loaded(manifest);
    const { cases } = suites.find(({ path }) => path === 'm.yaml');
    expect(problems).toEqual([]);
    expect(cases.map(({ id, conversation }) => [id, conversation.bot.launch])).toMatchObject([
      ['big::hello', { name: 'a.py', runnerData: { model: 'big' }, entryConcurrency: 1 }],
      ['a.py::hello', { runnerBody: 'body.json' }],
    ]);
    const { broken } = await loaded(manifest.replace('{path:', '{data: {}, path:'));
    expect(broken[0].problems[0].message).toBe('suite[1].runner_body: A body has either `path` or `data`.');
  });

  test('warns of each scenario that does not load', async () => {
    const { problems } = await load(files, { paths: ['evals/manifest.yaml'] });
    expect(problems).toMatchObject([
      { level: 'warning', file: 'evals/scenarios/gone.yaml' },
      { level: 'warning', file: 'evals/scenarios/bad.yaml', line: 2 },
    ]);
  });

  test('gives way to flags', async () => {
    const given = { botsDir: 'b', scenariosDir: 'flagged', basePort: 9, python: 'py', spawn: 'go', jobs: 7, repeat: 5 };
    const [first] = await casesWith(given);
    expect(first.id).toBe('a.py::flagged');
    expect(first.conversation.bot.launch).toMatchObject({
      path: 'b/a.py',
      basePort: 9,
      python: 'py',
      spawn: ['go'],
      concurrency: 7,
      repeat: 5,
    });
  });
});
