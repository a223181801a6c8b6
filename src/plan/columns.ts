import type { Agent } from '../agents/agent.js';
import { agentNamed, DEFAULT_AGENT } from '../agents/registry.js';
import { commandAgent } from '../agents/targets/command.js';
import { targetAgent } from '../agents/targets/target.js';
import { chooseJudge, vendorOfModel } from '../models/choice.js';
import type { Settings } from '../options/schema.js';
import { SetupError } from '../problem.js';
import type { Credentials } from '../sandbox/credentials.js';
import type { Suite } from '../suites/case.js';
import { OFFLINE, type Plan, type PlannedColumn } from './plan.js';
import type { SelectedCase } from './selection.js';

export interface Lineup {
  settings: Settings;
  env: NodeJS.ProcessEnv;
  /** A library user's own agents. */
  own: Agent[];
  credentials: Credentials;
}

/** A bot is driven by its scenario, so its column needs only a name. */
const BOT: Agent = { name: 'bot', open: () => Promise.reject(new Error('A bot has no sessions.')) };

function columnOf(agent: Agent, model: string | undefined, onHost: boolean, lineup: Lineup): PlannedColumn {
  const { vendors = [] } = agent;
  const implied = vendors.find((vendor) => model !== undefined && vendor === vendorOfModel(model));
  const vendor =
    (implied ? [implied] : vendors).find((each) => lineup.credentials[each]?.via === 'gateway') ??
    implied ??
    vendors[0];
  const judge = model === OFFLINE ? undefined : chooseJudge(lineup.settings, vendor, lineup.env);
  return { agent, model, vendor, judge, onHost };
}

function agentsOf({ settings, env, own }: Lineup): Agent[] {
  const names = [...new Set(settings.agent.length + own.length > 0 ? settings.agent : [DEFAULT_AGENT])];
  if (settings.agentVersion && names.length > 1) {
    throw SetupError.of(
      'option',
      '--agent-version cannot say which agent it is for.',
      'Run one agent at a time with it.',
    );
  }
  return [...names.map((name) => agentNamed(name, { version: settings.agentVersion, env })), ...own];
}

/** Each agent with each model. Among several agents, one is left out of a pair whose model is another vendor's. */
function mainColumns(lineup: Lineup): PlannedColumn[] {
  const { settings, env } = lineup;
  const models = [...new Set(settings.model)];
  const agents = settings.cli ? [commandAgent(settings.cli, settings, env)] : agentsOf(lineup);
  if (models.includes(OFFLINE) && (models.length > 1 || agents.some(({ name }) => name !== DEFAULT_AGENT))) {
    const remedy = 'Leave out --agent, --cli and the other models.';
    throw SetupError.of('option', `The offline model runs by itself, behind ${DEFAULT_AGENT}.`, remedy);
  }
  const speaks = ({ vendors }: Agent, model: string): boolean => {
    const vendor = vendorOfModel(model);
    return !vendor || !vendors || vendors.includes(vendor);
  };
  return agents.flatMap((agent) => {
    const fitting = models.filter((model) => speaks(agent, model) || !agents.some((other) => speaks(other, model)));
    const paired = fitting.length > 0 ? fitting : [undefined];
    return paired.map((model) => columnOf(agent, model, Boolean(settings.cli), lineup));
  });
}

function targetColumns({ target }: Suite, lineup: Lineup): PlannedColumn[] {
  const { settings, env } = lineup;
  if (!target) return mainColumns(lineup);
  if (target.kind === 'bot') return [columnOf(BOT, undefined, true, lineup)];
  if (target.kind !== 'claude-session') return [columnOf(targetAgent(target, settings, env), undefined, true, lineup)];
  const agent = agentNamed(DEFAULT_AGENT, { version: settings.agentVersion, env });
  const models = settings.model.length > 0 ? settings.model : [target.model];
  return models.map((model) => columnOf(agent, model, false, lineup));
}

/** Multiplies cases by columns. `all` fixes the columns, so that every shard of a run has the same. */
export function planColumns(all: SelectedCase[], shard: SelectedCase[], lineup: Lineup): Plan {
  const keyOf = ({ suite }: SelectedCase): string => JSON.stringify(suite.target ?? null);
  const suites = new Map(all.map((selected) => [keyOf(selected), selected.suite]));
  const plan: Plan = { columns: [], cases: [] };
  for (const [key, suite] of suites) {
    for (const column of targetColumns(suite, lineup)) {
      const index = plan.columns.push(column) - 1;
      for (const selected of shard) {
        if (keyOf(selected) === key)
          plan.cases.push({ ...selected, column, facts: { ...selected.facts, column: index } });
      }
    }
  }
  return plan;
}
