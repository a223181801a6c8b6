// The engine, asked directly. The agent is the real Claude Code, and its model is scripted.
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withPreparation } from '../../src/evaluate/prepare.js';
import { editSkills } from '../../src/plan/inputs/skill-edits.js';
import { tokensOf } from '../../src/record/usage.js';
import { Engine } from '../../src/run/engine.js';
import { call, type Script, say } from '../servers/model.js';
import { cleanEnv, scriptedModel } from '../support/cli.js';
import { folder, skillFile } from '../support/folders.js';
import { byDescription, positive, skill, suite } from '../support/library.js';

async function project(script: Script, files) {
  const model = await scriptedModel(script);
  const root = folder(files);
  const env = cleanEnv({ ...model.env, SKILL_EVALS_CACHE: folder() });
  /** Opens one engine, and gives `use` a way to ask it for a trial of the first case, with these files edited. */
  const open = (options, use) =>
    withPreparation({ root, env, ...options }, {}, async (preparation) => {
      const { settings, credentials, plan, head } = preparation;
      const output = folder();
      let opened = 0;
      const context = {
        ...{ settings, env, credentials, output, checks: {}, signal: new AbortController().signal },
        redact: (text) => text,
        tell() {},
        beforeTrials: async () => void opened++,
      };
      const [, summary] = await Engine.open(preparation, context, (engine) => {
        const ask = async (edited?, index = 0) => {
          const position = { arm: 'head', stage: 'planned', index } as const;
          const edits = edited && editSkills(head, edited);
          return (await engine.run({ planned: plan.cases[0], position, edits })).trial;
        };
        return use(ask);
      });
      return { ...summary, output, opened };
    });
  return { model, root, open };
}

const CATALOG = { ...skill('pdf', suite(positive('fires', 'pdf please'))), ...skill('sheets') };
const VAGUE = { 'skills/pdf/SKILL.md': skillFile('pdf', 'Helps with things.') };
const RIVAL = { ...VAGUE, 'skills/sheets/SKILL.md': skillFile('sheets', 'Handles pdf tables.') };
const REMOVED = { 'skills/pdf/SKILL.md': null };

test('each edited arm routes by its own descriptions, and has its own cache entries and output folders', async () => {
  const { model, root, open } = await project(byDescription, CATALOG);
  const listed = () => model.requests.splice(0).flatMap(({ step, skills }) => (step === 0 ? [skills.pdf] : []));
  const arms = [undefined, VAGUE, RIVAL, REMOVED];
  const results = ['correct-trigger', 'missed', 'wrong-skill', 'missed'];
  const trials = [];

  const { output, opened } = await open({ mode: 'routing' }, async (ask) => {
    // One after another, so that each arm finds the earlier arms' processes idle.
    for (const arm of arms) trials.push(await ask(arm));
    expect(trials.map(({ routing, cached }) => [routing.result, cached])).toEqual(
      results.map((each) => [each, undefined]),
    );
    expect(listed()).toEqual(['Handles pdf work.', 'Helps with things.', 'Helps with things.', undefined]);

    const more = await Promise.all(arms.map((arm) => ask(arm, 1)));
    expect(more.map(({ routing }) => routing.result)).toEqual(results);
    expect(listed()).toHaveLength(4);
  });
  expect(opened).toBe(1);
  expect(trials.map((trial) => trial.folder).filter((path) => path.includes('retry'))).toEqual([]);
  const written = trials.map((trial) => JSON.parse(readFileSync(join(output, trial.folder, 'trial.json'), 'utf8')));
  expect(written.map(({ routing }) => routing.result)).toEqual(results);
  expect(readFileSync(join(root, 'skills/pdf/SKILL.md'), 'utf8')).toContain('Handles pdf work.');

  const second = await open({ mode: 'routing' }, async (ask) => {
    const again = await Promise.all(arms.map((arm) => ask(arm)));
    expect(again.map(({ routing, cached }) => [routing.result, cached])).toEqual(results.map((each) => [each, true]));
  });
  expect([second.opened, listed()]).toEqual([0, []]);
});

test("an edit that leaves the listing as it is does not take the head's result", async () => {
  const { open } = await project(byDescription, CATALOG);
  await open({ mode: 'routing' }, async (ask) => {
    await ask();
    const edited = await ask({ 'skills/pdf/SKILL.md': skillFile('pdf', 'Handles pdf work.', 'Another body.') });
    expect([edited.outcome, edited.cached, (await ask()).cached]).toEqual(['passed', undefined, true]);
  });
});

test.skipIf(process.platform === 'win32')(
  'a behavior trial lacks a removed file, and can run a replaced script',
  async () => {
    const command = 'cd .claude/skills/pdf; { ls references; scripts/go.sh; } > ../../../seen.txt';
    const { root, open } = await project(({ step }) => [call('Bash', { command }), say('Done.')][step], {
      ...skill('pdf', suite({ id: 'task', prompt: 'Write it', assertions: [{ command: 'grep forms.md seen.txt' }] })),
      'skills/pdf/references/forms.md': 'Forms.',
      'skills/pdf/references/tables.md': 'Tables.',
      'skills/pdf/scripts/go.sh': '#!/bin/sh\necho old\n',
    });
    chmodSync(join(root, 'skills/pdf/scripts/go.sh'), 0o755);
    const edits = { 'skills/pdf/references/forms.md': null, 'skills/pdf/scripts/go.sh': '#!/bin/sh\necho new\n' };
    const trials = [];
    const { output } = await open({ mode: 'behavior' }, async (ask) => {
      for (const arm of [edits, undefined, edits]) trials.push(await ask(arm));
    });
    const seen = (trial) => readFileSync(join(output, trial.folder, 'files/seen.txt'), 'utf8');
    expect(trials.map((trial) => [trial.outcome, trial.cached, seen(trial)])).toEqual([
      ['failed', undefined, 'tables.md\nnew\n'],
      ['passed', undefined, 'forms.md\ntables.md\nold\n'],
      ['failed', true, 'tables.md\nnew\n'],
    ]);
    expect(existsSync(join(root, 'skills/pdf/references/forms.md'))).toBe(true);
  },
);

test('one cap holds across calls and arms', async () => {
  const { model, open } = await project(byDescription, CATALOG);
  const options = { mode: 'routing', cache: false };
  const oneTrial = tokensOf((await open(options, (ask) => ask())).usage);
  model.requests.length = 0;

  const endings = [];
  const { stopped, usage } = await open({ ...options, maxTokens: Math.round(oneTrial * 2.5) }, async (ask) => {
    for (const arm of [undefined, RIVAL, undefined, VAGUE, undefined]) {
      const { error, outcome } = await ask(arm);
      endings.push(error?.kind ?? outcome);
    }
  });
  expect(endings.slice(0, 2)).toEqual(['passed', 'failed']);
  expect(endings.slice(3)).toEqual(['stopped', 'stopped']);
  expect(stopped).toMatchObject({ cause: 'budget' });
  expect(usage.requests).toBe(model.requests.length);
  expect(tokensOf(usage)).toBeLessThan(oneTrial * 3.5);
});

test.for(['skills/pdf/missing.md', 'skills/pdf/evals/evals.json', 'skills/pdf', 'README.md', '../x'])(
  'an edit of %s is refused, since no trial would get it',
  async (path) => {
    const { open } = await project(byDescription, { ...CATALOG, 'README.md': 'Skills.' });
    await expect(open({}, (ask) => ask({ [path]: 'text' }))).rejects.toThrow(`${path} cannot be edited`);
  },
);
