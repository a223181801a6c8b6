import type { Grade } from '../conversation/conversation-log.js';
import type { Gateway } from '../gateway/gateway.js';
import type { Grading } from '../grade/evidence.js';
import { grade } from '../grade/grade.js';
import { isVendorsModel } from '../models/choice.js';
import type { Model } from '../models/model.js';
import { type ModelChoice, openModel } from '../models/open-model.js';
import { TrialError } from '../record/trial.js';
import { NO_USAGE } from '../record/usage.js';
import type { ModelService } from '../suites/conversation.js';
import type { BotConversation } from './call.js';
import { needsModel } from './find-unsupported.js';

/** Pipecat's defaults. */
const OLLAMA = { model: 'gemma4:12b', endpoint: 'http://localhost:11434/v1' };
const OPENAI_MODEL = 'gpt-4o';

/** A vendor's key never goes to an address that a scenario chose. */
export function choiceOf({ service, model, endpoint, extra }: ModelService, env: NodeJS.ProcessEnv): ModelChoice {
  const id = model ?? (service === 'ollama' ? OLLAMA.model : OPENAI_MODEL);
  const baseUrl = endpoint ?? (service === 'ollama' ? OLLAMA.endpoint : undefined);
  const key = env.JUDGE_API_KEY || undefined;
  const isPaid = key || (service !== 'ollama' && isVendorsModel(id));
  const upstream = baseUrl ? { baseUrl, key, selfHosted: isPaid ? undefined : { slots: 1 } } : undefined;
  return { vendor: 'openai', id, upstream, extra };
}

/** The judge and the simulated user, where the conversation needs them. Throws `SetupError` without a key. */
export function openBotModels(
  conversation: BotConversation,
  { judge: given, gateway, env }: { judge?: Model; gateway: Gateway; env: NodeJS.ProcessEnv },
): { judge?: Model; persona?: Model } {
  if (!needsModel(conversation)) return {};
  const open = (service: ModelService): Model => openModel(choiceOf(service, env), gateway);
  const judge = given ?? open(conversation.bot.judge);
  const { simulator } = conversation.bot;
  return { judge, persona: simulator && conversation.kind === 'simulated' ? open(simulator) : judge };
}

/** A bot has no workspace, so its transcript is all the evidence. */
export function gradeWith(
  judge: Model | undefined,
  { folder, ...grading }: Pick<Grading, 'votes' | 'redact' | 'signal'> & { folder: string },
): Grade {
  const runCommand = (): Promise<never> => Promise.reject(new TrialError('fixture', 'A bot has no workspace.'));
  const nothing = { files: [], changed: [], deleted: [], skillTexts: [], usage: NO_USAGE, durationMs: 0 };
  return (checks, transcript) =>
    grade(
      checks,
      { ...nothing, prompt: '(The user has not spoken yet.)', transcript, workspace: folder },
      { ...grading, judge, exact: false, custom: {}, runCommand },
    );
}
