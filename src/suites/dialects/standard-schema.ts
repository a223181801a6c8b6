import * as z from 'zod';
import { caseId, flag, listOf, numeric, text } from '../../files/values.js';
import { checkListsSchema } from '../assertions.js';
import { conversationShape } from './turns.js';

/** The keys that a file sets for all its cases, and that a case can set for itself. */
const defaultsSchema = z
  .object({
    trials: numeric(z.int().min(1).max(1000)).describe('Planned trials.'),
    success_metric: z.enum(['pass^k', 'pass@k']).describe('Whether all trials must pass (the default), or one.'),
    timeout: numeric(z.number().positive()).describe('Seconds for one trial.'),
    severity: z.enum(['P0', 'P1', 'P2']).describe('How much a failure matters.'),
    purpose: z.enum(['capability', 'regression']).describe('A capability case is an aim, and not yet a guard.'),
    tags: listOf(text).describe("Names for `--tag`. A case has the file's and its own."),
    workspace: text.describe('A folder whose contents the workspace starts with.'),
  })
  .partial();

// Each item of these lists is read apart, so that a fault is reported at its own line.
const items = z.unknown().optional();
const preparation = { setup: items, requires: items, siblings: items, mocks: items, servers: items };

export const ownFileSchema = defaultsSchema.extend({
  skill_name: z.string().optional().describe('The skill under test.'),
  concurrency: numeric(z.int().min(1)).optional().describe('The most behavior trials of this file at once.'),
  ...preparation,
  evals: items,
});

export const ownCaseSchema = defaultsSchema.extend({
  id: caseId.optional().describe('Unique in the file. By default it is made from the prompt.'),
  prompt: text.optional().describe('What the user asks.'),
  should_trigger: flag.optional().describe('Whether this skill should fire, with the whole catalog installed.'),
  expected_output: z.string().optional().describe('Success in prose. With no assertions, it is the judged check.'),
  ...preparation,
  files: items,
  assertions: items,
});

// Other tools put prose under this key, which is ignored. A single word is still checked, as it may be a typo.
const purpose = z.preprocess(
  (value) => (typeof value === 'string' && /\s/.test(value) ? undefined : value),
  defaultsSchema.shape.purpose,
);

// Some give the expected output as the JSON or the list that it should be.
const prose = z.unknown().transform((value) => (typeof value === 'string' ? value : JSON.stringify(value)));

/** Our own keys, and the spellings of the standard's relatives. */
export const fileSchema = ownFileSchema.extend({
  purpose: purpose.optional(),
  cases: items,
  expects: items,
  mock: items,
});

export const caseSchema = ownCaseSchema.extend({
  ...checkListsSchema.shape,
  ...z.object({ question: text, query: text, task: text, input: text }).partial().shape,
  purpose: purpose.optional(),
  expectations: items,
  rubric: items,
  checks: items,
  must_not: items,
  mock: items,
  expected_output: prose.optional(),
  ground_truth: prose.optional(),
  severity: z.unknown().optional(),
  expected_skill: z.string().optional(),
  expected_script: listOf(z.string()).optional(),
  expected_references: listOf(z.string()).optional(),
  state_prefix: z.string().optional(),
});

export const conversationCaseSchema = caseSchema.extend(conversationShape);

export type FileEntry = z.output<typeof fileSchema>;
export type CaseEntry = z.output<typeof conversationCaseSchema>;

const NOTES = ['name', 'title', 'description', 'note', 'notes', 'comment', 'metadata'];
export const FILE_NOTES = [
  ...NOTES,
  'skill',
  'skills',
  'skill_path',
  'skill_dir',
  'version',
  'platforms',
  'resources',
  'env',
];
export const CASE_NOTES = [
  ...NOTES,
  'eval_name',
  'trap',
  'category',
  'assert',
  'reason',
  'rationale',
  'persona',
  'goal',
];
export const PROMPT_KEYS = ['prompt', 'question', 'query', 'task', 'input'] as const;
export const ASSERTION_KEYS = ['assertions', 'expectations', 'rubric', 'checks'] as const;
