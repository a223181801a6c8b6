import { sep } from 'node:path';
import { messageOf, SetupError } from '../basics/problem.js';
import { addGitConfig } from '../git/git.js';
import { openActionsCache } from '../github/actions-cache.js';
import { readTrigger } from '../github/event.js';
import { log } from '../github/log.js';
import { createRedactor } from '../secrets/redact.js';
import { announce, settle } from './announce.js';
import { run } from './commands/run.js';
import { type JobResult, openJob, type Unevaluated, unevaluated } from './job.js';

/** After a cancellation the runner waits 7.5 s. The run has most of that to end, and publishing has the rest. */
const WIND_DOWN_MS = 5_000;
const LAST_MOMENT_MS = 6_500;

// The toolkit's own dependencies would fill the log with warnings that no user can act on.
process.noDeprecation = true;
if (process.env.GITHUB_WORKSPACE) {
  process.chdir(process.env.GITHUB_WORKSPACE);
  // In a `container:` job the checkout belongs to another user, and git would refuse it.
  addGitConfig(process.env, [['safe.directory', process.cwd().replaceAll(sep, '/')]]);
}
const cancellation = new AbortController();
const job = openJob(cancellation.signal);
const cache = openActionsCache(job.env, job.inputs.name, job.given.shard);

/** Undefined after a plan, whose verdict other jobs give. */
async function perform(): Promise<JobResult | undefined> {
  job.trigger = await readTrigger(job.env, job.api);
  if (job.faults.length > 0) throw new SetupError(job.faults);
  if (job.inputs.command === 'publish') return (await import('./commands/publish.js')).publish(job);
  if (job.inputs.command === 'plan' && (await (await import('./commands/plan.js')).plan(job))) return undefined;
  return run(job, cache);
}

/** GitHub masks secrets in the log, and not in a comment or an artifact. */
function explain(error: unknown): Unevaluated {
  const { 'anthropic-api-key': KEY, 'github-token': TOKEN } = job.inputs;
  const redact = createRedactor({ ...job.env, KEY, TOKEN });
  if (error instanceof SetupError) {
    return { cause: 'set-up', problems: error.problems.map((each) => ({ ...each, message: redact(each.message) })) };
  }
  if (error instanceof Error) log('info', redact(error.stack ?? ''));
  return unevaluated('crash', `skill-evals failed: ${redact(messageOf(error))}`, 'The log has a stack trace.');
}

const cancelled = new Promise<Unevaluated>((resolve) => {
  const cancel = (): void => {
    cancellation.abort();
    setTimeout(resolve, WIND_DOWN_MS, unevaluated('cancelled', 'The job was cancelled.', 'Run it again.')).unref();
    setTimeout(() => process.exit(), LAST_MOMENT_MS).unref();
  };
  process.on('SIGINT', cancel).on('SIGTERM', cancel);
});

let isDecided = false;
// The toolkit throws from its streams' listeners, and Node would print that unescaped and exit with 1.
const crashed = new Promise<Unevaluated>((resolve) => {
  process.on('uncaughtException', (error) => {
    if (isDecided) log('warning', `The result may not have been published everywhere: ${messageOf(error)}`);
    else resolve(explain(error));
  });
});

const ending = await Promise.race([perform().catch(explain), cancelled, crashed]);
isDecided = true;
// Ends the trials of a run that a crash left behind.
cancellation.abort();
if (ending) {
  await settle(job, ending);
  await Promise.all([announce(job, ending), cache.save()]);
}
