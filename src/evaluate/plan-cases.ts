import type { Vendor } from '../basics/vendor.js';
import type { Settings } from '../options/schema.js';
import { planColumns } from '../plan/columns.js';
import { mayBeJudged, OFFLINE, type Plan } from '../plan/plan.js';
import { armChange } from '../plan/select/base-settings.js';
import type { SelectedCase } from '../plan/selection.js';
import { findServers } from '../plan/servers.js';
import { parseShard, shardOf } from '../plan/shards.js';
import type { RunRecord } from '../record/run-record.js';
import { type Credentials, readCredentials } from '../secrets/credentials.js';
import { type Ci, type EvaluateOptions, readOptions } from './evaluate-options.js';
import type { ProjectSelection } from './find-and-select.js';

export interface PlanWithAccess {
  plan: Plan;
  settings: Settings;
  env: NodeJS.ProcessEnv;
  credentials: Credentials;
  /** The APIs that a trial needs and that have no key. */
  keyless: Vendor[];
  /** Set where the plan is an offline estimate in place of the run that was asked for. */
  stopped?: RunRecord['stopped'];
}

function keylessIn(plan: Plan, credentials: Credentials): Vendor[] {
  const live = plan.cases.filter(
    ({ column, facts }) => column.model !== OFFLINE && !column.selfHosted && !column.faults && !facts.fault,
  );
  return [...new Set(live.flatMap(({ column }) => column.vendor ?? []))].filter((vendor) => !credentials[vendor]);
}

/** The APIs behind which a server of the user's own would serve this plan. */
function apisOf({ cases }: Plan, settings: Settings, asksJudge = false): Set<Vendor | 'judge'> {
  const live = cases.filter(({ column }) => column.model !== OFFLINE);
  const judges = live.flatMap(
    (planned) => ((asksJudge || mayBeJudged(planned, settings)) && planned.column.judge) || [],
  );
  return new Set([
    ...live.flatMap(({ column }) => [column, column.base].flatMap((each) => each?.agent.vendors ?? [])),
    ...(settings.graderCli ? [] : judges.map(({ vendor, upstream }) => (upstream ? 'judge' : vendor))),
  ]);
}

/** More trials at once than a server works on would only push each other's prompts out of its cache. */
function jobsFor({ columns }: Plan, { jobs }: Settings): number | undefined {
  const slots = columns.flatMap(({ selfHosted }) => (selfHosted ? (selfHosted.server.slots ?? 1) : []));
  return jobs ?? (slots.length > 0 ? Math.min(...slots) : undefined);
}

/** Gives this shard's cases their agents and models, by the keys and servers that are there. */
export async function planCases(found: ProjectSelection, options: EvaluateOptions, ci: Ci): Promise<PlanWithAccess> {
  const { selection } = found;
  let { settings } = found;
  const env = options.env ?? process.env;
  const credentials = selection.cases.length > 0 ? await readCredentials(env, settings) : {};
  const groupOf = (selected: SelectedCase): string => ci.groupOf?.(selected, settings) ?? '';
  const share = settings.shard ? shardOf(selection.cases, parseShard(settings.shard), groupOf) : selection.cases;
  const base = found.baseSettings && armChange(settings, found.baseSettings) ? found.baseSettings : undefined;
  const lineup = { base, env, own: readOptions(options).ownAgents, credentials, servers: {} };
  const apis = apisOf(planColumns(selection.cases, share, { ...lineup, settings }), settings, ci.asksJudge);
  const servers = await findServers(apis, { settings, env, credentials, secretsWithheld: ci.secretsWithheld });
  let plan = planColumns(selection.cases, share, { ...lineup, servers, settings });
  let stopped: RunRecord['stopped'];
  if (ci.withoutKey !== undefined && keylessIn(plan, credentials).length > 0) {
    stopped = { cause: 'no-key', message: ci.withoutKey };
    settings = { ...settings, agent: [], agentVersion: undefined, model: [OFFLINE], effort: undefined, cli: undefined };
    plan = planColumns(selection.cases, share, { ...lineup, own: [], settings });
  }
  settings = { ...settings, jobs: jobsFor(plan, settings) };
  if (share.length > 0) await ci.afterSelection?.(share, settings);
  return { plan, settings, env, credentials, keyless: keylessIn(plan, credentials), stopped };
}
