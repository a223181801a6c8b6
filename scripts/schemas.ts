// Writes schemas/*.json from the zod schemas that the product reads and writes by.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { optionsIn } from '../src/options/option-list.js';
import { settingsSchema } from '../src/options/schema.js';
import { runRecordSchema } from '../src/record/run-record.js';
import { checkSchema } from '../src/suites/assertions.js';
import { ownCaseSchema, ownFileSchema } from '../src/suites/dialects/standard-schema.js';
import { conversationShape } from '../src/suites/dialects/turns.js';
import { commandAnswerSchema, mockServerSchema, toolAnswerSchema, toolSchema } from '../src/suites/mocks/syntax.js';
import { requiresSchema, setupSchema, siblingsSchema } from '../src/suites/preparation.js';
import { inlineFileSchema } from '../src/suites/seeds.js';
import { remoteServerSchema, stdioServerSchema } from '../src/suites/servers.js';

const NOTES = { patternProperties: { '^(_|\\$|x-)': {} } };
const note = z.string().optional().describe('A note for readers.');

const strict = (shape: z.ZodRawShape) => z.strictObject(shape).meta(NOTES);
const named = (value: z.ZodType) => z.record(z.string(), value);

function mocksSchema() {
  const answersOf = ({ shape }: z.ZodObject) => {
    const answer = z.union([z.string(), strict(shape)]);
    return z.union([z.array(answer), answer]);
  };
  const answers = answersOf(toolAnswerSchema).meta({ id: 'toolAnswers' });
  const tools = named(z.union([answers, strict({ ...toolSchema.shape, answers: answers.optional() })])).meta({
    id: 'tools',
  });
  const server = z.union([tools, strict({ ...mockServerSchema.shape, tools })]);
  const one = z
    .union([
      z.string().describe('A YAML or JSON file of mocks.'),
      strict({
        commands: named(answersOf(commandAnswerSchema)).optional().describe("Each program's answers."),
        mcp: named(server).optional().describe("Each MCP server's tools, with their answers."),
      }),
    ])
    .meta({ id: 'mocks' });
  return z.union([one, z.array(one)]).describe("What stands in for programs and MCP servers. The case's come first.");
}

function evalFileSchema() {
  const check = z.strictObject(checkSchema.shape).meta({ ...NOTES, minProperties: 1 });
  const assertions = z.array(z.union([z.string().describe('A sentence for the judge.'), check])).optional();
  const files = z.array(z.union([z.string(), z.strictObject(inlineFileSchema.shape)])).optional();
  const preparation = {
    setup: setupSchema.optional(),
    requires: requiresSchema.strict().optional(),
    siblings: siblingsSchema.optional(),
    mocks: mocksSchema().optional(),
    servers: named(z.union([strict(stdioServerSchema.shape), strict(remoteServerSchema.shape)]).meta({ id: 'server' }))
      .optional()
      .describe('Real MCP servers, as in `.mcp.json`.'),
  };
  const evalCase = z
    .strictObject({
      ...ownCaseSchema.shape,
      ...conversationShape,
      ...preparation,
      name: note,
      description: note,
      files: files.describe('Files and folders to put in the workspace.'),
      assertions: assertions.describe('What must be true of a trial.'),
      expectations: assertions.describe('The same as `assertions`.'),
    })
    .meta({ ...NOTES, anyOf: ['prompt', 'turns', 'persona'].map((key) => ({ required: [key] })) });
  return z
    .strictObject({ ...ownFileSchema.shape, ...preparation, description: note, evals: z.array(evalCase) })
    .meta(NOTES);
}

function configurationSchema() {
  const keys = optionsIn('file').map(({ key, name, kind, description }) => {
    const schema = settingsSchema.shape[key];
    return [name, (kind === 'list' ? z.union([schema, z.string()]).optional() : schema).describe(description)];
  });
  return z.strictObject({ $schema: z.string().optional(), ...Object.fromEntries(keys) });
}

/** The text of each schema, by its file's name. */
export function schemaFiles(): Record<string, string> {
  // As input, the record is open to the keys that later versions add.
  const render = (title: string, schema: z.ZodType) =>
    `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }) }, null, 2)}\n`;
  return {
    'evals.schema.json': render('An eval file of skill-evals', evalFileSchema()),
    'config.schema.json': render('skill-evals.yaml', configurationSchema()),
    'run.schema.json': render('The run record of skill-evals', runRecordSchema),
  };
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  for (const [name, text] of Object.entries(schemaFiles())) {
    writeFileSync(new URL(`../schemas/${name}`, import.meta.url), text);
  }
}
