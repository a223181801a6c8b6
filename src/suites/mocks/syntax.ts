import * as z from 'zod';
import { flag, numeric, text } from '../../files/values.js';

/** YAML reads `41` and `true` as no text. A fraction is refused, since `1.10` would lose its last digit. */
const word = z.preprocess(
  (value) => (Number.isSafeInteger(value) || typeof value === 'boolean' ? String(value) : value),
  z.string('expected text, so put it in quotes'),
);
const anyObject = z.record(z.string(), z.unknown(), 'expected an object of keys and values');
const times = numeric(z.int().min(1)).describe('How many calls it answers in one trial. By default, all.');

export const commandAnswerSchema = z
  .object({
    args: z
      .union([word, z.array(word)], 'expected a pattern in quotes, or a list with one for each argument')
      .describe('A pattern for all the arguments, or a list with one for each. `*` stands for any text.'),
    stdout: z.unknown().describe('What it prints: text, or data that is printed as JSON.'),
    file: text.describe('A file whose content it prints.'),
    stderr: word.describe('What it prints on standard error.'),
    exit: numeric(z.int().min(0).max(255)).describe('Its exit status. By default, 0.'),
    times,
  })
  .partial();

export const toolAnswerSchema = z
  .object({
    args: anyObject.describe('Arguments that the call must have, as in a `tool` check.'),
    exact: flag.describe('Whether the call must have just these arguments.'),
    matches: z.record(z.string(), word).describe('Regular expressions for arguments, by their dotted paths.'),
    returns: z.unknown().describe('The answer: text, or data that is sent as JSON.'),
    file: text.describe('A file whose text is the answer.'),
    error: z.unknown().describe('The text of an error, or `true` to make `returns` or `file` one.'),
    result: z
      .looseObject({ content: z.array(z.looseObject({ type: z.string() })) })
      .describe("A whole result in MCP's form."),
    times,
  })
  .partial();

/** As much of a JSON Schema as agents check before they offer a tool. */
const objectSchema = z.looseObject({
  type: z.literal('object', 'expected "object"').default('object'),
  properties: z.record(z.string(), z.looseObject({}, 'expected a schema, such as { type: string }')).optional(),
  required: z.array(z.string(), 'expected a list of names').optional(),
});

export const toolSchema = z
  .object({
    description: z.string().describe('What the agent is told that the tool does.'),
    input_schema: objectSchema.describe('A JSON Schema of its arguments. By default, those that its answers name.'),
    output_schema: objectSchema.describe('A JSON Schema of its answers.'),
    title: z.string().describe('Its name for people.'),
    annotations: anyObject.describe("MCP's hints, such as `readOnlyHint`."),
    _meta: anyObject.describe('What its server tells certain agents about it, such as how long a result may be.'),
    answers: z.unknown(),
  })
  .partial();

export const mockServerSchema = z
  .object({ instructions: z.string().describe('What the server tells the agent about itself.'), tools: z.unknown() })
  .partial();

export const mocksSchema = z.object({ commands: z.unknown(), mcp: z.unknown() }).partial();

/** The other names that people and other tools give to these keys. */
export const SPELLINGS: Record<string, string[]> = {
  commands: ['command', 'programs', 'cli'],
  mcp: ['servers', 'mcp_servers', 'mcpServers'],
  args: ['arguments', 'argv', 'input', 'match', 'when'],
  stdout: ['output', 'returns', 'return', 'response'],
  exit: ['exit_code', 'exitCode', 'exit-code', 'exit_status', 'status', 'code'],
  file: ['fixture'],
  returns: ['return', 'response', 'output'],
  input_schema: ['inputSchema', 'input-schema', 'parameters', 'schema'],
  output_schema: ['outputSchema', 'output-schema'],
  answers: ['responses'],
};

/** A schema's keys, in all their spellings. */
export function keysOf(schema: z.ZodObject): string[] {
  return Object.keys(schema.shape).flatMap((key) => [key, ...(SPELLINGS[key] ?? [])]);
}
