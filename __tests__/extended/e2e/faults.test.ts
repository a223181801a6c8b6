import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { NO_BUBBLEWRAP, pulse } from '../../sandbox/setting.js';
import { cleanEnv, run, scriptedModel, startNode } from '../../support/cli.js';
import { endings, errandOf, errands, running } from '../../support/errands.js';
import { folder } from '../../support/folders.js';
import { CLI } from '../../support/paths.js';
import { contentsOf, processesIn } from '../../support/traces.js';

beforeEach(({ skip }) => skip(NO_BUBBLEWRAP !== undefined, NO_BUBBLEWRAP));

test.each([
  ['SIGINT', 'bubblewrap'],
  ['SIGTERM', 'none'],
] as const)(
  '%s under sandbox %s ends every process and leaves an inconclusive record of what was done',
  async (signal, sandbox) => {
    const model = await scriptedModel(running({ stuck: `(setsid ${pulse('orphan')} &); tail -f /dev/null` }));
    const [TMPDIR, output] = [folder(), folder()];
    const args = [
      'run',
      '--yes',
      '--sandbox',
      sandbox,
      '--jobs',
      '1',
      '--output',
      output,
      '--summary',
      join(output, 'summary.md'),
    ];
    const { child, done } = startNode(
      CLI,
      args,
      errands(['quick', 'stuck', 'waiting']),
      cleanEnv({ ...model.env, TMPDIR }),
    );
    await expect
      .poll(() => processesIn(TMPDIR), { timeout: 90_000 })
      .toEqual(expect.arrayContaining(['tail', 'sleep']));
    await expect.poll(() => Object.keys(contentsOf(output)).join(), { timeout: 20_000 }).toMatch(/quick.*trial\.json/);
    const sent = performance.now();
    child.kill(signal);
    const { status, stderr } = await done;
    // A runner kills a cancelled step 7.5 s after its first signal, so this is a promise and not a benchmark.
    expect(performance.now() - sent).toBeLessThan(7000);
    expect(status, stderr).toBe(3);
    const record = JSON.parse(readFileSync(join(output, 'run.json'), 'utf8'));
    expect(record).toMatchObject({ verdict: 'inconclusive', stopped: { cause: 'interrupted' } });
    expect(endings(record)).toMatchObject({ quick: 'passed', stuck: 'stopped' });
    expect(readFileSync(join(output, 'summary.md'), 'utf8')).toMatch(/inconclusive.*interrupted/is);
    expect([processesIn(TMPDIR), readdirSync(TMPDIR)]).toEqual([[], []]);
  },
);

test('a hung agent, a cut stream and a killed worker each cost their own trial, and leave nothing behind', async () => {
  const otherwise = running({ killed: 'kill -9 $PPID' });
  const model = await scriptedModel((request) => {
    if (errandOf(request) === 'hung') return { hang: true };
    if (errandOf(request) !== 'cut') return otherwise(request);
    // After a cut Claude Code asks once more, for a plain reply.
    return request.body.stream ? { cut: true } : { status: 500, headers: { 'x-should-retry': 'false' } };
  });
  const TMPDIR = folder();
  const root = errands(['first', { id: 'hung', timeout: 3 }, 'cut', 'killed', 'last']);
  const { status, stderr, record } = await run(root, ['--sandbox', 'bubblewrap'], { ...model.env, TMPDIR });
  expect(status, stderr).toBe(3);
  expect(endings(record)).toEqual({ first: 'passed', hung: 'model', cut: 'model', killed: 'crash', last: 'passed' });
  expect([processesIn(TMPDIR), readdirSync(TMPDIR)]).toEqual([[], []]);
});
