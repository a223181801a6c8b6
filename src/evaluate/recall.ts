import { groupsOf } from '../basics/group-by.js';
import { memoize } from '../basics/memoize.js';
import { type EarlierRuns, readEarlierRuns } from '../journal/earlier-runs.js';
import { type Entry, entriesByCase, type PastQuery, pastOf } from '../journal/past.js';
import { type TrialUsage, usageIn } from '../journal/past-usage.js';
import { caseName } from '../journal/record.js';
import { isOfAgent, ofLatestModel, type Subject, wasAnswered, wasAskedAlike } from '../journal/same-subject.js';
import type { Settings } from '../options/schema.js';
import { askedOf, modelOf, OFFLINE, type Plan, type PlannedCase, type PlannedColumn } from '../plan/plan.js';
import type { Selection } from '../plan/selection.js';
import type { CaseFacts } from '../record/case-result.js';
import type { ArmInputs } from '../run/staging/arm-inputs.js';
import { redactCommand } from '../secrets/redact-command.js';
import { beliefOf } from '../verdict/belief.js';
import { isReliable } from '../verdict/retrial.js';
import { noteConditions, noteDigests } from './digests.js';
import { readRevision } from './revision.js';

export interface Recalled {
  earlier: EarlierRuns;
  /** By the plan's cases: what a trial used in earlier runs. */
  usage: (TrialUsage | undefined)[];
}

interface Recalling {
  plan: Plan;
  selection: Selection;
  settings: Settings;
  env: NodeJS.ProcessEnv;
  inputs: ArmInputs;
  /** The base's commit, and its branch. */
  base?: string;
  baseBranch?: string;
}

function subjectOf(column: PlannedColumn, settings: Settings): Subject {
  const cli = settings.cli && redactCommand(settings.cli);
  return { agent: column.agent.name, model: modelOf(column) ?? null, cli, asked: askedOf(column, settings) };
}

/** The cases that other shards run, in each column that has some of this shard's. */
function inOtherShards({ plan, selection, settings }: Recalling): PlannedCase[] {
  if (!settings.shard) return [];
  return groupsOf(plan.cases, ({ facts }) => facts.column).flatMap((own) => {
    const [{ column, facts, suite }] = own;
    const here = new Set(own.map((planned) => planned.facts.position));
    return selection.cases
      .filter((each, position) => !here.has(position) && each.suite.target === suite.target)
      .map(({ before, ...each }) => ({ ...each, column, facts: { ...each.facts, column: facts.column } }));
  });
}

/**
 * A run passes only if something passed for each changed skill, and some skill fired. Where no reliable case can be
 * counted on for that, flaky ones are tried again as if they had no history.
 */
function keepWitnesses(cases: CaseFacts[]): void {
  const firing = cases.filter(({ mode, trigger }) => mode === 'routing' && trigger?.expect === 'fire');
  const groups = [
    ...groupsOf(cases, ({ column, skillPath }) => `${column} ${skillPath}`),
    ...groupsOf(firing, ({ column }) => column),
  ].map((group) => group.flatMap(({ past }) => past ?? []));
  for (const pasts of groups.filter((each) => !each.some(({ runs }) => isReliable(beliefOf(runs))))) {
    for (const past of pasts) if (past.runs.some(({ passed }) => passed > 0)) past.steers = false;
  }
}

/** With no base, the checkout's branch stands for one, unless another is named and no pull request has gone into this. */
async function mergedContent(
  run: Recalling,
  earlier: EarlierRuns,
): Promise<Pick<PastQuery, 'branches' | 'isUnmerged'>> {
  const { base, baseBranch, settings } = run;
  if (base) return { branches: baseBranch ? [baseBranch] : ['main', 'master'] };
  const own = (await readRevision(settings.root))?.branch;
  if (!baseBranch) return { branches: own ? [own] : ['main', 'master', 'HEAD'] };
  if (!own || own === 'HEAD' || own === baseBranch) return { branches: [baseBranch] };
  const isTarget = [...earlier.values()].flat().some((line) => line.pull_request && line.base_branch === own);
  return isTarget ? { branches: [own] } : { branches: [baseBranch], isUnmerged: true };
}

/** Reads the journals, and gives each case that the change leaves as it is its `past`. */
export async function recall(run: Recalling): Promise<Recalled> {
  const { plan, selection, settings, env, base } = run;
  for (const planned of plan.cases) noteConditions(planned, settings, env);
  const suites = new Map(selection.cases.map(({ suite }) => [suite.path, suite]));
  const earlier = await readEarlierRuns([...suites.values()], settings, base);
  if (![...earlier.values()].some((lines) => lines.length > 0)) return { earlier, usage: [] };

  const merged = await mergedContent(run, earlier);
  const entriesIn = memoize((column: PlannedColumn) =>
    memoize((suite: string): Map<string, Entry[]> => {
      const subject = subjectOf(column, settings);
      const ofAgent = earlier.get(suite)?.filter((line) => column.model !== OFFLINE && isOfAgent(line, subject)) ?? [];
      const alike = ofAgent.filter((line) => wasAskedAlike(line, subject));
      if (base) return entriesByCase(ofLatestModel(alike));
      // A change of model is the drift that matters most.
      return entriesByCase(alike.some(wasAnswered) || plan.columns.length > 1 ? alike : ofLatestModel(ofAgent));
    }),
  );
  const entriesOf = ({ column, facts }: PlannedCase): Entry[] =>
    entriesIn(column)(facts.suite).get(caseName(facts)) ?? [];

  const others = inOtherShards(run).filter((planned) => entriesOf(planned).length > 0);
  for (const planned of others) {
    noteDigests(planned, run.inputs);
    noteConditions(planned, settings, env);
  }
  const all = [...plan.cases, ...others];
  for (const planned of all) {
    const { facts, column } = planned;
    if (!(base ? facts.baseDigest : facts.digest)) continue;
    const past = pastOf(entriesOf(planned), facts, { ...merged, agentVersion: column.agent.version, now: Date.now() });
    if (past) facts.past = past;
  }
  keepWitnesses(all.map(({ facts }) => facts));

  const usage = plan.cases.map((planned) => usageIn(entriesOf(planned), planned.facts.mode));
  // A new case is taken to be like another of its suite.
  const kindOf = ({ facts }: PlannedCase): string => `${facts.column} ${facts.mode} ${facts.suite}`;
  const ofKind = new Map(plan.cases.flatMap((planned, at) => (usage[at] ? [[kindOf(planned), usage[at]]] : [])));
  return { earlier, usage: plan.cases.map((planned, at) => usage[at] ?? ofKind.get(kindOf(planned))) };
}
