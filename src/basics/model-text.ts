/** Some templates open the block themselves, so that the reply only closes it. */
const THOUGHTS = /^(?:\s*<think>[\s\S]*?(?:<\/think>|$)|[\s\S]*?\n<\/think>)\s*/;
const CALL_MARKUP = /^\s*(?:<\|?(?:tool_call|python_tag)|<function[= ]|\[TOOL_CALLS\])/m;

/** A self-hosted reasoning model may put its thoughts, drafts included, before its answer. */
export function withoutThoughts(text: string): string {
  return text.replace(THOUGHTS, '');
}

/** Whether a line of the text begins a tool call that the model's server failed to read as one. */
export function isUnreadCall(text: string): boolean {
  return CALL_MARKUP.test(text);
}
