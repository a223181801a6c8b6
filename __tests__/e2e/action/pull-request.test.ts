import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { MADE_UP_TOKEN } from '../../servers/github.js';
import { MADE_UP_KEY } from '../../servers/model.js';
import { folder, skillFile } from '../../support/folders.js';
import { negative, positive, skill, suite } from '../../support/library.js';
import { ACTION } from '../../support/paths.js';
import { hostedRepository } from '../../support/runner.js';

const JOURNAL = 'skills/pdf/evals/runs.jsonl';
const PROJECT = skill('pdf', suite(positive('fill', 'Fill this pdf'), negative('poem', 'Write a poem')));
const describedAs = (description: string) => ({ 'skills/pdf/SKILL.md': skillFile('pdf', description) });
/** A machine with no sandbox adds a warning. */
const besideSandbox = ({ commands }) => commands.filter((command) => !command.includes('no sandbox'));

test('a breaking change fails with a comment, its fix updates the comment, and docs alone ask no model', async () => {
  const { github, model, pullRequest, step, linesOn } = await hostedRepository(PROJECT);
  const alone = folder({ 'package.json': { type: 'module' } });
  cpSync(dirname(ACTION), join(alone, 'dist'), { recursive: true });
  const options = { script: join(alone, 'dist/action.js'), services: true };

  const breaking = pullRequest(describedAs('For paperwork.'));
  const broken = await step(breaking, options);
  expect(broken.status, broken.log).toBe(1);
  expect(broken.summary).toContain('Skill evals failed');
  expect(github.comments).toHaveLength(1);
  expect(github.comments[0]?.body).toContain('base 6 of 6, this change 0 of 6');
  expect(besideSandbox(broken)).toEqual([
    '::error title=skill-evals::1 case regressed.',
    expect.stringMatching(/^::error title=Regressed.*,file=skills\/pdf\/evals\/evals.json,line=3::/),
  ]);

  const reportUrl = `https://github.com/acme/skills/actions/runs/${breaking.run}/artifacts/1`;
  expect(broken.outputs).toMatchObject({ verdict: 'fail', 'report-url': reportUrl });
  expect(Number(broken.outputs['cost-usd'])).toBeGreaterThan(0);
  for (const page of [broken.summary, github.comments[0]?.body]) expect(page).toContain(`(${reportUrl})`);
  const artifact = github.results.filesOf('skill-evals');
  expect(artifact['report.html']).toContain('Fill this pdf');
  expect(artifact['run.json']).toBe(readFileSync(join(broken.outputs.output ?? '', 'run.json'), 'utf8'));

  const line = readFileSync(join(broken.workspace, JOURNAL), 'utf8');
  expect(JSON.parse(line)).toMatchObject({
    pull_request: 7,
    branch: 'change',
    ref: breaking.sha.slice(0, 8),
    failed: 1,
  });
  expect(artifact[`journal/${JOURNAL}`]).toBe(line);
  expect(linesOn('skill-evals/journal', JOURNAL)).toEqual([line.trim()]);

  expect(model.requests[0]?.headers['x-api-key']).toBe(MADE_UP_KEY);
  const written = JSON.stringify([broken, artifact, github.comments]);
  for (const secret of [MADE_UP_KEY, MADE_UP_TOKEN]) expect(written).not.toContain(secret);

  const asked = model.requests.length;
  const again = await step({ ...breaking, run: 1 }, options);
  expect([again.status, again.outputs.verdict, model.requests.length]).toEqual([1, 'fail', asked]);
  expect(again.summary).toContain('trials from the cache');
  expect(github.results.caches).toHaveLength(1);

  const fixed = await step(pullRequest(describedAs('Handles pdf forms.')), options);
  expect([fixed.status, fixed.outputs.verdict, besideSandbox(fixed)], fixed.log).toEqual([0, 'pass', []]);
  expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining('Skill evals passed')]);
  expect(linesOn('skill-evals/journal', JOURNAL)).toHaveLength(2);

  model.requests.length = 0;
  github.requests.length = 0;
  const docs = await step(pullRequest({ ...describedAs('Handles pdf work.'), 'docs/a.md': 'A' }), options);
  expect([docs.status, docs.outputs.verdict, model.requests], docs.log).toEqual([0, 'skipped', []]);
  expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining('No skill evals to run')]);
  expect(github.requests.filter((route) => !/comments|pulls/.test(route))).toEqual([]);
});
