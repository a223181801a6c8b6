// Cases that test a set of skills, and are only counted for one of them. Real git, and an agent with no model.
import { describe, expect, test } from 'vitest';
import { marketplace } from '../plan/select/projects.js';
import { type Files, skillFile } from '../support/folders.js';
import { pullRequest } from '../support/literal-agent.js';

const skill = (name: string, body = ''): Files => ({
  [`skills/${name}/SKILL.md`]: skillFile(name, `Handles ${name} work.`, body),
});
const asking = (id: string, pattern: string): Files => ({
  [`evals/${id}/prompt.md`]: `---\nruns: 1\n---\nServe the ${id}\n`,
  [`evals/${id}/graders/says.md`]: `---\ntype: regex\npattern: ${pattern}\n---\n`,
});
// No case names a skill, so all are counted for the first by name.
const BASE = { ...skill('cook', 'STEW'), ...skill('menu', 'SOUP'), ...asking('soup', 'SOUP') };
const standingOf = (record, id: string) =>
  record.cases.find((each) => each.id === id && each.mode === 'behavior')?.standing;

describe.each<[string, Files]>([
  ['a new skill comes first', skill('bake')],
  ['the first skill is deleted', { 'skills/cook/SKILL.md': null }],
  ['a new skill takes the place of the first', { 'skills/cook/SKILL.md': null, ...skill('bake', 'Knead, then wait.') }],
])('when %s', (_, change) => {
  test('a known failure stays one', async () => {
    const record = await pullRequest({ ...BASE, ...asking('cake', 'CAKE') }, change);
    expect([record.verdict, standingOf(record, 'cake')]).toEqual(['pass', 'already-failing']);
  });

  test('a break is a regression', async () => {
    const record = await pullRequest(BASE, { ...change, ...skill('menu') });
    expect([record.verdict, standingOf(record, 'soup')]).toEqual(['fail', 'regressed']);
  });
});

test('a case that needed the deleted skill is no known failure', async () => {
  const record = await pullRequest({ ...BASE, ...asking('stew', 'STEW') }, { 'skills/cook/SKILL.md': null });
  expect(record.verdict).toBe('fail');
});

describe('when the first skill is taken out of the plugin', () => {
  const [base, change] = [{ ...BASE, ...marketplace({ kit: ['cook', 'menu'] }) }, marketplace({ kit: ['menu'] })];

  test('a break in another is a regression', async () => {
    const record = await pullRequest(base, { ...change, ...skill('menu') });
    expect([record.verdict, standingOf(record, 'soup')]).toEqual(['fail', 'regressed']);
  });

  test('that alone is green', async () => {
    expect(['pass', 'skipped']).toContain((await pullRequest(base, change)).verdict);
  });
});
