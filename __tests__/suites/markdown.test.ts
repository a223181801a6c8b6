import { describe, expect, it } from 'vitest';
import { judged, load, loadFile, PDF, skillAt } from './load.js';

const read = (text: string, name = 'scenarios.md', given = {}) => loadFile(text, name, {}, given);
const GOOD = '## Good\n\n**Prompt:** "Fill it in"\n**Expected:** It is filled in\n\n';

describe('a case in Markdown', () => {
  it.each([
    ['bold labels', GOOD],
    ['plain labels', '## A\n\nPrompt: Fill it in\n\nPass criteria:\n- [ ] It is filled in\n'],
    ['labels in a list', '## A\n\n- **Query**: Fill it in\n- **Assertions**:\n  - It is filled in\n'],
    ['a bare quote', '## A\n\n> Fill it in\n\nExpected behavior:\n\n- It is filled in\n'],
    ['headings', '# A\n\n## User prompt\n\n```\nFill it in\n```\n\n## Expected\n\n1. It is filled in\n'],
    ['frontmatter', '---\nassertions: [It is filled in]\n---\nFill it in\n'],
    ['tags', '# A\n\n<prompt>\nFill it in\n</prompt>\n\n<expectation>\nIt is filled in\n</expectation>\n'],
    ['labels in Chinese', '## A\n\n**用户**："Fill it in"\n\n**期望行为：**\n- It is filled in\n'],
    ['a form with a blank', '## A\n\n- Input: "Fill it in"\n- Expected: It is filled in\n- Result: ___\n'],
    ['a table', '| Prompt | Expected |\n| - | - |\n| Fill it in | It is filled in |\n'],
    ['a block', '```json\n{"prompt": "Fill it in", "criteria": ["It is filled in"]}\n```\n'],
  ])('is read from %s', async (_, text) => {
    const { suite, cases, codes } = await read(text);
    expect([suite?.dialect, codes]).toEqual(['markdown', []]);
    expect(cases.map(({ prompt, checks, fault }) => [prompt, checks, fault])).toEqual([
      ['Fill it in', [judged('It is filled in')], undefined],
    ]);
  });

  it('has its labels in one list, though a block of code cuts that in two', async () => {
    const { cases } = await read(
      '## A\n\n- **Context**:\n```\nlet a\n```\n- **Prompt**: "Fill it in"\n- **Expected**: It is done\n',
    );
    expect(cases).toMatchObject([{ prompt: 'let a\n\nFill it in', checks: [judged('It is done')] }]);
  });

  it('may be one item of a list', async () => {
    const item = (prompt: string, flag: string) => `- prompt: "${prompt}"\n  expect_activate: ${flag}\n`;
    const { cases } = await read(`## Yes\n\n${item('A', 'yes')}${item('B', 'yes')}\n## No\n\n${item('C', 'no')}`);
    expect(cases.map(({ prompt, trigger }) => `${prompt} ${trigger?.expect}`)).toEqual(['A fire', 'B fire', 'C quiet']);
  });

  it('keeps a list that is part of its prompt', async () => {
    const { cases } = await read(
      '## Prompt\n\nFill it in.\n\nRequirements:\n\n- In ink\n\n## Expected\n\nIt is filled in',
    );
    expect(cases).toMatchObject([{ prompt: 'Fill it in.\n\nRequirements:\n\n- In ink', checks: [{}] }]);
  });

  it('has its line, what must not happen, and the rubric of its file', async () => {
    const { cases } = await read(`## Shared rubric\n\n- Is polite\n\n${GOOD}**Prohibited:** Signs the form\n`);
    const rubric = { text: expect.stringContaining('- Is polite') };
    expect(cases).toMatchObject([
      { id: 'good', line: 5, checks: [judged('It is filled in'), judged('Signs the form', true), rubric] },
    ]);
  });

  it.each([
    ['is narrated', '**Prompt:** The user asks for a form\n**Expected:** It is done'],
    ['may be narrated', '**Input:** A clerk with a torn form\n**Expected:** It is done'],
    ['has a placeholder', '> Fill in [any long form]\n\n**Expected:** It is done'],
    ['has set-up', '**Setup:** rm the old form\n**Prompt:** "Go"\n**Expected:** It is done'],
    ['has text with no label', 'The folder holds two forms.\n\n**Prompt:** "Go"\n**Expected:** It is done'],
    ['has two prompts', '**Prompt:** "Go"\n**Expected:** It asks\n**Prompt:** "Yes"'],
    ['has no prompt', '**Expected:** It is done'],
    ['expects nothing', '**Prompt:** "Go"'],
  ])('is errored if it %s, and the others run', async (_, body) => {
    const { cases, codes } = await read(`${GOOD}## Case 2\n\n${body}\n`);
    expect([cases.map(({ fault }) => Boolean(fault)), codes]).toEqual([[false, true], ['unread-case']]);
  });

  it('runs once its unlabelled text is mapped', async () => {
    const text = '## A\n\nThere are two forms.\n\n**Prompt:** "Go"\n**Expected:** It is done';
    const { cases } = await read(text, 'scenarios.md', { keys: { unlabelled: 'context' } });
    expect(cases).toMatchObject([{ prompt: 'There are two forms.\n\nGo' }]);
  });

  it('beside several skills has them all, or the one that its heading names', async () => {
    const files = {
      ...PDF,
      ...skillAt('skills/csv'),
      'evals/scenarios.md': `# Our skills\n\n${GOOD}# csv\n\n${GOOD.replace('Good', 'B')}`,
    };
    expect((await load(files)).suites).toMatchObject([
      { skill: { name: 'pdf' }, cases: [{ id: 'good', siblings: ['csv'], verbatim: true }] },
      { skill: { name: 'csv' }, cases: [{ id: 'b' }] },
    ]);
  });
});

it.each([
  '## Should trigger\n\n1. "Fill it in" (plain)\n\n## Near misses / should NOT trigger\n\n1. "Bake a pie"\n',
  '**Should load**:\n- Fill it in\n\n**Should not load**:\n- Bake a pie\n',
  '| Query | Should trigger |\n| - | - |\n| Fill it in | yes |\n| Bake a pie | no |\n',
])('a trigger list is read from %j', async (text) => {
  expect((await read(text, 'triggers.md')).cases).toMatchObject([
    { prompt: 'Fill it in', trigger: { expect: 'fire' }, trials: 3 },
    { prompt: 'Bake a pie', trigger: { expect: 'quiet' }, trials: 3 },
  ]);
});

it.each([
  ['set-up for all its cases', `## Setup\n\nStart the server.\n\n${GOOD}`, 'scenarios.md'],
  ['the outcome of a run', `${GOOD}**Result:** passed\n`, 'scenarios.md'],
  ['its checks elsewhere in its folder', GOOD, 'one/task.md'],
])('a file with %s is listed and blocks nothing', async (_, text, name) => {
  const { suites, broken, problems } = await read(text, name);
  expect([suites, broken, problems.filter(({ file }) => file?.endsWith(name))]).toMatchObject([
    [],
    [],
    [{ level: 'warning', code: 'unread-file' }],
  ]);
});

it("an application's own cases do not run with its developers' skill", async () => {
  const { suites, broken } = await load({ ...skillAt('.claude/skills/ship'), 'evals/scenarios.md': GOOD });
  expect([suites, broken]).toEqual([[], []]);
});
