import { randomUUID } from 'node:crypto';
import { digestOf } from '../basics/digest.js';
import { groupBy } from '../basics/group-by.js';
import { VERSION } from '../basics/version.js';
import { isVendorsModel } from '../models/choice.js';
import { valuesOf } from '../options/option-list.js';
import { askedOf, labelOf, mayBeJudged, type PlannedColumn } from '../plan/plan.js';
import { otherBaseUrl } from '../plan/servers.js';
import { parseShard } from '../plan/shards.js';
import { unloadedPlugins } from '../plan/unloaded-plugins.js';
import type { Column, Note, RunRecord } from '../record/run-record.js';
import type { EngineSummary } from '../run/engine.js';
import type { CasesRun } from '../run/run-cases.js';
import { VENDORS } from '../secrets/credentials.js';
import { redactCommand } from '../secrets/redact-command.js';
import type { UndecidedRecord } from '../verdict/decide.js';
import type { Ci } from './evaluate-options.js';
import type { Preparation } from './prepare.js';
import { readRevision } from './revision.js';

type RunStart = Pick<RunRecord, 'id' | 'startedAt' | 'revision' | 'pullRequest' | 'runUrl'>;

/** What has to be noted before the first trial. */
export async function noteStart(root: string, startedAt: Date, { head, pullRequest, runUrl }: Ci): Promise<RunStart> {
  const revision = await readRevision(root);
  return {
    id: randomUUID(),
    startedAt: startedAt.toISOString(),
    revision: revision && { ...revision, ...head },
    pullRequest,
    runUrl,
  };
}

function columnOf(
  column: PlannedColumn,
  seen: CasesRun['seen'][number] | undefined,
  { settings, selection }: Preparation,
): Column {
  const { cli, graderCli, effort } = settings;
  const judged = selection.cases.some((selected) => mayBeJudged(selected, settings));
  return {
    agent: column.agent.name,
    agentVersion: column.agent.version ?? null,
    model: seen?.model ?? column.model ?? null,
    effort: seen?.effort ?? effort ?? null,
    judge: (judged && (graderCli ? 'command' : (seen?.judge ?? column.judge?.id))) || null,
    asked: askedOf(column, settings),
    cli: cli && redactCommand(cli),
    graderCli: graderCli && redactCommand(graderCli),
  };
}

/** With a key and no open model's name, a base URL is taken for a proxy to the vendor. Only a reply shows otherwise. */
function uncheckedServer(
  { vendor, model, selfHosted }: PlannedColumn,
  answerer: string | undefined,
  env: NodeJS.ProcessEnv,
): Note[] {
  if (!vendor || selfHosted || !otherBaseUrl(vendor, env) || (model && !isVendorsModel(model))) return [];
  if (!answerer || isVendorsModel(answerer)) return [];
  const message = `${answerer} answered at ${VENDORS[vendor].url}, which was taken for a proxy to the vendor. So it was priced as the vendor's model, and not checked for tool calls, without which every should-not-trigger case passes. If the server is your own, unset the key or pass \`--model ${answerer}\`.`;
  return [{ code: 'unchecked-server', message }];
}

function notesOf({ plan, credentials, settings, env }: Preparation, trials: CasesRun & EngineSummary): Note[] {
  const notes = [
    ...trials.notes,
    ...unloadedPlugins(plan),
    ...plan.columns.flatMap((column, index) => uncheckedServer(column, trials.seen[index]?.model, env)),
  ];
  const vendors = new Set(plan.columns.flatMap(({ vendor, judge }) => [vendor, judge?.vendor]));
  for (const vendor of vendors) {
    const credential = vendor && credentials[vendor];
    if (credential?.via === 'direct' && trials.usage.requests > 0) notes.push(credential.note);
  }
  plan.columns.forEach((column, index) => {
    const names = [...(trials.seen[index]?.undescribed ?? [])].sort();
    if (names.length === 0) return;
    const message = `${labelOf(column)} listed these skills without their description, so the model saw only their names, as your users' would: ${names.join(', ')}.`;
    notes.push({ code: 'undescribed', message });
  });
  for (const { base, ...column } of plan.columns) {
    const [now, before] = [column, base ?? column].map((each) =>
      [labelOf(each), each.agent.version, each.effort].filter(Boolean).join(', '),
    );
    if (now !== before)
      notes.push({ code: 'base-agent', message: `The base runs on ${before}, and this change on ${now}.` });
  }
  if (settings.maxCost !== undefined && settings.maxTokens === undefined && trials.usage.costUsd === null) {
    const message =
      'A price is unknown, so `max-cost` counted those tokens at $10 a million in and $50 out. Set `prices`, or cap the run with `max-tokens`.';
    notes.push({ code: 'unknown-price', message });
  }
  return notes;
}

/** What a shard's own machine may set otherwise than the others'. */
const PER_MACHINE = [
  'sandbox',
  'sandbox-image',
  'mount',
  'device',
  'cache',
  'journal',
  'max-cost',
  'max-tokens',
  'judge-url',
  'grader-cli',
];

/** What all shards of a run have in common. The record's columns have the agents and models. */
function shardDigests({ settings, selection }: Preparation): Record<string, string> {
  const judging = valuesOf(
    settings,
    ({ name, from, cacheKey, arm }) =>
      (from !== 'head' || cacheKey !== 'none') && !PER_MACHINE.includes(name) && (!arm || name === 'bundled-skills'),
  );
  const cases = selection.cases.map(({ facts, case: { checks } }) => [
    facts.suite,
    facts.id,
    facts.mode,
    facts.prompt,
    checks,
  ]);
  return Object.fromEntries(
    Object.entries({ ...judging, cases }).map(([name, value]) => [name, digestOf(value).slice(0, 8)]),
  );
}

/** The run's record, up to what the gate decides. */
export function draftOf(start: RunStart, preparation: Preparation, trials: CasesRun & EngineSummary): UndecidedRecord {
  const { settings, selection, plan, head, change } = preparation;
  const { mode, paths, skill, only, tag, evals, botUrl, shard } = settings;
  const skills = new Map(head.project.skills.map((each) => [each.path, each]));
  const digestAt = (path: string): string => {
    const found = skills.get(path);
    return found ? head.fingerprints.ofList(head.ofSkill(found)) : '';
  };
  const written = selection.cases.filter(({ facts }) => !facts.former);
  const running = written.flatMap(({ suite }) => (suite.cases.length > 0 ? [[suite.path, suite] as const] : []));
  // A file that several skills share is one suite in the record, of none of them.
  const inFile = groupBy(head.project.suites, ({ path }) => path);
  const suites = [...new Map(running).values()].map((suite) =>
    (inFile.get(suite.path)?.length ?? 1) > 1 ? { ...suite, skill: undefined } : suite,
  );
  return {
    schema: 1,
    ...start,
    version: VERSION,
    durationMs: Date.now() - Date.parse(start.startedAt),
    estimate: preparation.forecast.estimate,
    policy: preparation.policy,
    columns: plan.columns.map((column, index) => columnOf(column, trials.seen[index], preparation)),
    base: change?.base ?? null,
    baseBranch: preparation.baseBranch,
    sandbox: trials.sandbox,
    filters: { mode, paths, skill, only, tag },
    evals,
    botUrl,
    shard: shard === undefined ? undefined : { ...parseShard(shard), digests: shardDigests(preparation) },
    stopped: trials.stopped ?? preparation.stopped,
    skills: selection.skills.map((each) => ({ ...each, digest: digestAt(each.path) })),
    suites: suites.map(({ path, dialect, skill, journal }) => ({
      path,
      dialect,
      skillPath: skill?.path ?? null,
      journal,
    })),
    caseChanges: selection.caseChanges,
    cases: trials.cases,
    problems: preparation.problems,
    notes: [...selection.notes, ...notesOf(preparation, trials)],
    usage: trials.usage,
  };
}
