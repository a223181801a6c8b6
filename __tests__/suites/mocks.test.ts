import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { schemaFiles } from '../../scripts/schemas.js';
import { forRouting } from '../../src/suites/suite-case.js';
import { type Files, folder } from '../support/folders.js';
import { load, loadFile, ONE_CASE, PDF } from './load.js';

const EVALS = 'skills/pdf/evals';
const [CASE] = ONE_CASE.evals;
const loadMocks = (mocks: unknown, files: Files = {}) => loadFile({ evals: [{ ...CASE, mocks }] }, 'evals.json', files);
const text = (value: string) => ({ content: [{ type: 'text', text: value }] });
const ours = ({ problems }) => problems.filter(({ code }) => !/^(?:no-|few-|missing-(?:neg|pos))/.test(code));

const PLAIN = {
  commands: { gh: [{ args: 'pr list*', stdout: '41', exit: 2 }] },
  mcp: {
    tracker: {
      find: { input_schema: { type: 'object' }, answers: [{ args: { state: 'open' }, returns: { id: 7 } }] },
    },
  },
};

test('reads commands and tools, as the published schema has them', async () => {
  const { cases } = await loadMocks(PLAIN);
  expect(cases[0].mocks).toEqual({
    commands: { gh: [{ args: { pattern: '^pr list.*$', flags: 's' }, stdout: '41\n', stderr: '', exit: 2 }] },
    mcp: {
      tracker: {
        tools: {
          find: {
            listing: { inputSchema: { type: 'object' } },
            answers: [{ args: { state: 'open' }, result: text('{"id":7}') }],
          },
        },
      },
    },
  });
  const fits = new Ajv({ strict: false }).compile(JSON.parse(schemaFiles()['evals.schema.json']));
  const servers = { db: { command: 'db' }, wiki: { url: 'http://127.0.0.1:1' } };
  expect(fits({ servers, mocks: ['a.yaml', PLAIN], evals: [{ ...CASE, mocks: PLAIN }] })).toBe(true);
  expect(fits({ mocks: { commands: { gh: [{ stout: '' }] } }, evals: [] })).toBe(false);
});

test('other spellings, single answers and files give the same', async () => {
  const find = { inputSchema: {}, responses: { arguments: { state: 'open' }, return: '{"id":7}' } };
  const loose = {
    command: { gh: { argv: 'pr list*', output: 41, exit_code: '2' }, _note: 'Why' },
    mcpServers: { tracker: { tools: { find } } },
  };
  const files = {
    [`${EVALS}/a.json`]: { commands: PLAIN.commands },
    'b.yaml': JSON.stringify({ mocks: { mcp: PLAIN.mcp } }),
  };
  const expected = (await loadMocks(PLAIN)).cases[0].mocks;
  expect((await loadMocks(loose)).cases[0].mocks).toEqual(expected);
  expect((await loadMocks(['a.json', 'b.yaml'], files)).cases[0].mocks).toEqual(expected);
});

test("a case's answers and descriptions come before its suite's", async () => {
  const mocksOf = (who: string) => ({
    commands: { gh: who, [who]: [] },
    mcp: { tracker: { find: { description: who, answers: [who] } } },
  });
  const { cases } = await loadFile({ mocks: mocksOf('suite'), evals: [{ ...CASE, mocks: mocksOf('case') }] });
  expect(cases[0].mocks).toMatchObject({
    commands: { gh: [{ stdout: 'case\n' }, { stdout: 'suite\n' }], case: [], suite: [] },
    mcp: {
      tracker: {
        tools: {
          find: { listing: { description: 'case' }, answers: [{ result: text('case') }, { result: text('suite') }] },
        },
      },
    },
  });
});

test("a file that a mock reads keeps its bytes, and is the suite's own wherever it lies", async () => {
  const files = {
    'canned/gh.yaml': 'commands: { gh: { file: logo.png } }',
    'canned/logo.png': new Uint8Array([0x89, 0, 0xff, 13, 10]),
  };
  const { cases, suite } = await loadMocks('canned/gh.yaml', files);
  expect(cases[0].mocks?.commands.gh[0].stdout).toBe('\x89\0\xff\r\n');
  expect(suite.owns).toEqual(expect.arrayContaining(Object.keys(files)));
});

test('files of mocks and their answers are not taken for suites', async () => {
  const files = {
    [`${EVALS}/cases.yaml`]: 'commands: { cat: { file: canned/evals.json }, head: { file: canned/pdf.evals.json } }',
    [`${EVALS}/canned/evals.json`]: ONE_CASE,
    'canned/pdf.evals.json': { skill_name: 'pdf', ...ONE_CASE },
    'evals/shared.evals.yaml': 'mcp: { tracker: { find: BUG-7 } }',
  };
  const { suites, broken } = await loadMocks(['cases.yaml', 'evals/shared.evals.yaml'], files);
  expect([suites.map(({ path }) => path), broken]).toEqual([[`${EVALS}/evals.json`], []]);
});

test.for<[string, RegExp]>([
  ['commands: { gh: [{ arg: x, stdout: y }] }', /"arg" is not known.*Did you mean "args"/],
  ['commands: { gh: [{ exit: 300 }] }', /commands\.gh\[0\]\.exit cannot be 300/],
  ['commands: { gh: [{ args: [1.10] }] }', /args.* cannot be .*in quotes/],
  ['commands: { gh: [{ stdout: a, output: b }] }', /"stdout" a second time/],
  ['commands: { gh: [{ file: gone.txt }] }', /gone\.txt is missing.*Add it as skills\/pdf\/evals\/gone\.txt/],
  ['commands: { gh: [{ file: /etc/passwd }] }', /outside the repository/],
  ['commands: { gh pr: a }', /not the name of a program.*"args"/],
  ['commands: { ../gh: a }', /not the name of a program/],
  ['commands: { bash: a }', /bash cannot be mocked/],
  ['{ commands: { gh: a }, mpc: { a: {} } }', /Did you mean "mcp"/],
  ['{ commands: [gh], mcp: {} }', /"commands" must be an object/],
  ['mcp: { tracker: [find] }', /"tracker" must be an object.*each tool/],
  ['mcp: { tracker: { find: [{ args: { a: 1 } }] } }', /does not say what the tool returns/],
  ['mcp: { tracker: { find: [{ returns: a, error: b }] } }', /both "returns" and "error"/],
  ['mcp: { tracker: { find: [{ args: open, returns: a }] } }', /args cannot be "open"/],
  ['mcp: { tracker: { find: [{ matches: { a: "(" }, returns: a }] } }', /regular expression/],
  ['mcp: { tracker: { find: { input_schema: { type: string } } } }', /expected "object"/],
])('%s is an error at its line', async ([written, message]) => {
  const { suites, broken } = await loadMocks('mocks.yaml', { [`${EVALS}/mocks.yaml`]: `# Mocks\n${written}\n` });
  expect(suites).toEqual([]);
  const [problem] = broken[0].problems;
  expect(problem).toMatchObject({ level: 'error', file: `${EVALS}/mocks.yaml`, line: 2 });
  expect(`${problem.message} ${problem.remedy}`).toMatch(message);
});

test('a link out of the repository is not read', async () => {
  const root = folder({
    ...PDF,
    [`${EVALS}/evals.json`]: { mocks: { commands: { gh: { file: 'out' } } }, ...ONE_CASE },
  });
  symlinkSync(join(folder({ private: 'Not ours' }), 'private'), join(root, EVALS, 'out'));
  const { suites, broken } = await load(root);
  expect([suites, broken.length]).toEqual([[], 1]);
});

test.for<[unknown, boolean]>([
  ['The API is mocked by the harness.', true],
  [true, true],
  [['github', 'slack'], true],
  [{ api: 'fails twice' }, true],
  [{ gh: [{ args: 'pr list', stdout: '41' }] }, false],
  [{ comands: { gh: 'a' } }, false],
  [{ commands: [{ name: 'gh' }] }, false],
  [{ 'gh pr list': '41' }, false],
  [[{ tool: 'find', response: {} }], false],
  ['fixtures/mocks', false],
  ['other.json', false],
])('mocks of the shape %j load with a warning, and the case may run: %s', async ([mocks, runs]) => {
  const loaded = await loadMocks(mocks, { [`${EVALS}/other.json`]: { users: [] } });
  expect(ours(loaded)).toMatchObject([{ level: 'warning', remedy: expect.stringContaining('"commands"') }]);
  expect([loaded.cases[0].mocks, loaded.cases[0].fault === undefined]).toEqual([undefined, runs]);
});

test("servers are read as .mcp.json has them, and a case's replace its suite's", async () => {
  const wiki = { type: 'sse', url: 'http://127.0.0.1:1', headers: { A: 'b' } };
  const own = { db: { command: 'python3', args: ['db.py', '--port', 5432], env: { DEBUG: true } } };
  const file = { servers: { mcpServers: { db: { command: 'db' }, wiki } }, evals: [{ ...CASE, servers: own }] };
  const { cases } = await loadFile(file, 'evals.json', { [`${EVALS}/db.py`]: '' });
  expect(cases[0].servers).toEqual({
    wiki: { declared: wiki },
    db: {
      declared: { command: 'python3', args: ['db.py', '--port', '5432'], env: { DEBUG: 'true' } },
      script: { word: 'db.py', to: `${EVALS}/db.py` },
    },
  });
  expect((await loadFile({ servers: ['github'], ...ONE_CASE })).codes).toContain('unknown-value');
  const [{ problems }] = (await loadFile({ servers: { db: { args: ['a'] } }, ...ONE_CASE })).broken;
  expect(problems[0].message).toBe('servers.db.command is missing.');
});

test('routing has the tools and none of the answers', async () => {
  const { suite, cases } = await loadMocks(PLAIN);
  expect(forRouting({ suite, case: cases[0] }).mocks).toEqual({
    commands: {},
    mcp: { tracker: { tools: { find: { listing: { inputSchema: { type: 'object' } }, answers: [] } } } },
  });
});

test.each<[object, string]>([
  [{ mcp: { a: { b: { input_schema: { properties: { id: 'string' } } } } } }, 'expected a schema'],
  [{ mcp: { a: { b: { input_schema: { required: 'id' } } } } }, 'expected a list of names'],
  [{ mcp: { a: { b: [{ result: { content: [{ text: 'x' }] } }] } } }, 'type'],
  [{ mcp: { mcp__tracker__find: { returns: 'x' } } }, 'is a tool, and no server'],
  [{ gh: [] }, 'nothing is mocked'],
])('says what is wrong with %j', async (mocks, message) => {
  expect(ours(await loadMocks(mocks))).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test('an empty text is an answer', async () => {
  const { cases } = await loadMocks({ commands: { sleep: '' }, mcp: { tracker: { close: '' } } });
  expect(cases[0].mocks.commands.sleep).toEqual([{ stdout: '', stderr: '', exit: 0 }]);
  expect(cases[0].mocks.mcp.tracker.tools.close.answers).toEqual([{ result: text('') }]);
});
