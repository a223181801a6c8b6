// A scripted vendor whose alias for the judge comes to mean a model of another date.
import { expect, test } from 'vitest';
import { judge } from '../servers/judge.js';
import { scriptedModel } from '../support/cli.js';
import { folder, writeFiles } from '../support/folders.js';
import { skill, suite } from '../support/library.js';
import { runOn } from '../support/literal-agent.js';

const [OLD, NEW] = ['claude-x-20260301', 'claude-x-20261101'];
const WARNING = `Cached trials from ${OLD} are not used, since ${NEW} has answered in its place.`;
const judged = (id: string, sentence = 'It helps') => ({ id, prompt: `Do ${id}.`, assertions: [sentence] });

async function project() {
  let answering = OLD;
  const server = await scriptedModel((request) => {
    request.body.model = answering;
    return judge(request);
  });
  const root = folder(skill('menu', suite(judged('a'), judged('b'))));
  const env = { ...server.env, SKILL_EVALS_CACHE: folder() };
  async function judgedBy(name: string, only: string[] = []) {
    answering = name;
    const warnings = [];
    const reporters = [(event) => event.level === 'warning' && warnings.push(event.text)];
    const record = await runOn(root, { judgeModel: 'claude-x', mode: 'behavior', only, reporters }, env);
    return {
      judge: record.columns[0].judge,
      cached: record.cases.map(({ trials }) => trials[0].cached ?? false),
      warnings: warnings.filter((text) => text.startsWith('Cached')),
    };
  }
  return { root, judgedBy };
}

test('a fresh grade shows that the cached ones are of another date', async () => {
  const { judgedBy } = await project();
  await judgedBy(OLD, ['a']);
  expect(await judgedBy(NEW)).toEqual({ judge: NEW, cached: [false, false], warnings: [WARNING] });
  expect(await judgedBy(NEW)).toEqual({ judge: NEW, cached: [true, true], warnings: [] });
});

test.each([
  ['in this run', false],
  ['in an earlier run', true],
])('a trial that the new judge graded again %s is kept', async (_, earlier) => {
  const { root, judgedBy } = await project();
  await judgedBy(OLD, ['b']);
  await judgedBy(OLD);
  const reworded = skill('menu', suite(judged('a'), judged('b', 'It is of help')));
  writeFiles(root, reworded);
  if (earlier) await judgedBy(NEW, ['b']);
  expect(await judgedBy(NEW)).toEqual({ judge: NEW, cached: [false, true], warnings: [WARNING] });
});
