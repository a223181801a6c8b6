import type { Vendor } from '../basics/vendor.js';
import { type Change, readChange } from '../changes/change.js';
import { loadSettings } from '../options/load.js';
import type { Settings } from '../options/schema.js';
import { planColumns } from '../plan/columns.js';
import { forecastOf } from '../plan/forecast.js';
import { digestOf } from '../plan/keys.js';
import { mayBeJudged, OFFLINE, type Plan } from '../plan/plan.js';
import { sharedBy, withoutJournals } from '../plan/select/impact.js';
import type { SelectedCase } from '../plan/selection.js';
import { findServers } from '../plan/servers.js';
import { parseShard, shardOf } from '../plan/shards.js';
import type { Forecast } from '../record/run-events.js';
import type { Policy, RunRecord } from '../record/run-record.js';
import { Recall } from '../run/cache/recall.js';
import { plannedSlots } from '../run/scheduler.js';
import { Contents } from '../run/staging/contents.js';
import { Scenes } from '../run/staging/scenes.js';
import type { Sources } from '../run/trial-runner.js';
import { type Credentials, readCredentials } from '../secrets/credentials.js';
import { type Ci, type EvaluateOptions, readOptions } from './evaluate-options.js';
import { type Survey, survey } from './find-and-select.js';

/** A run that is ready to start. Nothing has been spent, started or written to get here, so a dry run is this. */
export interface Preparation extends Survey {
  env: NodeJS.ProcessEnv;
  credentials: Credentials;
  change?: Change;
  contents: Contents;
  plan: Plan;
  policy: Policy;
  sources: Sources;
  forecast: Forecast;
  /** What it would use if every routing trial ended at its first request. */
  leastTokens: number;
  /** The APIs that a trial needs and that have no key. */
  keyless: Vendor[];
  /** Set where the plan is an offline estimate in place of the run that was asked for. */
  stopped?: RunRecord['stopped'];
}

/** More than one attempt at a bot's scenario is a sweep, which reports rates. */
function isSweep(settings: Settings, cases: SelectedCase[]): boolean {
  return settings.repeat !== undefined || cases.some((each) => (each.case.conversation?.bot?.launch?.repeat ?? 1) > 1);
}

function policyOf({ settings, selection: { cases } }: Survey): Policy {
  const fallback = isSweep(settings, cases) ? 'off' : settings.base ? 'regression' : 'strict';
  const { gate = fallback, minAccuracy, baseline } = settings;
  return { gate, minAccuracy, baseline, caseCount: cases.length };
}

function keylessIn(plan: Plan, credentials: Credentials): Vendor[] {
  const live = plan.cases.filter(
    ({ column, facts }) => column.model !== OFFLINE && !column.selfHosted && !column.faults && !facts.fault,
  );
  return [...new Set(live.flatMap(({ column }) => column.vendor ?? []))].filter((vendor) => !credentials[vendor]);
}

/** The APIs behind which a server of the user's own would serve this plan. */
function apisOf({ cases }: Plan, settings: Settings): Set<Vendor | 'judge'> {
  const live = cases.filter(({ column }) => column.model !== OFFLINE);
  const judges = live.flatMap((planned) => (mayBeJudged(planned, settings) && planned.column.judge) || []);
  return new Set([
    ...live.flatMap(({ column }) => column.agent.vendors ?? []),
    ...(settings.graderCli ? [] : judges.map(({ vendor, upstream }) => (upstream ? 'judge' : vendor))),
  ]);
}

/** More trials at once than a server works on would only push each other's prompts out of its cache. */
function jobsFor({ columns }: Plan, { jobs }: Settings): number | undefined {
  const slots = columns.flatMap(({ selfHosted }) => (selfHosted ? (selfHosted.server.slots ?? 1) : []));
  return jobs ?? (slots.length > 0 ? Math.min(...slots) : undefined);
}

/** Gives each case its digest, and counts its planned trials and those that the cache holds. */
async function countTrials(
  plan: Plan,
  policy: Policy,
  { scenes, recall }: Sources,
): Promise<{ trials: number; cached: number }[]> {
  const counts = [];
  for (const planned of plan.cases) {
    const slots = plannedSlots(planned.facts, policy);
    let cached = 0;
    // A case that cannot be staged is errored when its turn comes.
    const scene = planned.facts.fault ? undefined : await scenes.of(planned, 'head').catch(() => undefined);
    if (scene) {
      const { prompt, checks, reference, conversation } = planned.case;
      const expected = planned.facts.trigger ?? [checks, reference, conversation];
      planned.facts.digest = digestOf(scene.digest, prompt, expected).slice(0, 12);
      for (const slot of slots) {
        const key = await recall.keyOf(planned, slot);
        if (key && recall.cache.has(key)) cached++;
      }
    }
    counts.push({ trials: slots.length, cached });
  }
  return counts;
}

async function planRun(found: Survey, options: EvaluateOptions, ci: Ci): Promise<Omit<Preparation, 'change'>> {
  const { selection, head } = found;
  let { settings } = found;
  const env = options.env ?? process.env;
  const credentials = selection.cases.length > 0 ? await readCredentials(env, settings) : {};
  const groupOf = (selected: SelectedCase): string => ci.groupOf?.(selected, settings) ?? '';
  const share = settings.shard ? shardOf(selection.cases, parseShard(settings.shard), groupOf) : selection.cases;
  const lineup = { env, own: readOptions(options).ownAgents, credentials, servers: {} };
  const apis = apisOf(planColumns(selection.cases, share, { ...lineup, settings }), settings);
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

  const contents = new Contents(head);
  let baseContents: Promise<Contents> | undefined;
  const shared = withoutJournals(head.files.filter(sharedBy(settings.shared)), settings);
  const scenes = new Scenes(contents, () => (baseContents ??= found.base().then((base) => new Contents(base))), shared);
  const sources = { scenes, recall: new Recall(settings, credentials, scenes, env), renamed: selection.renamed };
  const policy = policyOf(found);
  const counts = await countTrials(plan, policy, sources);
  const forecast = await forecastOf(plan, counts, selection, settings);
  const { tokens: leastTokens } = await forecastOf(plan, counts, selection, { ...settings, maxToolCalls: 0 });
  const keyless = keylessIn(plan, credentials);
  return {
    ...found,
    settings,
    env,
    credentials,
    contents,
    plan,
    policy,
    sources,
    forecast,
    leastTokens,
    keyless,
    stopped,
  };
}

/** Finds, selects and plans, hands the result to `use`, and then removes the base's files. Throws `SetupError`. */
export async function withPreparation<T>(
  options: EvaluateOptions,
  ci: Ci,
  use: (preparation: Preparation) => T | Promise<T>,
): Promise<T> {
  const { given } = readOptions(options);
  const { root, base } = await loadSettings(given);
  const change = base === undefined ? undefined : await readChange(root, base, { exact: ci.exactBase });
  try {
    const found = await survey(given, ci.defaults ?? {}, change);
    return await use({ ...(await planRun(found, options, ci)), change });
  } finally {
    await change?.dispose();
  }
}
