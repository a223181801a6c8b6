import type { Agent } from '../agents/agent.js';
import { agentNamed, DEFAULT_AGENT } from '../agents/registry.js';
import { commandAgent } from '../agents/targets/command-agent.js';
import { targetAgent } from '../agents/targets/target-agent.js';
import { problemsOf, SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import { chooseJudge, type ModelChoice, vendorOfModel } from '../models/choice.js';
import { type ModelServer, type SelfHostedModel, servedModel, upstreamOf } from '../models/server.js';
import type { Settings } from '../options/schema.js';
import { type Credentials, missingCredential } from '../secrets/credentials.js';
import type { Suite } from '../suites/case.js';
import { OFFLINE, type Plan, type PlannedCase, type PlannedColumn } from './plan.js';
import type { SelectedCase } from './selection.js';
import type { Servers } from './servers.js';

export interface ColumnInputs {
  settings: Settings;
  env: NodeJS.ProcessEnv;
  /** A library user's own agents. */
  own: Agent[];
  credentials: Credentials;
  servers: Servers;
  /** The base's settings, where they name another agent or model. */
  base?: Settings;
}

/** A bot is driven by its scenario, so its column needs only a name. */
const BOT: Agent = { name: 'bot', open: () => Promise.reject(new Error('A bot has no sessions.')) };

/** A vendor with a key goes before a server of the user's own, unless the model is one that the server lists. */
function vendorFor({ vendors = [] }: Agent, model: string | undefined, inputs: ColumnInputs): Vendor | undefined {
  const { credentials, servers } = inputs;
  const implied = vendors.find((vendor) => model !== undefined && vendor === vendorOfModel(model, inputs.env));
  const candidates = implied ? [implied] : vendors;
  const lists = (server: Servers[Vendor]): boolean =>
    !(server instanceof SetupError) && Boolean(server?.models.some(({ id }) => id === model));
  return (
    candidates.find((vendor) => lists(servers[vendor])) ??
    candidates.find((vendor) => credentials[vendor]?.via === 'gateway') ??
    candidates.find((vendor) => servers[vendor]) ??
    candidates[0]
  );
}

/** Throws `SetupError` where the server cannot be reached, or leaves open which model is meant. */
function modelOn(server: ModelServer | SetupError, asked: string | undefined, option: string): SelfHostedModel {
  if (server instanceof SetupError) throw server;
  return { server, model: servedModel(server, asked, option) };
}

/** On the agent's own server, the judge is the agent's model unless another is named. Throws `SetupError`. */
export function judgeOnServer(
  judge: ModelChoice,
  agentModel: string | undefined,
  inputs: Pick<ColumnInputs, 'settings' | 'servers'>,
): ModelChoice {
  const { judgeUrl, judgeModel, jobs } = inputs.settings;
  const found = inputs.servers[judgeUrl ? 'judge' : judge.vendor];
  if (!found) return judge;
  const { server, model } = modelOn(found, judgeModel ? judge.id : agentModel, 'judge-model');
  const upstream = upstreamOf(server, jobs);
  const served = { id: model.id, contextTokens: model.contextTokens };
  if (!server.software || judge.vendor === 'openai') return { ...judge, ...served, upstream };
  // These servers hold a reply to its schema only in Chat Completions, and a small model needs that.
  return {
    vendor: 'openai',
    ...served,
    upstream: { ...upstream, baseUrl: server.baseUrl.replace(/(\/v1)?\/*$/, '/v1') },
  };
}

function columnOf(agent: Agent, model: string | undefined, onHost: boolean, inputs: ColumnInputs): PlannedColumn {
  const vendor = vendorFor(agent, model, inputs);
  const { effort, bundledSkills } = inputs.settings;
  if (model === OFFLINE) return { agent, model, effort, bundledSkills, vendor, onHost };
  const column: PlannedColumn = {
    agent,
    model,
    effort,
    bundledSkills,
    vendor,
    onHost,
    judge: chooseJudge(inputs.settings, vendor, inputs.env),
  };
  const server = vendor && inputs.servers[vendor];
  try {
    column.selfHosted = server && modelOn(server, model, 'model');
    if (column.selfHosted) Object.assign(column, { model: column.selfHosted.model.id, askedAs: model });
    column.judge &&= judgeOnServer(column.judge, column.selfHosted?.model.id, inputs);
  } catch (error) {
    column.faults = problemsOf(error);
  }
  return column;
}

function agentsOf({ settings, env, own }: ColumnInputs): Agent[] {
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

/** Pairs each agent with each model. With several agents, an agent is not paired with another vendor's model. */
export function mainColumns(inputs: ColumnInputs): PlannedColumn[] {
  const { settings, env } = inputs;
  const models = [...new Set(settings.model)];
  const agents = settings.cli ? [commandAgent(settings.cli, settings, env)] : agentsOf(inputs);
  if (models.includes(OFFLINE) && (models.length > 1 || agents.some(({ name }) => name !== DEFAULT_AGENT))) {
    const remedy = 'Leave out --agent, --cli and the other models.';
    throw SetupError.of('option', `The offline model runs by itself, behind ${DEFAULT_AGENT}.`, remedy);
  }
  const speaks = ({ vendors }: Agent, model: string): boolean => {
    const vendor = vendorOfModel(model, env);
    return !vendor || !vendors || vendors.includes(vendor);
  };
  return agents.flatMap((agent) => {
    const fitting = models.filter((model) => speaks(agent, model) || !agents.some((other) => speaks(other, model)));
    const paired = fitting.length > 0 ? fitting : [undefined];
    const columns = paired.map((model) => columnOf(agent, model, Boolean(settings.cli), inputs));
    // A server may answer to several names with one model.
    return [...new Map(columns.map((column) => [`${column.vendor} ${column.model}`, column])).values()];
  });
}

function targetColumns({ target }: Suite, inputs: ColumnInputs): PlannedColumn[] {
  const { settings, env } = inputs;
  if (!target) return mainColumns(inputs);
  if (target.kind === 'bot') return [columnOf(BOT, undefined, true, inputs)];
  if (target.kind !== 'claude-session') return [columnOf(targetAgent(target, settings, env), undefined, true, inputs)];
  const agent = agentNamed(DEFAULT_AGENT, { version: settings.agentVersion, env });
  const models = settings.model.length > 0 ? settings.model : [target.model];
  return models.map((model) => columnOf(agent, model, false, inputs));
}

/**
 * Gives each column what its users have today: the base's column of the same agent and model, or else the one that it
 * replaces. A column that the change only adds is compared with itself.
 */
function withBaseColumns(suite: Suite, inputs: ColumnInputs): PlannedColumn[] {
  const columns = targetColumns(suite, inputs);
  if (!inputs.base || suite.target || columns.some(({ model }) => model === OFFLINE)) return columns;
  let before: PlannedColumn[];
  try {
    before = mainColumns({ ...inputs, settings: inputs.base }).filter(({ model }) => model !== OFFLINE);
  } catch (error) {
    return columns.map((column) => ({ ...column, base: { ...column, faults: problemsOf(error) } }));
  }
  const isTwin = (a: PlannedColumn, b: PlannedColumn): boolean => a.agent.name === b.agent.name && a.model === b.model;
  const gone = before.filter((old) => !columns.some((column) => isTwin(column, old)));
  return columns.map((column) => {
    const old =
      before.find((each) => isTwin(each, column)) ??
      gone.find(({ agent }) => agent.name === column.agent.name) ??
      gone[0];
    if (!old) return column;
    // One judge decides both arms. On a server of the user's own it is the agent's model, so it is the base's.
    const judge = old.vendor === column.vendor && !old.faults ? old.judge : column.judge;
    const isKeyless = old.vendor && !old.selfHosted && !inputs.credentials[old.vendor];
    const faults =
      old.faults ?? (isKeyless && old.vendor ? missingCredential(old.vendor, inputs.env).problems : undefined);
    return { ...column, judge, base: { ...old, judge, faults } };
  });
}

/** Plans each case of the shard in each column. Columns come from `all`, so that every shard has the same ones. */
export function planColumns(all: SelectedCase[], shard: SelectedCase[], inputs: ColumnInputs): Plan {
  const keyOf = ({ suite }: SelectedCase): string => JSON.stringify(suite.target ?? null);
  const suites = new Map(all.map((selected) => [keyOf(selected), selected.suite]));
  const plan: Plan = { columns: [], cases: [] };
  for (const [key, suite] of suites) {
    for (const column of withBaseColumns(suite, inputs)) {
      const index = plan.columns.push(column) - 1;
      const planned = ({ facts, before, ...selected }: SelectedCase): PlannedCase => ({
        ...selected,
        column,
        facts: { ...facts, column: index },
        before: before && planned(before),
      });
      for (const selected of shard) if (keyOf(selected) === key) plan.cases.push(planned(selected));
    }
  }
  return plan;
}
