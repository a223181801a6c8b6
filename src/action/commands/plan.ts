import { counted } from '../../basics/phrases.js';
import { clip, plainText } from '../../basics/plain-text.js';
import type { Problem } from '../../basics/problem.js';
import { withPreparation } from '../../evaluate/prepare.js';
import { log } from '../../github/log.js';
import { machineFinder } from '../../github/machines.js';
import { type Matrix, matrixOf } from '../../github/matrix.js';
import type { Forecast } from '../../record/run-events.js';
import { markdownFence } from '../../report/markdown-text.js';
import { renderForecast } from '../../report/terminal.js';
import type { ActionContext } from '../action-context.js';
import { ciOptionsOf } from '../ci-options.js';
import { uploadResult } from '../result-artifacts.js';
import { setOutput, writeSummary } from '../step-results.js';

function describe(forecast: Forecast, { jobs, heldBack }: Matrix): string {
  const lines = jobs.map((job) => `  • shard ${job.shard} on ${job['runs-on'].join(', ')}`);
  return plainText([renderForecast(forecast), ...heldBack, counted(jobs.length, 'job'), ...lines].join('\n'));
}

/** `command: plan`. Resolves to false where no case is selected, so that the caller runs it and reports a verdict. */
export async function plan(context: ActionContext): Promise<boolean> {
  const { inputs, trigger, env } = context;
  const { ci, options } = await ciOptionsOf(context);
  const find = machineFinder();
  // This job needs no key, and the forecast is for the jobs that have one.
  const { forecast, matrix, selected } = await withPreparation(
    { ...options, shard: undefined, env },
    { ...ci, withoutKey: undefined },
    ({ selection: { cases }, settings, forecast }) => {
      const labels = trigger.pullRequest?.labels;
      const matrix = matrixOf(cases, { machineOf: (each) => find(each, settings), shards: inputs.shards, labels });
      return { forecast, matrix, selected: cases.length > 0 };
    },
  );
  setOutput('matrix', { include: matrix.jobs });
  setOutput('jobs', matrix.jobs.length);
  if (!selected) return false;

  const text = describe(forecast, matrix);
  log('info', text);
  await writeSummary(`### Skill evals: the plan\n\n${markdownFence(clip(text, 200_000), 'text')}\n`);
  const remedy = 'Add the label, and let the workflow start again.';
  const problems = matrix.heldBack.map((message): Problem => ({ level: 'error', code: 'held-back', message, remedy }));
  // Uploaded even with no problems, to replace the artifact of an earlier attempt.
  await uploadResult(context, { cause: 'held-back', problems });
  return true;
}
