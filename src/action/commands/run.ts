import { SetupError } from '../../basics/problem.js';
import { evaluateIn } from '../../evaluate/evaluate.js';
import type { Ci } from '../../evaluate/evaluate-options.js';
import { withPreparation } from '../../evaluate/prepare.js';
import type { ActionsCache } from '../../github/actions-cache.js';
import { setUpBubblewrap } from '../../github/hosted-runner.js';
import { log } from '../../github/log.js';
import { type Machine, machineFinder } from '../../github/machines.js';
import { loadSettings } from '../../options/load.js';
import { OFFLINE } from '../../plan/plan.js';
import type { SelectedCase } from '../../plan/selection.js';
import type { Shard } from '../../plan/shards.js';
import type { Reporter } from '../../record/run-events.js';
import { terminalReporter } from '../../report/terminal.js';
import { NO_SANDBOX } from '../../sandbox/open-sandbox.js';
import type { ActionContext, Evaluated } from '../action-context.js';
import { ciOptionsOf, withoutEstimate } from '../ci-options.js';
import { fetchHistory } from '../history.js';

const USE_THE_PLAN = 'Take `shard` and `runs-on` from the matrix that `command: plan` outputs.';

/** Tells the merge on which operating systems this shard runs. Throws `SetupError` on the wrong runner. */
function systemsOf(machines: Machine[], system = ''): Pick<Shard, 'system' | 'systems'> {
  if (new Set(machines.map((machine) => JSON.stringify(machine))).size > 1) {
    throw SetupError.of('shard', 'There are fewer shards than kinds of runner that the skills need.', USE_THE_PLAN);
  }
  const systems = machines[0]?.runners.flatMap((runner) => runner.system ?? []) ?? [];
  if (systems.length > 0 && !systems.includes(system)) {
    throw SetupError.of(
      'shard',
      `This shard needs ${systems.join(' or ')}, and this runner has ${system}.`,
      USE_THE_PLAN,
    );
  }
  return systems.length > 1 ? { system, systems } : {};
}

export const NO_CACHE: ActionsCache = { restore: async () => {}, save: async () => {} };

/** What a caller adds to a run. `check` throws `SetupError` for cases that must not start. */
interface Guard extends Pick<Ci, 'amend'> {
  check?(cases: SelectedCase[]): void;
}

/** `command: run`. */
export async function run(context: ActionContext, cache: ActionsCache, guard: Guard = {}): Promise<Evaluated> {
  const { env, signal } = context;
  const { ci, options, warnings } = await ciOptionsOf(context);
  const settings = await loadSettings(options, ci.defaults);
  const machineOf = machineFinder();
  let systems: Pick<Shard, 'system' | 'systems'> = {};
  const hooks: Ci = {
    groupOf: (...selected) => JSON.stringify(machineOf(...selected)),
    async afterSelection(cases, planned) {
      guard.check?.(cases);
      const machines = planned.shard ? cases.map((each) => machineOf(each, planned)) : [];
      systems = systemsOf(machines, env.RUNNER_OS);
      const usesCache = planned.cache && !planned.model.includes(OFFLINE);
      await Promise.all([usesCache && cache.restore(), fetchHistory(context, planned)]);
    },
    async beforeTrials() {
      if (['auto', 'bubblewrap'].includes(settings.sandbox)) await setUpBubblewrap(env, (text) => log('info', text));
    },
    afterVerdict: context.inputs.suggest
      ? async (...given) => (await import('../../improve/suggest.js')).withSuggestion(...given)
      : undefined,
    amend: (draft) =>
      withoutEstimate({
        ...(guard.amend?.(draft) ?? draft),
        shard: draft.shard && { ...draft.shard, ...systems },
        problems: [...draft.problems, ...warnings],
      }),
  };

  let evaluated: Evaluated | undefined;
  const keepResult: Reporter = (event) => {
    if (event.type === 'finished') evaluated = { record: event.record, folder: event.output, settings };
    if (event.type === 'message' && event.text.startsWith(NO_SANDBOX) && !ci.secretsWithheld) {
      const remedy = "A skill can read this job's secrets. Install bubblewrap, or set `sandbox: none` to accept that.";
      log('warning', `${event.text} ${remedy}`);
    }
  };
  const reporters = [terminalReporter({ stream: process.stdout, env, debug: settings.debug }), keepResult];
  const thrown = await evaluateIn({ ...ci, ...hooks }, { ...options, env, signal, reporters }).catch(
    (error: unknown) => error,
  );
  // A late `SetupError` follows a record that tells of it, and that is published like any other.
  if (!evaluated) throw thrown;
  return evaluated;
}

/** The run of a change that selects no case, which starts nothing and needs no key. Undefined for any other. */
export async function runIfEmpty(context: ActionContext): Promise<Evaluated | undefined> {
  // Under these, the checkout is not of the change.
  if (context.trigger.upstream || context.trigger.askedBy) return undefined;
  const { ci, options } = await ciOptionsOf(context);
  if (!options.base) return undefined;
  const isEmpty = await withPreparation(
    { ...options, env: context.env },
    ci,
    ({ selection }) => selection.cases.length === 0,
  );
  return isEmpty ? run(context, NO_CACHE) : undefined;
}
