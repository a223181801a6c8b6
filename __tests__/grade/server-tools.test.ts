import { expect, test } from 'vitest';
import { isNamed } from '../../src/grade/tool-calls.js';
import { lackingServers } from '../../src/tools/wanted-servers.js';

const call = (name) => ({ name, nativeName: 'native', input: {} });

test.each([
  ['mcp__my-tracker', true],
  ['mcp__my-tracker__*', true],
  ['mcp__my-tracker__delete_*', true],
  ['mcp__plugin_kit_my-tracker__*', true],
  ['mcp__*', true],
  ['mcp__*__delete_bug', true],
  ['mcp__my-tracker__find*', false],
  ['mcp__my-tracker__delete', false],
  ['mcp__my', false],
  ['mcp__other__*', false],
])('%s names the tool delete_bug of my-tracker: %s', (name, isIt) => {
  expect(isNamed(call('mcp__my-tracker__delete_bug'), name)).toBe(isIt);
  expect(isNamed(call('shell'), name)).toBe(false);
});

test('a check of any tool of a server needs that server', () => {
  const tools = ['mcp__here', 'mcp__here__*', 'mcp__gone', 'mcp__lost__*', 'mcp__*'];
  expect(lackingServers([], tools, [{ name: 'here' }])).toEqual(['gone', 'lost']);
});
