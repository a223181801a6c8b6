import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { call, type Script, say } from '../../servers/model.js';
import { cleanEnv, scriptedModel, startNode } from '../../support/cli.js';
import { folder, skillFile } from '../../support/folders.js';
import { PROJECT } from '../../support/paths.js';

const from = (path: string) => JSON.stringify(pathToFileURL(join(PROJECT, path)).href);
const PROGRAM = `
  import { evaluate } from ${from('dist/index.js')};
  import { myAgent } from ${from('examples/custom-agent.mjs')};
  console.log(JSON.stringify(await evaluate({ agent: [myAgent], mode: process.argv[2], sandbox: 'none' })));`;

async function evaluateWith(script: Script, mode: string, evals: object[]) {
  const model = await scriptedModel(script);
  const root = folder({
    'skills/tides/SKILL.md': skillFile('tides', 'Predicts tides.', 'High tide is at noon.'),
    'skills/tides/evals/evals.json': { skill_name: 'tides', evals },
    'program.mjs': PROGRAM,
  });
  const { stdout, stderr } = await startNode('program.mjs', [mode], root, cleanEnv(model.envOf.openai)).done;
  expect(stderr).toBe('');
  return { model, record: JSON.parse(stdout) };
}

const load = call('load_skill', { name: 'tides' });

it("routes with the example agent, which is denied a write and stopped at the skill's firing", async () => {
  const script: Script = ({ prompt, step, skills }) => {
    if (!prompt.includes('tide') || skills.tides !== 'Predicts tides.') return say('Paris.');
    return step === 0 ? call('save_file', { path: 'a.txt', content: 'a' }) : load;
  };
  const { record, model } = await evaluateWith(script, 'routing', [
    { id: 'tide', prompt: 'When is high tide?', should_trigger: true },
    { id: 'capital', prompt: 'Name a capital.', should_trigger: false },
    { id: 'moon', prompt: 'What does the moon do to the sea?', should_trigger: true },
  ]);
  expect(record.cases.map(({ trials }) => trials[0].routing.result)).toEqual([
    'correct-trigger',
    'true-negative',
    'missed',
  ]);
  expect(record).toMatchObject({ verdict: 'fail', columns: [{ agent: 'my-agent' }], usage: { requests: 4 } });
  expect(model.requests.flatMap(({ results }) => results)).toEqual(['It is not allowed.']);
});

it('grades what the example agent writes', async () => {
  const script: Script = ({ step, results }) =>
    [load, call('save_file', { path: 'tide.txt', content: results[0] })][step] ?? say('Done.');
  const assertions = [{ file: 'tide.txt', contains: 'noon' }, { tool_order: ['skill', 'write'] }];
  const { record } = await evaluateWith(script, 'behavior', [{ id: 'note', prompt: 'Note the tide.', assertions }]);
  expect(record).toMatchObject({ verdict: 'pass', cases: [{ trials: [{ skillLoaded: true, files: ['tide.txt'] }] }] });
});

it('takes an error that an agent throws for an errored trial, and not for a pass', async () => {
  // A call with no arguments at all makes the example's JSON.parse throw.
  const broken: Script = () => call('load_skill', undefined as never);
  const { record } = await evaluateWith(broken, 'routing', [{ id: 'quiet', prompt: 'Hello.', should_trigger: false }]);
  expect(record).toMatchObject({ verdict: 'inconclusive', cases: [{ outcome: 'errored' }] });
});
