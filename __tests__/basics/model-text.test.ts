import { expect, test } from 'vitest';
import { isUnreadCall, withoutThoughts } from '../../src/basics/model-text.js';

test.for([
  ['<think>a\nb</think>\n\nYes', 'Yes'],
  ['\n<think>never closed', ''],
  ['The template opened it.\n</think>\nYes', 'Yes'],
  ['Write <think> and </think> around it.', 'Write <think> and </think> around it.'],
])('%j is the answer %j', ([text, answer]) => expect(withoutThoughts(text)).toBe(answer));

test.for([
  ['<tool_call>{"name": "Skill"}</tool_call>', true],
  ['I will load it.\n<function=Skill>', true],
  ['[TOOL_CALLS]Skill', true],
  ['Such models write `<tool_call>` first.', false],
] as const)('whether %j is an unread call', ([text, expected]) => expect(isUnreadCall(text)).toBe(expected));
