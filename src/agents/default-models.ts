import type { Vendor } from '../basics/vendor.js';

/** For the agents that have no model of their own once they are given a vendor's key. */
export const DEFAULT_MODELS: Record<Vendor, string> = {
  anthropic: 'claude-sonnet-5-5',
  openai: 'gpt-6.1-sol',
  google: 'gemini-3.1-pro-preview',
};

/** OpenAI's models need its Responses API. A compatible server for other models may speak only Chat Completions. */
export function isOpenAisOwn(model: string): boolean {
  return /^(?:gpt-\d|o\d|codex-)/.test(model);
}
