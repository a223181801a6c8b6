import * as z from 'zod';
import { isObject } from '../../../basics/json.js';
import { flag, text } from '../../../files/values.js';
import type { Mocks, ToolAnswer } from '../../mocks/mocks.js';
import type { Source } from '../../source.js';
import { patternOf } from '../peers/graders.js';
import { later, readKeys, refuseKey, word } from '../peers/reading.js';

const answerSchema = z.object({
  output: word.optional(),
  is_error: flag.optional(),
  structured_output: z.record(z.string(), z.unknown()).optional(),
  args: z.record(z.string(), text).optional(),
});

function readAnswer(source: Source): ToolAnswer[] {
  const entry: z.output<typeof answerSchema> | undefined =
    typeof source.value === 'string' ? { output: source.value } : readKeys(source, answerSchema, [], true);
  if (!entry) return [];
  const { output = '', is_error: isError, structured_output: structuredContent, args = {} } = entry;
  const patterns = Object.entries(args).map(([name, pattern]) => [name, patternOf(source, pattern)]);
  const result = {
    content: [{ type: 'text', text: output }],
    ...(isError && { isError }),
    ...(structuredContent && { structuredContent }),
  };
  return [{ patterns: Object.fromEntries(patterns), result }];
}

/** Overrides of the tools of `servers` become mocks of those servers. An agent's own tools cannot be mocked. */
export function readSimulation(source: Source, servers: string[]): Mocks | undefined {
  if (!source.value || !readKeys(source, z.object({ tool_overrides: later }), ['max_iterations'], true))
    return undefined;
  const overrides = source.at('tool_overrides');
  const mcp = new Map<string, Mocks['mcp'][string]>();
  for (const name of Object.keys(isObject(overrides.value) ? overrides.value : {})) {
    const override = overrides.at(name);
    const server = servers.find((each) => name.startsWith(`${each}-`));
    if (!server) {
      refuseKey(override, 'overrides a tool of the agent itself, which cannot be mocked');
      continue;
    }
    const listed = [...override.at('patterns').items(), ...override.at('default').items()];
    const answers = (listed.length > 0 ? listed : [override]).flatMap(readAnswer);
    mcp.set(server, {
      tools: { ...mcp.get(server)?.tools, [name.slice(server.length + 1)]: { listing: {}, answers } },
    });
  }
  return mcp.size > 0 ? { commands: {}, mcp: Object.fromEntries(mcp) } : undefined;
}
