import { SetupError } from '../../basics/problem.js';
import type { Halt } from '../../gateway/gateway.js';
import { startGateway } from '../../gateway/start.js';
import { chooseJudge } from '../../models/choice.js';
import { type ModelServer, servedModel, someModels } from '../../models/server.js';
import { checkServer, tryLongPrompt } from '../../models/server-check.js';
import { type ColumnInputs, mainColumns } from '../../plan/columns.js';
import type { PlannedColumn } from '../../plan/plan.js';
import { type DoctorCheck, failedCheck } from './doctor-check.js';

function placeOf({ software = 'the server', baseUrl }: ModelServer): string {
  return `${software} at ${new URL(baseUrl).origin}`;
}

/** Makes the checks that a run makes before its first trial, and tries the context where its size is not given. */
async function checkModel(
  { agent, vendor, selfHosted, faults }: PlannedColumn,
  inputs: ColumnInputs,
): Promise<DoctorCheck[]> {
  const name = 'model';
  if (faults) return [failedCheck(name, new SetupError(faults))];
  if (!selfHosted || !vendor) return [];
  const halted = new AbortController();
  const onHalt = (halt: Halt): void => halted.abort(halt.cause === 'setup' ? halt.error : undefined);
  const gateway = await startGateway({ ...inputs, settings: { prices: {}, network: 'open' }, onHalt, debug: () => {} });
  try {
    const check = { ...selfHosted, vendor, agent: agent.name, gateway, env: inputs.env, signal: halted.signal };
    const tokens = await checkServer(check);
    if (tokens === undefined) await tryLongPrompt(check);
    const context = tokens
      ? `has a context of ${tokens.toLocaleString('en-US')} tokens`
      : 'did not refuse a long prompt, though it may have cut it short';
    const detail = `${selfHosted.model.id}, on ${placeOf(selfHosted.server)}, calls tools and ${context}. It can serve ${agent.name}.`;
    return [{ name, usable: true, detail }];
  } catch (error) {
    return [failedCheck(name, error)];
  } finally {
    await gateway.close();
  }
}

/** A judge that is not named is the agent's own model. A server that does not answer is the column's fault. */
function checkJudge({ vendor }: PlannedColumn, { settings, env, servers }: ColumnInputs): DoctorCheck[] {
  const name = 'judge';
  const judge = settings.judgeModel ? chooseJudge(settings, vendor, env) : undefined;
  const server = judge && servers[judge.upstream ? 'judge' : judge.vendor];
  if (!server || server instanceof SetupError) return [];
  const model = servedModel(server, judge.id, 'judge-model');
  if (server.models.length === 0 || server.models.includes(model)) {
    const has = server.models.length > 0 ? 'answers' : 'answers, though it lists no model';
    return [{ name, usable: true, detail: `${placeOf(server)} ${has}, and will be asked for ${model.id}.` }];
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
  const judges = columns.flatMap((column) => checkJudge(column, inputs));
  return [...checks, ...new Map(judges.map((check) => [check.detail, check])).values()];
}
