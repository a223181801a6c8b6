import { SetupError } from '../../basics/problem.js';
import type { Gateway, Halt } from '../../gateway/gateway.js';
import { LEAST_CONTEXT_TOKENS } from '../../gateway/self-hosted.js';
import { startGateway } from '../../gateway/start.js';
import { chooseJudge, type ModelChoice } from '../../models/choice.js';
import { openModel } from '../../models/open-model.js';
import { type ModelServer, servedModel, someModels } from '../../models/server.js';
import { checkServer, tryLongPrompt } from '../../models/server-check.js';
import { type ColumnInputs, judgeOnServer, mainColumns } from '../../plan/columns.js';
import type { PlannedColumn } from '../../plan/plan.js';
import { type DoctorCheck, failedCheck } from './doctor-check.js';

function placeOf({ software = 'the server', baseUrl }: ModelServer): string {
  return `${software} at ${new URL(baseUrl).origin}`;
}

/** `use` resolves to the detail of a check that holds. Its signal ends with the fault that halted the gateway. */
async function withGateway(
  name: string,
  inputs: ColumnInputs,
  use: (gateway: Gateway, signal: AbortSignal) => Promise<string>,
): Promise<DoctorCheck[]> {
  const halted = new AbortController();
  const onHalt = (halt: Halt): void => halted.abort(halt.cause === 'setup' ? halt.error : undefined);
  const gateway = await startGateway({ ...inputs, settings: { prices: {}, network: 'open' }, onHalt, debug: () => {} });
  try {
    return [{ name, usable: true, detail: await use(gateway, halted.signal) }];
  } catch (error) {
    return [failedCheck(name, error)];
  } finally {
    await gateway.close();
  }
}

/** Makes the checks that a run makes before its first trial, and tries the context where its size is not given. */
async function checkModel(
  { agent, vendor, selfHosted, faults }: PlannedColumn,
  inputs: ColumnInputs,
): Promise<DoctorCheck[]> {
  const name = 'model';
  if (faults) return [failedCheck(name, new SetupError(faults))];
  if (!selfHosted || !vendor) return [];
  return withGateway(name, inputs, async (gateway, signal) => {
    const check = { ...selfHosted, vendor, agent: agent.name, gateway, env: inputs.env, signal };
    const tokens = await checkServer(check);
    if (tokens === undefined) await tryLongPrompt(check);
    const context = tokens
      ? `has a context of ${tokens.toLocaleString('en-US')} tokens`
      : 'did not refuse a long prompt, though it may have cut it short';
    return `${selfHosted.model.id}, on ${placeOf(selfHosted.server)}, calls tools and ${context}. It can serve ${agent.name}.`;
  });
}

/** Throws `SetupError` for a fault that a run would stop at. Where the context's size is not given, it is tried. */
async function tryJudge(choice: ModelChoice, gateway: Gateway, signal: AbortSignal): Promise<void> {
  const judge = openModel(choice, gateway);
  if (choice.contextTokens !== undefined) return;
  const messages = [{ role: 'user' as const, text: 'word '.repeat(LEAST_CONTEXT_TOKENS) }];
  await judge.ask({ system: 'Say OK.', messages, maxTokens: 1 }, signal).catch(() => signal.throwIfAborted());
}

/** A judge that is not named is the agent's own model. A server that does not answer is the column's fault. */
async function checkJudge({ vendor }: PlannedColumn, inputs: ColumnInputs): Promise<DoctorCheck[]> {
  const { settings, env, servers } = inputs;
  const name = 'judge';
  const judge = settings.judgeModel ? chooseJudge(settings, vendor, env) : undefined;
  const server = judge && servers[judge.upstream ? 'judge' : judge.vendor];
  if (!server || server instanceof SetupError) return [];
  const model = servedModel(server, judge.id, 'judge-model');
  if (server.models.length === 0 || server.models.includes(model)) {
    const has = server.models.length > 0 ? 'answers' : 'answers, though it lists no model';
    return withGateway(name, inputs, async (gateway, signal) => {
      await tryJudge(judgeOnServer(judge, undefined, inputs), gateway, signal);
      return `${placeOf(server)} ${has}, and will be asked for ${model.id}.`;
    });
  }
  const remedy = `Name one that it lists with \`judge-model\`, such as ${someModels(server)}.`;
  return [{ name, usable: false, detail: `${placeOf(server)} does not list ${model.id}.`, remedy }];
}

/** One check for each self-hosted model that a run would use. */
export async function checkModels(inputs: ColumnInputs): Promise<DoctorCheck[]> {
  const checks: DoctorCheck[] = [];
  if (!Object.values(inputs.servers).some(Boolean)) return checks;
  const columns = mainColumns(inputs);
  for (const column of columns) checks.push(...(await checkModel(column, inputs)));
  const judges: DoctorCheck[] = [];
  for (const column of columns) judges.push(...(await checkJudge(column, inputs)));
  return [...checks, ...new Map(judges.map((check) => [check.detail, check])).values()];
}
