// The workflows that we hand out, under a real runner, with the real Claude Code and a scripted model.
import { beforeEach, expect, test } from 'vitest';
import { MADE_UP_KEY } from '../../servers/model.js';
import { actRunner, exampleWorkflow, NO_ACT } from '../../support/act.js';
import { engineEnv, IMAGE, NO_ENGINE } from '../../support/containers.js';
import { skillFile } from '../../support/folders.js';
import { byId, negative, positive, skill, suite } from '../../support/library.js';
import { hostedRepository } from '../../support/runner.js';

const PROJECT = skill('pdf', suite(positive('fill', 'Fill this pdf'), negative('poem', 'Write a poem')));
const describedAs = (description: string) => ({ 'skills/pdf/SKILL.md': skillFile('pdf', description) });

beforeEach(({ skip }) => skip(NO_ACT !== undefined, NO_ACT));

test('a job can run its trials in containers', { timeout: 600_000 }, async ({ skip }) => {
  skip(NO_ENGINE !== undefined, NO_ENGINE);
  const hosted = await hostedRepository(PROJECT);
  const act = await actRunner(hosted);
  const { status, log, record, comments } = await act(hosted.pullRequest(describedAs('Handles pdf forms.')), {
    workflow: exampleWorkflow('single-job.yml'),
    inputs: { sandbox: 'docker', 'sandbox-image': IMAGE ?? '' },
    env: { ...engineEnv(), ANTHROPIC_BASE_URL: hosted.model.url },
    secrets: { ANTHROPIC_API_KEY: MADE_UP_KEY },
  });
  expect(status, log).toBe(0);
  expect(byId(record)).toEqual({ fill: 'passed', poem: 'passed' });
  expect(JSON.stringify(record)).toContain('"sandbox":"docker"');
  expect(comments).toEqual([expect.stringContaining('Skill evals passed')]);
});
