import { describe, expect, test } from 'vitest';
import type { Files } from '../../support/folders.js';
import {
  caseOf,
  describedAs,
  evals,
  fires,
  idsIn,
  MAGPIE,
  marketplace,
  noteOf,
  PDF,
  PROJECT,
  selectAll,
  selectChange,
} from './projects.js';

const namesIn = (catalog?: { skills: { name: string }[] }) => catalog?.skills.map(({ name }) => name).sort();

describe('catalogs', () => {
  test('a skill outside the catalog has its positives held out, and its negatives stay', async () => {
    const selection = await selectAll({
      ...PROJECT,
      ...marketplace({ office: ['csv'] }),
      [PDF]: {
        evaluations: [
          { id: 'yes', prompt: 'Merge', skill_should_trigger: true },
          { id: 'no', prompt: 'Sing', skill_should_trigger: false },
        ],
      },
    });
    expect(idsIn(selection, 'routing')).toEqual(['c1', 'n1', 'no']);
    expect(namesIn(caseOf(selection, 'no', 'routing').catalog)).toEqual(['csv']);
    expect(noteOf(selection, 'held-out')).toMatch(/1 routing case.*pdf/);
  });

  test('"this skill stays quiet" is held out too where the skill is not installed, since it could not fail', async () => {
    const quiet = evals({ id: 'q', prompt: 'Sing', should_trigger: false });
    const selection = await selectAll({ ...PROJECT, ...marketplace({ office: ['csv'] }), [PDF]: quiet });
    expect(idsIn(selection, 'routing')).toEqual(['c1', 'n1']);
  });

  test('a skill that joins the catalog runs its routing, with cases that are new to it', async () => {
    const base = { ...PROJECT, ...marketplace({ office: ['csv'] }) };
    const selection = await selectChange(base, marketplace({ office: ['csv', 'pdf'] }));
    // It is now installed as a plugin, which its behavior may depend on.
    expect(idsIn(selection, 'behavior')).toEqual(['p2']);
    expect(caseOf(selection, 'p1', 'routing').facts).toMatchObject({ change: 'new', comparable: false });
    expect(caseOf(selection, 'c1', 'routing').facts).toMatchObject({ change: 'unchanged', comparable: true });
  });

  test('a first manifest is compared with all the skills that were found before', async () => {
    const selection = await selectChange(PROJECT, marketplace({ office: ['csv'] }));
    expect(namesIn(caseOf(selection, 'c1', 'routing').baseCatalog)).toEqual(['csv', 'pdf']);
    expect(noteOf(selection, 'held-out')).toContain('pdf');
  });

  test('a description runs only the catalogs that list it, and the shared negatives with them', async () => {
    const base = { ...PROJECT, ...marketplace({ sheets: ['csv'], papers: ['pdf'] }) };
    const selection = await selectChange(base, describedAs('pdf', 'Other.'));
    expect(idsIn(selection, 'routing')).toEqual(['n1', 'p1', 'p2']);
    expect(caseOf(selection, 'n1', 'routing').facts.catalog).toBe('sheets + papers');
  });

  test("a case that expects another plugin's skill has both plugins, though only one changed", async () => {
    const base = {
      ...PROJECT,
      ...marketplace({ sheets: ['csv'], papers: ['pdf'] }),
      [PDF]: [{ id: 'across', question: 'Tidy the table in this PDF', expected_skill: 'csv' }],
    };
    const { catalog, baseCatalog } = caseOf(
      await selectChange(base, describedAs('csv', 'Other.')),
      'across',
      'routing',
    );
    expect([...namesIn(catalog), ...namesIn(baseCatalog)]).toEqual(['csv', 'pdf', 'csv', 'pdf']);
  });

  test('a skill in several catalogs runs each case once, against every skill that could take it', async () => {
    const base = {
      ...PROJECT,
      ...describedAs('zip', 'Zip.'),
      ...marketplace({ a: ['pdf', 'csv'], b: ['pdf', 'zip'] }),
    };
    const all = await selectAll(base);
    expect(idsIn(all, 'routing')).toEqual(['c1', 'n1', 'p1', 'p2']);
    expect(namesIn(caseOf(all, 'p1', 'routing').catalog)).toEqual(['csv', 'pdf', 'zip']);
    const changed = caseOf(await selectChange(base, describedAs('zip', 'Merge PDFs.')), 'p1', 'routing');
    expect([namesIn(changed.catalog), namesIn(changed.baseCatalog)]).toEqual([
      ['csv', 'pdf', 'zip'],
      ['csv', 'pdf', 'zip'],
    ]);
  });
});

describe('implied routing cases', () => {
  const edits = describedAs('csv', 'Other.');

  test('a behavior prompt serves as one under the regression gate with a base', async () => {
    const { facts } = caseOf(await selectChange(PROJECT, edits), 'c2', 'routing');
    expect(facts).toMatchObject({ implied: true, trigger: { expect: 'fire', skill: 'csv' } });
  });

  test('there are none without a base, under another gate, or for a case with a system prompt', async () => {
    expect(idsIn(await selectAll(PROJECT, { gate: 'regression' }), 'routing')).not.toContain('c2');
    expect(idsIn(await selectChange(PROJECT, edits, { gate: 'strict' }), 'routing')).not.toContain('c2');
    expect(idsIn(await selectChange(MAGPIE, describedAs('triage', 'Other.')), 'routing')).toEqual([]);
  });
});

describe('a large catalog', () => {
  function catalog(size: number): Files {
    const files: Files = { 'eval/negatives.json': PROJECT['eval/negatives.json'] ?? null };
    for (let n = 0; n < size; n++) {
      const prompts = Array.from({ length: 10 }, (_, k) => fires(`s${n}-${k}`, `Handle topic${n} item${k}`));
      Object.assign(files, describedAs(`s${n}`, `Verb${n} subject${n}.`));
      files[`skills/s${n}/evals/evals.json`] = evals(...prompts);
    }
    return files;
  }
  const thief = describedAs('s0', 'Takes subject3 and topic7.');
  const skillsIn = (ids: string[]) => [...new Set(ids.map((id) => id.split('-')[0]))];

  test("past 200 cases runs the skill's own, the shared negatives and the nearest skills', and says so", async () => {
    const selection = await selectChange(catalog(21), thief);
    expect(skillsIn(idsIn(selection, 'routing'))).toEqual(['n1', 's0', 's3', 's7']);
    expect(noteOf(selection, 'routing-scope')).toMatch(/Left out 180 of 211 .*--routing-scope all/);
    expect(caseOf(selection, 'n1', 'routing').catalog?.skills).toHaveLength(21);
  });

  test('a rare word in common brings a skill nearer than one that many share', async () => {
    const base = catalog(21);
    for (let n = 1; n < 20; n++) Object.assign(base, describedAs(`s${n}`, `Popular subject${n}.`));
    const selection = await selectChange(base, describedAs('s0', 'Popular subject20.'));
    expect(skillsIn(idsIn(selection, 'routing'))).toContain('s20');
    expect(skillsIn(idsIn(selection, 'routing'))).toHaveLength(12);
  });

  test('an edited case of a distant skill still runs', async () => {
    const edits = { ...thief, 'skills/s20/evals/evals.json': evals(fires('s20-0', 'Other words')) };
    expect(idsIn(await selectChange(catalog(22), edits), 'routing')).toContain('s20-0');
  });

  test('a case of a distant skill still runs if a file of its workspace changed', async () => {
    const own = { ...fires('s20-0', 'Other words'), files: ['notes.md'] };
    const base = { ...catalog(22), 'skills/s20/notes.md': 'Old.', 'skills/s20/evals/evals.json': evals(own) };
    const selection = await selectChange(base, { ...thief, 'skills/s20/notes.md': 'New.' }, { shared: ['lib/'] });
    expect(noteOf(selection, 'routing-scope')).toBeDefined();
    expect(idsIn(selection, 'routing')).toContain('s20-0');
  });

  test('runs whole under the limit, or with --routing-scope all', async () => {
    expect(idsIn(await selectChange(catalog(19), thief), 'routing')).toHaveLength(191);
    expect(idsIn(await selectChange(catalog(21), thief, { routingScope: 'all' }), 'routing')).toHaveLength(211);
  });
});

test('a skill that is left for users to call keeps its implied cases, until their prompts call it', async () => {
  const hidden = {
    'skills/csv/SKILL.md': '---\nname: csv\ndescription: Sheets.\ndisable-model-invocation: true\n---\n',
  };
  const selection = await selectChange(PROJECT, hidden);
  expect(idsIn(selection, 'routing')).toContain('c2');
  expect(noteOf(selection, 'user-only')).toContain('/NAME');
  const calling = {
    'skills/csv/evals/evals.json': { evals: [{ id: 'c2', prompt: '/csv Drop blank rows', assertions: ['Done.'] }] },
  };
  expect(idsIn(await selectChange(PROJECT, { ...hidden, ...calling }), 'routing')).not.toContain('c2');
});
