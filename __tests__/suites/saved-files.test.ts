import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readPattern } from '../../src/suites/pattern.js';
import { folder } from '../support/folders.js';
import { load, loadFile, ONE_CASE, PDF, skillAt } from './load.js';

const CLEAN = {
  'evals.json': `{
  "evals": [
    {
      "prompt": "Café: it’s // due, today",
      "should_trigger": true,
      "files": ["evals/files/a.txt"],
      "assertions": [{ "matches": "ok", "ignore_case": true }]
    }
  ]
}
`,
  'evals.yaml': `evals:
  - prompt: "Café: it’s // due, today"
    should_trigger: true
    files: [evals/files/a.txt]
    expected_output: |
      Two
      lines
    assertions:
      - { "matches": "ok", "ignore_case": true }
`,
  'triggers.csv': 'id,should_trigger,prompt\na,true,"Café: it’s // due, today"\nb,false,"Two\nlines"\n',
};
type Name = keyof typeof CLEAN;
type Save = (text: string) => string | Uint8Array;

const EVERY_FORMAT: Record<string, Save> = {
  'a byte-order mark': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'UTF-16 with no mark': (text) => Buffer.from(text, 'utf16le'),
  'Windows-1252': (text) => Buffer.from(text.replace('’', '\x92'), 'latin1'),
  '"true"': (text) => text.replace('true', '"true"'),
  '"yes"': (text) => text.replace('true', '"Yes"'),
};
const inlineFlag: Save = (text) => text.replace('"ok", "ignore_case": true', '"(?i)ok"');
const OWN: Record<Name, Record<string, Save>> = {
  'evals.json': {
    comments: (text) => text.replace('[\n', '[ // cases\n').replace('true,', '/* yes */ true,'),
    'trailing commas': (text) => text.replace('}]\n    }', '},],\n    },'),
    'Windows separators': (text) => text.replace('evals/files/a', '.\\\\evals\\\\files\\\\a'),
    '(?i)': inlineFlag,
  },
  'evals.yaml': {
    'an unquoted colon': (text) => text.replace(/"(Café.*)"/, '$1'),
    'Windows separators': (text) => text.replace('evals/files/a', 'evals\\files\\a'),
    '(?i)': inlineFlag,
  },
  'triggers.csv': {
    semicolons: (text) => text.replace(/,(?! )/g, ';').replace(/"(Café.*)"/, '$1'),
    tabs: (text) => text.replace(/,(?! )/g, '\t'),
    'a header in title case': (text) => text.replace('id,should_trigger,prompt', 'ID, Should Trigger, Prompt,'),
    'empty rows at the end': (text) => `${text},,\n\n`,
  },
};

async function casesOf(name: string, content: string | Uint8Array) {
  const { cases, problems } = await loadFile(content, name, { 'skills/pdf/evals/files/a.txt': 'a' });
  expect(problems).toEqual([]);
  return cases.map(({ raw: _, ...rest }) => rest);
}

describe.each(Object.keys(CLEAN) as Name[])('%s', (name) => {
  it.each(Object.entries({ ...EVERY_FORMAT, ...OWN[name] }))(
    'loads with %s as the clean file does',
    async (_, save) => {
      const saved = save(CLEAN[name]);
      expect(saved).not.toEqual(CLEAN[name]);
      const clean = await casesOf(name, CLEAN[name]);
      expect(clean[0]).toMatchObject({ prompt: 'Café: it’s // due, today', trigger: { expect: 'fire' } });
      expect(await casesOf(name, saved)).toEqual(clean);
    },
  );
});

it("finds a CSV's header under a title, and keeps each row's line", async () => {
  const cases = await casesOf('triggers.csv', 'sep=;\nMy triggers\n\nprompt;should_trigger\n"A\nB";1\n\nC;0\n');
  expect(cases.map(({ prompt, line }) => [prompt, line])).toEqual([
    ['A\nB', 5],
    ['C', 8],
  ]);
});

it.each([
  ['(?is)a.b', 'A\nB', 'AB'],
  ['\\Aa\\Z', 'a', 'a\na'],
  ['(?P<x>a)(?P=x)', 'aa', 'ab'],
  ['\\\\A', '\\A', 'A'],
  ['^\\p{Lu}', 'É', 'p{Lu}'],
])('reads the pattern %s as Python and Go do', (written, hit, miss) => {
  const { pattern, flags } = readPattern(written) as { pattern: string; flags: string };
  expect([hit, miss].map((text) => new RegExp(pattern, flags).test(text))).toEqual([true, false]);
});

it.each([
  ['evals.json', { evals: [{ prompt: 'P', expected_output: 'E', asertions: [] }] }, 'assertions'],
  ['evals.json', { evals: [{ promt: 'P', expected_output: 'E' }] }, 'prompt'],
  ['evals.json', { evals: [{ prompt: 'P', assertions: [{ text: 'S', contians: 'x' }] }] }, 'contains'],
  ['evals.json', { evals: [], concurency: 2 }, 'concurrency'],
  ['evals.json', { evls: [] }, 'evals'],
  ['evals.json', { evaluations: [{ prompt: 'P', skill_should_trigger: true, file_exist: [] }] }, 'files_exist'],
  ['evals.json', [{ question: 'Q', ground_truth: 'G', expected_behavor: [] }], 'expected_behavior'],
  ['cases.json', [{ input: 'I', rubric: ['S'], state_prefx: 'S' }], 'state_prefix'],
  ['cases.json', [{ input: 'I', rubrik: ['S'] }], 'rubric'],
  ['triggers.json', [{ query: 'Q', should_triger: true }], 'should_trigger'],
  ['triggers.json', { should_trigger: ['A'], should_not_triger: ['B'] }, 'should_not_trigger'],
  ['triggers.csv', 'promt,should_trigger\nA,true\n', 'prompt'],
])('names the key that was meant in %s %j', async (name, content, meant) => {
  const { problems } = await loadFile(content, name);
  expect(problems.map(({ remedy }) => remedy).join()).toContain(`Did you mean "${meant}"`);
});

it.each([
  ['evals.json', '{\n  "evals": [\n    {"prompt": "a" "id": 1}\n  ]\n}', 3, 20],
  ['any-name.json', '{"evals": [\n{"prompt": \'a\'}]}', 2, 12],
  ['evals.json', '', 1, 1],
  ['evals.yaml', 'evals:\n  - prompt: a\n   id: 1\n', 3, 1],
  ['evals.yaml', 'evals:\n  - prompt: a\n      should_trigger: true\n', 2, 13],
  ['triggers.csv', 'should_trigger,prompt\ntrue,A\ntrue,"B\n', 3, 6],
  ['triggers.csv', 'should_trigger,prompt\ntrue,A, and more\n', 2, 1],
])('gives the line and column of broken syntax in %s %j, and loads the others', async (name, content, line, column) => {
  const project = await loadFile(content, name, { ...skillAt('csv'), 'csv/evals/evals.json': ONE_CASE });
  expect(project.broken).toMatchObject([
    { unsupported: false, problems: [{ level: 'error', code: 'syntax', line, column, skill: 'skills/pdf' }] },
  ]);
  expect(project.links).toEqual({ 'csv/evals/evals.json': 'csv' });
});

describe('limits', () => {
  const nested = (depth: number) => `{"evals": [], "_note": ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
  const many = (count: number) => ({
    evals: Array.from({ length: count }, (_, id) => ({ id, prompt: 'P', should_trigger: true })),
  });
  const laughs = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join('\n');

  it.each([
    ['a file past 10 MB', 'evals.json', () => ' '.repeat(10 * 2 ** 20 + 1), /10 MB/],
    ['10,001 cases', 'evals.json', () => many(10_001), /10,000/],
    ['65 levels', 'evals.json', () => nested(65), /64/],
    ['65 levels of YAML', 'evals.yaml', () => nested(65), /64/],
    ['a million open brackets', 'evals.json', () => '['.repeat(1e6), /64/],
    ['a million open brackets in YAML', 'evals.yaml', () => '[\n'.repeat(1e6), /64/],
    ['aliases of aliases', 'evals.yaml', () => `a0: &a0 x\n${laughs}\nevals: []`, /aliases/],
    [
      'a long text aliased often',
      'evals.yaml',
      () => `a: &a ${'x'.repeat(1e5)}\nevals: [${'*a,'.repeat(200)}]`,
      /aliases/,
    ],
    ['an alias of itself', 'evals.yaml', () => 'evals: &a [*a]', /64/],
  ])('refuse %s', async (_, name, content, message) => {
    expect((await loadFile(content(), name)).problems).toMatchObject([
      { level: 'error', message: expect.stringMatching(message) },
    ]);
  });

  it('allow 10,000 cases, 64 levels and an anchor that every case uses', async () => {
    expect((await loadFile(many(10_000))).cases).toHaveLength(10_000);
    expect((await loadFile(nested(64))).broken).toEqual([]);
    const cases = Array.from({ length: 300 }, (_, id) => `  - {<<: *common, id: ${id}}`).join('\n');
    expect(
      (await loadFile(`_common: &common {prompt: P, assertions: [S]}\nevals:\n${cases}`, 'evals.yaml')).cases,
    ).toHaveLength(300);
  });
});

describe('nothing leads outside the repository', () => {
  const suite = (keys: object) => ({ evals: [{ ...ONE_CASE.evals[0], ...keys }] });

  it.each([
    [{ files: ['../../../../secret.txt'] }],
    [{ files: ['evals/leak'] }],
    [{ files: ['evals/out/secret.txt'] }],
    [{ files: [{ path: 'a', source: 'evals/leak' }] }],
    [{ files: [{ path: '../a', content: 'x' }] }],
    [{ workspace: 'evals/out' }],
    [{ workspace: 'evals' }],
  ])('by %j', async (keys) => {
    const [root, outside] = [
      folder({ ...PDF, 'skills/pdf/evals/evals.json': suite(keys) }),
      folder({ 'secret.txt': 's' }),
    ];
    symlinkSync(join(outside, 'secret.txt'), join(root, 'skills/pdf/evals/leak'));
    symlinkSync(outside, join(root, 'skills/pdf/evals/out'));
    const { suites, codes } = await load(root);
    expect([suites, codes[0]]).toEqual([[], expect.stringMatching(/^outside-/)]);
  });

  it('by an absolute path, which is a missing fixture even where this machine has the file', async () => {
    const there = join(folder({ 'secret.txt': 's' }), 'secret.txt');
    const { cases, codes } = await loadFile(suite({ files: [there, 'C:\\secret.txt'] }));
    expect(codes).toEqual(['missing-fixture', 'missing-fixture']);
    expect(cases[0].fault).toContain('is missing');
    const inside = { missing: true, from: expect.stringMatching(/^skills\/pdf\/evals\/evals.json\//) };
    expect(cases[0].fixtures).toMatchObject([inside, inside]);
  });

  it.each(['evals.json', 'hooks.mjs'])('by a symlinked %s', async (name) => {
    const root = folder({ ...PDF, 'skills/pdf/evals/more.json': ONE_CASE });
    symlinkSync(join(folder({ [name]: ONE_CASE }), name), join(root, 'skills/pdf/evals', name));
    expect((await load(root)).problems).toMatchObject([{ level: 'error', code: 'outside-repository' }]);
  });
});
