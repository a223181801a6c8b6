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
import { requiresSchema, setupSchema, siblingsSchema } from '../src/suites/preparation.js';
import { inlineFileSchema } from '../src/suites/seeds.js';

const NOTES = { patternProperties: { '^(_|\\$|x-)': {} } };
const note = z.string().optional().describe('A note for readers.');

function evalFileSchema() {
  const check = z.strictObject(checkSchema.shape).meta({ ...NOTES, minProperties: 1 });
  const assertions = z.array(z.union([z.string().describe('A sentence for the judge.'), check])).optional();
  const files = z.array(z.union([z.string(), z.strictObject(inlineFileSchema.shape)])).optional();
  const preparation = {
    setup: setupSchema.optional(),
    requires: requiresSchema.strict().optional(),
    siblings: siblingsSchema.optional(),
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
