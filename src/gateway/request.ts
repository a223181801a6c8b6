import { isObject, parseJson, valueAt } from '../basics/json.js';
import { TrialError } from '../record/trial.js';
import { type Thread, threadIdOf } from './failed-requests.js';
import { undescribedIn } from './skill-listing.js';
import type { Traffic } from './spending.js';

const LONGEST_BOUND = 2000;

export function offersTools(request: unknown): boolean {
  return valueAt(request, 'tools.0') !== undefined;
}

/** The conversation that a request carries, in any of the vendors' forms. */
function turnsOf(request: unknown): unknown[] {
  return [valueAt(request, 'messages') ?? valueAt(request, 'input') ?? valueAt(request, 'contents')].flat();
}

function isModels(turn: unknown): boolean {
  return /^(assistant|model|\w+_call)$/.test(String(valueAt(turn, 'role') ?? valueAt(turn, 'type')));
}

export function hasModelTurn(request: unknown): boolean {
  return turnsOf(request).some(isModels);
}

export function threadOf(request: unknown): Thread {
  const turns = turnsOf(request);
  const first = turns.findIndex(isModels);
  return { id: threadIdOf(first < 0 ? turns : turns.slice(0, first)), replies: turns.filter(isModels).length };
}

/**
 * A streamed chat completion counts its tokens only when asked to. With `fallbacks`, Anthropic has another model answer
 * what the first refuses, in a stream that names the first.
 */
export function bodyToSend(body: Buffer, request: Record<string, unknown>, path: string): Buffer {
  if (path.endsWith('/messages') && request.fallbacks)
    return Buffer.from(JSON.stringify({ ...request, fallbacks: undefined }));
  const silent =
    path.endsWith('/chat/completions') && request.stream && !valueAt(request, 'stream_options.include_usage');
  return silent ? Buffer.from(JSON.stringify({ ...request, stream_options: { include_usage: true } })) : body;
}

/**
 * llama.cpp holds tool calls to a grammar made from the tools' schemas. One long bound, as Claude Code has, is more than
 * a grammar can hold, and then no call is held to its schema and a small model leaves out the arguments.
 */
export function withoutLongBounds(body: Buffer): Buffer {
  const request = parseJson(body.toString());
  if (!isObject(request) || !offersTools(request)) return body;
  const tools = JSON.parse(JSON.stringify(request.tools), (key, value) =>
    /^max(Length|Items)$/.test(key) && value >= LONGEST_BOUND ? undefined : value,
  );
  return Buffer.from(JSON.stringify({ ...request, tools }));
}

/**
 * Takes from a request what `TrafficSummary` reports, and tells whether it asks the model under test. That is the
 * first to be offered tools, else the first. Throws `TrialError` where an agent turns from it to a fallback.
 */
export function recordRequest(
  traffic: Traffic,
  request: object,
  model: string,
  effort: unknown,
  skills: string[],
): boolean {
  const withTools = offersTools(request);
  if (traffic.model === undefined || (withTools && !traffic.withTools)) {
    traffic.model = model;
    traffic.effort = typeof effort === 'string' ? effort.slice(0, 40).toLowerCase() : undefined;
    traffic.withTools = withTools;
    traffic.reported = undefined;
    traffic.unanswered = false;
  }
  if (!traffic.listed && skills.length > 0) {
    const undescribed = undescribedIn(request, skills);
    traffic.listed = undescribed !== undefined;
    traffic.undescribed = undescribed ?? [];
  }
  if (withTools !== traffic.withTools) return false;
  // A subagent, or a skill that names a model, follows an answer. A fallback follows the lack of one.
  if (model !== traffic.model && traffic.unanswered) {
    throw new TrialError(
      'model',
      `${traffic.model} failed or refused, and the agent turned to ${model}, whose answer would not be a result.`,
    );
  }
  return model === traffic.model;
}
