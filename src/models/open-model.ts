import { ZodError } from 'zod';
import type { Session } from '../agents/agent.js';
import { messageOf, SetupError } from '../basics/problem.js';
import type { Vendor } from '../basics/vendor.js';
import type { Gateway, GatewayToken, ModelAccess } from '../gateway/gateway.js';
import { isSameModel } from '../gateway/same-model.js';
import { holdsNoQuestion } from '../gateway/self-hosted.js';
import { TrialError } from '../record/trial.js';
import { agentModel } from './agent-model.js';
import { askAnthropic } from './anthropic.js';
import type { ModelChoice } from './choice.js';
import { askGoogle } from './google.js';
import type { Answer, Model, Question } from './model.js';
import { askOpenAi } from './openai.js';
import { type AskVendor, awaitAnswer, type GatewayRoute, systemWithSchema } from './protocol.js';

export { chooseJudge, type ModelChoice } from './choice.js';

const ASK: Record<Vendor, AskVendor> = { anthropic: askAnthropic, openai: askOpenAi, google: askGoogle };

/** Opens the vendor's own agent in `answer` mode, for a sign-in that only it can use. The session charges the run. */
export type OpenSignedIn = (setting: { system: string; model: string; access: ModelAccess }) => Promise<Session>;

/** The question without its schema or its images, if the error suggests that the model does not take them. */
function withoutUnsupported(question: Question, refusal: string): Question | undefined {
  if (!/^4(00|13|22) /.test(refusal)) return undefined;
  if (question.schema && /response_format|output_config|json_?schema|structured|JSON mode/i.test(refusal)) {
    return { ...question, system: systemWithSchema(question), schema: undefined };
  }
  return question.images?.length ? { ...question, images: [] } : undefined;
}

async function askThrough(
  token: GatewayToken,
  route: GatewayRoute,
  choice: ModelChoice,
  question: Question,
): Promise<Answer & { model?: string }> {
  try {
    const answer = await ASK[choice.vendor](question, choice, route);
    const { usage, model } = token.read();
    return { ...answer, usage, model };
  } catch (error) {
    const { error: fromGateway, usage } = token.read();
    const retry = withoutUnsupported(question, messageOf(error));
    const gaveUp = fromGateway?.kind === 'stopped' || fromGateway?.kind === 'budget';
    if (retry && !gaveUp) return askThrough(token, route, choice, retry);
    const unreadable = error instanceof ZodError || error instanceof SyntaxError;
    const reason = unreadable ? `The reply is not in the form of ${choice.vendor}'s API.` : messageOf(error);
    throw fromGateway ?? new TrialError('model', `${choice.id} gave no answer: ${reason}`, usage);
  }
}

/**
 * Throws `SetupError` at once if the model has no credential or too small a context, so that no trial is paid for first.
 * Each question gets a token of its own, which keeps the usage of concurrent questions apart.
 */
export function openModel(choice: ModelChoice, gateway: Gateway, openSignedIn?: OpenSignedIn): Model {
  const { id, vendor, upstream } = choice;
  const tooSmall = holdsNoQuestion(choice.contextTokens, id);
  if (tooSmall) throw tooSmall;
  const probe = gateway.issueToken({ vendor, upstream });
  const { access } = probe;
  probe.revoke();
  if (access.via === 'direct') {
    if (openSignedIn) return agentModel(id, (system) => openSignedIn({ system, model: id, access }));
    throw SetupError.of(
      'no-key',
      `${id} cannot be asked with an agent's sign-in here.`,
      `Set an API key for ${vendor}.`,
    );
  }
  const selfHosted = upstream?.selfHosted !== undefined;
  let first: string | undefined;
  const ask: Model['ask'] = async (question, signal) => {
    const token = gateway.issueToken({ vendor, upstream });
    if (question.delays) token.reportTo(question.delays);
    const route = { ...access, ...token.access, signal };
    // Local servers fail on an image in ways that cannot be told from an outage.
    const asked = upstream ? { ...question, images: [] } : question;
    const { model, ...answer } = await askThrough(token, route, choice, asked).finally(() => token.revoke());
    first ??= model;
    if (model && first && !isSameModel(first, model, selfHosted)) {
      const message = `${model} answered for ${id}, where the run's other answers are from ${first}.`;
      throw new TrialError('model', message, answer.usage);
    }
    opened.reportedId = first;
    return answer;
  };
  const inTime: Model['ask'] = (question, outer) => awaitAnswer(id, outer, (signal) => ask(question, signal));
  const opened: Model = { id, ask: selfHosted ? ask : inTime };
  return opened;
}
