import { messageOf, SetupError } from '../basics/problem.js';
import { openActionsCache } from '../github/actions-cache.js';
import { mayWriteCache } from '../github/cache-access.js';
import { openCheckout } from '../github/checkout.js';
import { readTrigger } from '../github/event.js';
import { log } from '../github/log.js';
import { createRedactor } from '../secrets/redact.js';
import { type JobResult, readContext, type Unevaluated, unevaluated } from './action-context.js';
import { run } from './commands/run.js';
import { withCommand } from './fork/authorize.js';
import { reportSettled } from './fork/settled.js';
import { recordResult, reportResult } from './report-result.js';
import { markAttempt, mayBePublished } from './result-artifacts.js';

/** After a cancellation the runner waits 7.5 s. The run gets 5 s to stop, and the process exits at 6.5 s. */
const STOP_RUN_MS = 5_000;
const EXIT_MS = 6_500;

// The toolkit's own dependencies would fill the log with warnings that no user can act on.
process.noDeprecation = true;
if (process.env.GITHUB_WORKSPACE) process.chdir(process.env.GITHUB_WORKSPACE);
const cancellation = new AbortController();
const context = readContext(cancellation.signal);
const cache = openActionsCache(context.env, context.inputs.name, context.given.shard);

/** Undefined where other jobs give the verdict, or have given it. */
async function runCommand(): Promise<JobResult | undefined> {
  context.trigger = await readTrigger(context.env, context.api);
  if (context.attempt > 1 && context.inputs.artifact && mayBePublished(context)) await markAttempt(context);
  if (context.inputProblems.length > 0) throw new SetupError(context.inputProblems);
  if (context.inputs.command === 'accept') return (await import('./commands/accept.js')).accept(context);
  if (await reportSettled(context)) return undefined;
  context.trigger = await withCommand(context);
  await openCheckout(context.given.root ?? '.', context.inputs['github-token']);
  if (context.inputs.command === 'publish') return (await import('./commands/publish.js')).publish(context);
  if (context.inputs.command === 'plan' && (await (await import('./commands/plan.js')).plan(context))) return undefined;
  const { askedBy, head, baseBranch } = context.trigger;
  if (!askedBy) return run(context, cache);
  return (await import('./fork/run-fork.js')).runFork(context, head?.commit ?? '', baseBranch ?? '');
}

/** GitHub masks secrets in the log, and not in a comment or an artifact. */
function resultOfError(error: unknown): Unevaluated {
  const { 'anthropic-api-key': KEY, 'github-token': TOKEN } = context.inputs;
  const redact = createRedactor({ ...context.env, KEY, TOKEN });
  if (error instanceof SetupError) {
    return { cause: 'set-up', problems: error.problems.map((each) => ({ ...each, message: redact(each.message) })) };
  }
  if (error instanceof Error) log('info', redact(error.stack ?? ''));
  return unevaluated('crash', `skill-evals failed: ${redact(messageOf(error))}`, 'The log has a stack trace.');
}

const cancelled = new Promise<Unevaluated>((resolve) => {
  const cancel = (): void => {
    cancellation.abort();
    setTimeout(resolve, STOP_RUN_MS, unevaluated('cancelled', 'The job was cancelled.', 'Run it again.')).unref();
    setTimeout(() => process.exit(), EXIT_MS).unref();
  };
  process.on('SIGINT', cancel).on('SIGTERM', cancel);
});

let isDecided = false;
// The toolkit throws from its streams' listeners, and Node would print that unescaped and exit with 1.
const crashed = new Promise<Unevaluated>((resolve) => {
  process.on('uncaughtException', (error) => {
    if (isDecided) log('warning', `The result may not have been published everywhere: ${messageOf(error)}`);
    else resolve(resultOfError(error));
  });
});

const result = await Promise.race([runCommand().catch(resultOfError), cancelled, crashed]);
isDecided = true;
// Ends the trials of a run that a crash left behind.
cancellation.abort();
if (result) {
  await recordResult(context, result);
  await Promise.all([reportResult(context, result), mayWriteCache(context.env) && cache.save()]);
}
