import type { Agent } from '../agents/agent.js';
import { DEFAULT_MODELS } from '../agents/default-models.js';
import type { Problem } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import { needsJudge } from '../grade/needs.js';
import { type ModelChoice, splitJudge } from '../models/choice.js';
import type { SelfHostedModel } from '../models/server.js';
import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Arm } from '../record/trial.js';
import type { SelectedCase } from './selection.js';

export const OFFLINE = 'offline';

/** One agent with one model. */
export interface PlannedColumn {
  agent: Agent;
  /** As asked for; undefined leaves it to the agent. */
  model?: string;
  /** The user's name for a self-hosted model, whose `model` is the server's. */
  askedAs?: string;
  effort?: string;
  bundledSkills?: boolean;
  /** What the base arm runs on, where the change edits the agent or the model. */
  base?: PlannedColumn;
  /** The API that it will use, if any. */
  vendor?: Vendor;
  /** Present where the model is on the user's own server. */
  selfHosted?: SelfHostedModel;
  judge?: ModelChoice;
  /** Why its server or its judge's cannot be used. That stops a run, and not a plan. */
  faults?: Problem[];
  /** It runs outside the sandbox: a command, an endpoint or a bot. */
  onHost: boolean;
}

export interface PlannedCase extends Omit<SelectedCase, 'facts' | 'before'> {
  facts: CaseFacts;
  column: PlannedColumn;
  before?: PlannedCase;
}

export interface Plan {
  columns: PlannedColumn[];
  /** Column by column. */
  cases: PlannedCase[];
}

/** The case with the agent and model of this arm. */
export function onArm(planned: PlannedCase, arm: Arm): PlannedCase {
  return arm === 'base' && planned.column.base ? { ...planned, column: planned.column.base } : planned;
}

/** The columns of both arms. */
export function allColumns({ columns }: Plan): PlannedColumn[] {
  return columns.flatMap((column) => (column.base ? [column, column.base] : column));
}

/** `prices`, where a price under the user's name for a self-hosted model also stands under the server's. */
export function pricesFor(plan: Plan, { prices, judgeModel }: Settings): Settings['prices'] {
  const names = allColumns(plan).flatMap(({ model, askedAs, judge }) => [
    [model, askedAs],
    judge?.upstream?.selfHosted ? [judge.id, splitJudge(judgeModel).id] : [],
  ]);
  const served = names.flatMap(([id, asked]) => (id && asked && prices[asked] ? [[id, prices[asked]]] : []));
  return { ...Object.fromEntries(served), ...prices };
}

/** The model that a column is expected to ask for. */
export function modelOf({ agent, model, vendor }: PlannedColumn): string | undefined {
  return model ?? (vendor && vendor !== agent.vendors?.[0] ? DEFAULT_MODELS[vendor] : agent.defaultModel);
}

/** The model, effort and judge as they were asked for. */
export function askedOf(column: PlannedColumn, { effort, judgeModel }: Settings): (string | null)[] {
  return [(column.selfHosted ? column.askedAs : column.model) ?? null, effort ?? null, judgeModel ?? null];
}

export function labelOf(column: PlannedColumn): string {
  return [column.agent.name, modelOf(column)].filter(Boolean).join(' / ');
}

/** Whether a trial of this case may ask the judge. A hook can, and the judge also plays a simulated user. */
export function mayBeJudged({ facts, suite, case: own }: SelectedCase, { exact }: Settings): boolean {
  return facts.mode === 'behavior' && (needsJudge(own.checks, exact) || Boolean(own.conversation ?? suite.hooks));
}
