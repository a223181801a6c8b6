// Checks, replies and context that lie somewhere other than the usual keys.
import { describe, expect, it } from 'vitest';
import { judged, load, loadFile, PDF, skillAt } from './load.js';

const CASE = { id: 1, prompt: 'P', assertions: ['It is done'] };
const withKeys = (keys: object, others = {}, given = {}) =>
  loadFile({ evals: [{ ...CASE, ...keys }] }, 'evals.json', others, given);
const beside = (name: string, text: string) => ({ [`skills/pdf/evals/${name}`]: text });
const holding = (text: string) => ({ kind: 'judged', text: expect.stringContaining(text) });
const LABELLED = '- **A1 (critical)** It is signed\n- **A2** It is dated\n\n';

describe('a file of checks beside a suite', () => {
  it.each([
    ['labels', LABELLED, { assertions: ['A2', 'A1 (critical)'] }, ['dated', 'signed']],
    [
      'a table',
      `${LABELLED}| Eval | Checks |\n| - | - |\n| 1 — form | A1–A2 |\n| 11 | A1 |`,
      {},
      ['done', 'signed', 'dated'],
    ],
    ['headings', '## Eval 1: Form\n\n- It is signed\n\n## Eval 12: Other\n\n- It is dated', {}, ['done', 'signed']],
  ])('is read by %s', async (_, text, keys, words) => {
    const { cases, codes } = await withKeys(keys, beside('assertions.md', text));
    const sources = ['skills/pdf/evals/assertions.md'];
    expect([cases, cases[0].fault, codes]).toMatchObject([[{ checks: words.map(holding), sources }], undefined, []]);
  });

  it.each([
    ['assertions.md', LABELLED, {}],
    ['assertions.md', LABELLED, { assertions: ['A1', 'A3'] }],
    ['assertions.md', `${LABELLED}| Eval | Checks |\n| - | - |\n| 1 | A1, A2 unless it is a draft |`, {}],
    ['criteria.json', '{"1": ["It is signed"]}', {}],
  ])('errors a case whose part of %s is not clear: %j %j', async (name, text, keys) => {
    const { cases, codes } = await withKeys(keys, beside(name, text));
    expect([cases[0].fault, codes]).toEqual([expect.stringContaining(name), ['unread-file']]);
  });

  it('is one check if it is a rubric, and none for routing or once excluded', async () => {
    const rubric = beside('rubric.md', 'Be polite.');
    const [plain, routing, excluded] = await Promise.all([
      withKeys({}, rubric),
      withKeys({ assertions: undefined, should_trigger: true }, rubric),
      withKeys({}, rubric, { exclude: Object.keys(rubric) }),
    ]);
    expect([plain, routing, excluded].map(({ cases }) => cases[0].checks)).toMatchObject([
      [judged('It is done'), holding('Be polite.')],
      [],
      [judged('It is done')],
    ]);
  });
});

describe('a rubric that a key names', () => {
  it('is a check, of a case or of them all', async () => {
    const file = { repo_criteria: ['evals/style.json'], evals: [{ prompt: 'P', rubric: 'tone.md' }] };
    const { cases, codes } = await loadFile(file, 'evals.json', {
      ...beside('tone.md', 'Be polite.'),
      ...beside('style.json', '["Be brief."]'),
    });
    expect([cases[0].checks, codes]).toMatchObject([[holding('Be polite.'), holding('Be brief.')], []]);
  });

  it('errors its case if it is missing', async () => {
    expect((await withKeys({ rubric: 'tone.md' })).cases[0].fault).toContain('"rubric"');
  });
});

it('a skill that only a check names is the one tested', async () => {
  const checks = { skill_invoked: 'office:csv', files_created: [{ pattern: '**/*.csv', min_count: 1 }] };
  const { suites } = await load({
    ...PDF,
    ...skillAt('skills/csv'),
    'evals/making.json': { evals: [{ prompt: 'P', checks }] },
  });
  expect(suites).toMatchObject([
    { skill: { name: 'csv' }, cases: [{ trigger: { expect: 'fire' }, checks: [holding('**/*.csv')] }] },
  ]);
});

it('the other skills that a case lists are installed', async () => {
  expect((await withKeys({ skills: ['pdf', 'csv'] }, skillAt('skills/csv'))).cases[0].siblings).toEqual(['csv']);
});

it.each([
  { user_replies: ['Yes'] },
  { nextMessage: 'Yes' },
  {
    prompt: undefined,
    turns: [
      { role: 'user', content: 'P' },
      { role: 'user', content: 'Yes' },
    ],
  },
  {
    prompt: undefined,
    conversation: [
      { turn: 1, prompt: 'P', expected: 'It asks first' },
      { turn: 2, prompt: 'Yes' },
    ],
  },
])('later replies are read from %j', async (keys) => {
  const { cases, codes } = await withKeys(keys);
  expect([cases[0].conversation, codes]).toMatchObject([{ turns: [{ user: 'P' }, { user: 'Yes' }] }, []]);
});

it("an assistant's turn is not sent as the user's", async () => {
  const { cases } = await withKeys({ user_replies: [{ role: 'assistant', content: 'Which one?' }] });
  expect(cases[0].fault).toContain('user_replies');
});

it.each([
  [{ prep: 'The folder holds two forms, and one of them is torn.' }, true],
  [{ remark: 'Tests that a torn form is not filled in by mistake.' }, false],
  [{ why_hard: 'The folder holds two forms, and one of them is torn.' }, false],
  [
    { prep: 'The folder holds two forms, and one of them is torn.', should_trigger: true, assertions: undefined },
    false,
  ],
])('prose under an unknown key, as in %j, errors its case: %s', async (keys, isErrored) => {
  const { cases, problems } = await withKeys(keys);
  const remedies = problems.filter(({ code }) => code === 'unread-setup').map(({ remedy }) => remedy);
  expect([Boolean(cases[0].fault), remedies]).toEqual([
    isErrored,
    isErrored ? [expect.stringContaining('prep: context')] : [],
  ]);
});

it('sentences under a key that speaks of checks go to the judge with it', async () => {
  const { cases } = await withKeys({ machine_checkable: ['The form parses again'] });
  expect(cases[0].checks).toEqual([judged('It is done'), judged('Machine checkable: The form parses again')]);
});
