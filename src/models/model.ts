import type { ModelDelays } from '../basics/model-delays.js';
import type { Usage } from '../record/usage.js';

export interface Image {
  /** Shown to the model before the image. */
  label: string;
  mediaType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
  base64: string;
}

export interface Question {
  system: string;
  messages: { role: 'user' | 'assistant'; text: string }[];
  /** They go before the first message, where the model takes images. */
  images?: Image[];
  /** A JSON Schema that the reply's text must follow. */
  schema?: Record<string, unknown>;
  /** `schema` with limits on lengths and counts, which vendors refuse and which keep a small model from running on. */
  boundedSchema?: Record<string, unknown>;
  tools?: { name: string; description: string; parameters: Record<string, unknown> }[];
  maxTokens?: number;
  /** Where to count the time lost to the model's faults, if a trial's clock runs meanwhile. */
  delays?: ModelDelays;
}

export interface Answer {
  text: string;
  calls: { name: string; input: Record<string, unknown> }[];
  /** It ran into the limit on tokens. */
  cutOff: boolean;
  /** Those of the question's images that reached the model. */
  imagesShown?: Image[];
  usage: Usage;
}

/** A model that is asked directly, with no agent between: the judge, a simulated user, a drafter. */
export interface Model {
  /** It may be the user's own program, which decides by rules and has nothing to quote. */
  mayBeProgram?: boolean;
  id: string;
  /** Once it has answered: what its server calls it, which may not be what was asked for. */
  reportedId?: string;
  /** Rejects with `TrialError` when there is no answer, which includes a refusal. */
  ask(question: Question, signal: AbortSignal): Promise<Answer>;
}
