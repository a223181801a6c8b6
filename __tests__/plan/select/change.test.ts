import { describe, expect, test } from 'vitest';
import { mergeSettings } from '../../../src/options/load.js';
import { withBasePolicy } from '../../../src/plan/select/base-settings.js';
import { type Files, skillFile } from '../../support/folders.js';
import {
  caseOf,
  describedAs,
  evals,
  fires,
  idsOf,
  job,
  MAGPIE,
  moved,
  noteOf,
  PDF,
  PDF_FIRES,
  PDF_JOB,
  PROJECT,
  selectChange,
} from './projects.js';

const NOTHING = { routing: [], behavior: [] };
const EVERYTHING = { routing: ['c1', 'n1', 'p1', 'p2'], behavior: ['c2', 'p2'] };
const TABLE = (row: string) =>
  `Notes.\n\n## Run history\n\n| Date | Ref | Model | Runs | Result | Notes |\n|---|---|---|---|---|---|\n${row}`;

describe('what a change selects', () => {
  test("a description runs the catalog's routing and that skill's behavior", async () => {
    const selection = await selectChange(PROJECT, describedAs('pdf', 'Anything at all.'));
    expect(idsOf(selection)).toEqual({ routing: ['c1', 'c2', 'n1', 'p1', 'p2'], behavior: ['p2'] });
    expect(selection.skills).toMatchObject([
      { name: 'csv', changed: false, modes: ['routing'], why: 'the listing of its catalog changed' },
      {
        name: 'pdf',
        changed: true,
        description: { before: 'Merge and split PDF documents.', after: 'Anything at all.' },
      },
    ]);
    expect(selection.cases.every(({ facts }) => facts.comparable && facts.change === 'unchanged')).toBe(true);
    expect(caseOf(selection, 'n1', 'routing').baseCatalog?.skills[1]?.description).toMatch(/^Merge/);
  });

  test.each(['when_to_use: Always.', 'disable-model-invocation: true'])('%s runs routing too', async (line) => {
    const text = `---\nname: pdf\ndescription: Merge and split PDF documents.\n${line}\n---\nBody.\n`;
    expect(idsOf(await selectChange(PROJECT, { 'skills/pdf/SKILL.md': text })).routing).toContain('c1');
  });

  test.each<[string, Files]>([
    ['body', { 'skills/pdf/SKILL.md': skillFile('pdf', 'Merge and split PDF documents.', 'Other words.') }],
    ['script', { 'skills/pdf/scripts/split.py': 'print(2)\n' }],
    ['deleted script', { 'skills/pdf/scripts/split.py': null }],
  ])("a skill's %s runs only its behavior", async (_, edits) => {
    const selection = await selectChange(PROJECT, edits);
    expect(idsOf(selection)).toEqual({ routing: [], behavior: ['p2'] });
    expect(selection.caseChanges).toEqual([]);
  });

  test('an eval file runs only its new and edited cases, and lists the edited and removed', async () => {
    const edited = { ...PDF_JOB, assertions: ['Anything goes.'] };
    const selection = await selectChange(PROJECT, { [PDF]: evals(edited, fires('p3', 'Rotate a page')) });
    expect(idsOf(selection)).toEqual({ routing: ['p3'], behavior: ['p2'] });
    expect(selection.cases.map(({ facts }) => facts.change)).toEqual(['edited', 'new']);
    expect(selection.caseChanges).toEqual([
      { suite: PDF, id: 'p1', change: 'removed' },
      { suite: PDF, id: 'p2', change: 'edited' },
    ]);
    expect(selection.skills).toMatchObject([{ name: 'pdf', changed: false }]);
    expect([...selection.touchedSuites]).toEqual([PDF]);
  });

  test('renumbering and reordering cases, or moving them to YAML, edits none', async () => {
    const renumbered = evals({ ...PDF_JOB, id: 'p1' }, { ...PDF_FIRES, id: 'p2' });
    for (const edits of [{ [PDF]: renumbered }, { [PDF]: null, 'skills/pdf/evals/evals.yaml': renumbered }]) {
      expect(await selectChange(PROJECT, edits)).toMatchObject({ cases: [], caseChanges: [] });
    }
  });

  test('a fixture edits the cases that use it, wherever it lies', async () => {
    const base = { ...PROJECT, 'docs/a/b.txt': 'a', [PDF]: evals(PDF_JOB, job('p3', 'Read', { workspace: 'docs' })) };
    const selection = await selectChange(base, { 'docs/a/b.txt': 'b' });
    expect(idsOf(selection)).toEqual({ routing: [], behavior: ['p3'] });
    expect(selection.caseChanges).toEqual([{ suite: PDF, id: 'p3', change: 'edited' }]);
    expect(idsOf(await selectChange(base, { 'skills/pdf/evals/files/report.txt': 'b' })).behavior).toEqual(['p2']);
  });

  test.each(['hooks.py', 'shared_code.py'])("%s beside a suite runs the suite's behavior", async (name) => {
    const base = { ...PROJECT, 'skills/pdf/evals/hooks.py': '', 'skills/pdf/evals/shared_code.py': '' };
    const selection = await selectChange(base, { [`skills/pdf/evals/${name}`]: 'x = 1\n' });
    expect(idsOf(selection)).toEqual({ routing: [], behavior: ['p2'] });
  });

  test.each([
    ['checks/a.mjs', 'checks/a.mjs', ['own']],
    ['checks/a.mjs', 'checks/lib/words.js', ['own']],
    ['checks/a.mjs', 'checks/README.md', []],
    ['a.mjs', 'a.mjs', ['own']],
    ['a.mjs', 'other.mjs', []],
    ['skills/pdf/evals/a.mjs', 'skills/pdf/evals/a.mjs', ['own']],
    ['skills/pdf/evals/a.mjs', PDF, []],
  ])('with `checks: %s`, an edit of %s runs %j', async (checks, file, behavior) => {
    const suite = evals(job('own', 'Go', { assertions: [{ custom: 'mine' }] }), job('plain', 'Stop'));
    const base = { ...PROJECT, [PDF]: suite, [checks]: '' };
    const selection = await selectChange(base, { [file]: JSON.stringify(suite) }, { checks });
    expect(idsOf(selection)).toEqual({ routing: [], behavior });
  });

  test('naming another checks module runs the cases that use it', async () => {
    const base = { ...PROJECT, [PDF]: evals(job('own', 'Go', { assertions: [{ custom: 'mine' }] })) };
    const selection = await selectChange(base, { 'skill-evals.yaml': '' }, { checks: 'b.mjs' }, { checks: 'a.mjs' });
    expect(idsOf(selection)).toEqual({ routing: [], behavior: ['own'] });
    expect(selection.skills[0]?.why).toBe('its custom checks changed');
  });

  test.each([{ model: ['other'] }, { agent: ['codex'] }, { effort: 'low' }])(
    'the configuration changing to %j runs everything',
    async (given) => {
      const selection = await selectChange(PROJECT, { 'skill-evals.yaml': '' }, given, {});
      expect(idsOf(selection)).toEqual({ ...EVERYTHING, routing: ['c1', 'c2', 'n1', 'p1', 'p2'] });
      expect(selection.skills[0]?.why).toMatch(/^the configuration changes (model|agent|effort)$/);
    },
  );

  test('a shared path runs everything, even where the change stops listing it', async () => {
    const edits = { 'lib/deep/a.txt': 'a' };
    expect(idsOf(await selectChange(PROJECT, edits, { shared: ['lib/'] }))).toEqual(EVERYTHING);
    expect(idsOf(await selectChange(PROJECT, edits, {}, { shared: ['lib/**'] }))).toEqual(EVERYTHING);
    expect(idsOf(await selectChange(PROJECT, { 'skill-evals.yaml': '' }, { jobs: 2 }, {}))).toEqual(NOTHING);
  });

  test('docs and journals select nothing', async () => {
    const edits = { 'README.md': 'More.', 'skills/pdf/evals/runs.jsonl': '{}\n' };
    expect(await selectChange(PROJECT, edits)).toMatchObject({ cases: [], skills: [], notes: [] });
  });

  test("a history table in a skill's own README selects nothing, and its prose does", async () => {
    const base = { ...PROJECT, 'skills/pdf/runs.jsonl': '', 'skills/pdf/README.md': TABLE('') };
    expect(idsOf(await selectChange(base, { 'skills/pdf/README.md': TABLE('| a |\n') }))).toEqual(NOTHING);
    expect(idsOf(await selectChange(base, { 'skills/pdf/README.md': `New. ${TABLE('')}` })).behavior).toEqual(['p2']);
  });

  test("naming a skill's file as the journal does not hide a change to it", async () => {
    const journal = 'skills/pdf/scripts/split.py';
    expect(idsOf(await selectChange(PROJECT, { [journal]: '' }, { journal })).behavior).toEqual(['p2']);
  });

  test('the file that a Magpie case reads its section from is under test, not an edit', async () => {
    const selection = await selectChange(MAGPIE, { 'docs/rules.md': '## Classify\n\nAnswer in verse.\n' });
    expect(selection.cases).toMatchObject([{ facts: { mode: 'behavior', change: 'unchanged', comparable: true } }]);
  });

  test('a section that moved is compared with where it was', async () => {
    const selection = await selectChange(MAGPIE, {
      'docs/rules.md': '## Sort\n\nAnswer in JSON.\n',
      'tools/evals/triage/step-1/fixtures/step-config.json': { skill_md: 'docs/rules.md', step_heading: '## Sort' },
    });
    expect(selection.cases).toMatchObject([{ baseSystem: { section: { heading: '## Classify' } } }]);
  });

  test('a changed skill with no evals, or none for the change, gets a note', async () => {
    const base = { ...PROJECT, ...describedAs('bare', 'Bare.'), [PDF]: evals(PDF_FIRES) };
    const selection = await selectChange(base, { 'skills/bare/a.md': 'a', 'skills/pdf/a.md': 'a' });
    expect(noteOf(selection, 'no-evals')).toContain('bare');
    expect(noteOf(selection, 'no-cases-for-change')).toContain('pdf');
    expect(selection.skills.map(({ hasSuites }) => hasSuites)).toEqual([false, true]);
  });

  test('only a broken suite that the change touched counts as touched, and its cases are not called removed', async () => {
    const base = { ...PROJECT, 'skills/csv/evals/evals.json': '{' };
    const selection = await selectChange(base, { [PDF]: '{' });
    expect([...selection.touchedSuites]).toEqual([PDF]);
    expect(selection.caseChanges).toEqual([]);
  });
});

describe('skills that come and go', () => {
  test('an added skill has only new cases, and may steal the prompts of others', async () => {
    const selection = await selectChange(PROJECT, {
      ...describedAs('zip', 'Pack archives.'),
      'skills/zip/evals/evals.json': evals(fires('z1', 'Zip it'), job('z2', 'Unzip it')),
    });
    expect(idsOf(selection)).toEqual({ routing: ['c1', 'c2', 'n1', 'p1', 'p2', 'z1'], behavior: ['z2'] });
    expect(caseOf(selection, 'z1', 'routing').facts).toMatchObject({ change: 'new', comparable: false });
    expect(caseOf(selection, 'z2', 'behavior').facts).toMatchObject({ change: 'new', comparable: false });
  });

  test("a deleted skill runs the others' routing, and its cases are listed as removed", async () => {
    const gone = Object.fromEntries(
      Object.keys(PROJECT).flatMap((path) => (path.includes('/pdf/') ? [[path, null]] : [])),
    );
    const selection = await selectChange(PROJECT, gone);
    expect(idsOf(selection)).toEqual({ routing: ['c1', 'c2', 'n1'], behavior: [] });
    expect(selection.caseChanges.map(({ id, change }) => `${id} ${change}`)).toEqual(['p1 removed', 'p2 removed']);
    expect(noteOf(selection, 'skill-deleted')).toContain('pdf');
  });

  test('a renamed skill is compared with its old self, even when it is rewritten', async () => {
    const edits = { ...moved(PROJECT, 'skills/pdf', 'skills/papers'), ...describedAs('papers', 'Wholly other.') };
    const selection = await selectChange(PROJECT, edits);
    expect([...caseOf(selection, 'p2', 'routing').renamed]).toEqual([['pdf', 'papers']]);
    expect(selection.caseChanges).toEqual([]);
    for (const mode of ['routing', 'behavior']) {
      expect(caseOf(selection, 'p2', mode)).toMatchObject({
        facts: { skill: 'papers', change: 'unchanged', comparable: true },
        baseSkill: { path: 'skills/pdf' },
      });
    }
  });

  test('a fixture that is edited while its skill moves still edits the case', async () => {
    const edits = {
      ...moved(PROJECT, 'skills/pdf', 'skills/office/pdf'),
      'skills/office/pdf/evals/files/report.txt': '',
    };
    const selection = await selectChange(PROJECT, edits);
    expect(selection.cases).toMatchObject(
      ['routing', 'behavior'].map((mode) => ({ facts: { id: 'p2', mode, change: 'edited' } })),
    );
    expect(caseOf(selection, 'p2', 'routing').renamed.size).toBe(0);
  });

  test('an unrelated skill that replaces another is no rename', async () => {
    const base = { ...PROJECT, 'skills/old/SKILL.md': skillFile('old', 'Draw charts.', 'Label every axis.') };
    const added = { 'skills/new/SKILL.md': skillFile('new', 'Book flights.', 'Compare fares first.') };
    const selection = await selectChange(base, { 'skills/old/SKILL.md': null, ...added });
    expect(caseOf(selection, 'p2', 'routing').renamed.size).toBe(0);
  });
});

describe('a change does not set its own bar', () => {
  test("a case keeps the base's severity, purpose, rule and trials, with a note", async () => {
    const base = { ...PROJECT, [PDF]: evals({ ...PDF_JOB, severity: 'P0', trials: 3 }) };
    const lowered = { ...PDF_JOB, severity: 'P2', trials: 9, purpose: 'capability', success_metric: 'pass@k' };
    const selection = await selectChange(base, { [PDF]: evals(lowered) });
    const { facts } = caseOf(selection, 'p2', 'behavior');
    expect([facts.severity, facts.plannedTrials, facts.purpose, facts.rule]).toEqual(['P0', 3, undefined, undefined]);
    expect(noteOf(selection, 'bar-from-base')).toContain('p2');
    expect(selection.caseChanges).toEqual([{ suite: PDF, id: 'p2', change: 'edited' }]);
  });

  test("the gate and the exclusions are the base's, and the rest is the head's", () => {
    const base = mergeSettings({ minAccuracy: 0.9, shared: ['a'] });
    const { settings, notes } = withBasePolicy(
      mergeSettings({
        gate: 'off',
        sandbox: 'none',
        judgeModel: 'kind',
        cache: false,
        exclude: ['skills/pdf'],
        model: ['m'],
      }),
      base,
    );
    expect(settings).toMatchObject({
      gate: undefined,
      sandbox: 'auto',
      judgeModel: undefined,
      cache: true,
      minAccuracy: 0.9,
      exclude: [],
      model: ['m'],
      shared: ['a'],
    });
    expect(notes[0]?.message).toContain('judge-model, gate, min-accuracy, cache, sandbox, exclude');
    expect(withBasePolicy(base, base).notes).toEqual([]);
  });

  test('a missing fixture is excused only where the base lacks it too, in either mode', async () => {
    const fixture = 'skills/pdf/evals/files/report.txt';
    const fresh = await selectChange(PROJECT, { [fixture]: null });
    expect(caseOf(fresh, 'p2', 'behavior').facts.fault?.onBase).toBe(false);
    const old = await selectChange({ ...PROJECT, [fixture]: null }, describedAs('pdf', 'Other.'));
    expect(caseOf(old, 'p2', 'behavior').facts.fault?.onBase).toBe(true);
    expect([fresh, old].map((each) => caseOf(each, 'p2', 'routing').facts.fault?.onBase)).toEqual([false, undefined]);
  });
});

test('an edit that leaves a case expecting nothing is refused, and a case that never did is not', async () => {
  const slipped = { [PDF]: evals({ id: 'p2', prompt: 'Split the report', _assertions: ['It is done.'] }) };
  await expect(selectChange(PROJECT, slipped)).rejects.toThrow('Case p2 no longer expects anything');
  const reworded = { [PDF]: evals({ id: 'p2', prompt: 'Split it' }) };
  expect(idsOf(await selectChange({ ...PROJECT, ...slipped }, reworded)).behavior).toEqual([]);
});
