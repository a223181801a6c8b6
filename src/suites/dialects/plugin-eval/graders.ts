import * as z from 'zod';
import { flag, text } from '../../../files/values.js';
import { workspacePath } from '../../assertions.js';
import type { CallPattern, Check, TextTest } from '../../check.js';
import type { Source } from '../../source.js';
import { type Grader, grader, literalGlob, patternOf, rowOf } from '../peers/graders.js';
import { count, word } from '../peers/reading.js';

/** The grader's body, which stands for its pattern or its criteria. */
type Body = string | undefined;

const NOTES = ['type', 'name', 'weight', 'arm'];
const TEXTS = { trace: 'trace', files: 'created', mock_calls: 'server-calls' } as const;
const FOCUSES = {
  last_message: 'the final answer',
  trace: 'the whole run',
  files: 'the new files',
  mock_calls: 'the calls of MCP tools',
};

const target = z.union(
  [z.enum(['last_message', 'trace', 'files', 'mock_calls']), z.object({ source: z.literal('file'), path: text })],
  'expected last_message, trace, files, mock_calls or {source: file, path}',
);
const callSchema = z.object({ tool: text, input_match: text.optional() });
const call = z.preprocess((value) => (typeof value === 'string' ? { tool: value } : value), callSchema);

function callOf({ tool, input_match: pattern }: z.output<typeof callSchema>, at: Source): CallPattern {
  return { name: tool, spelling: 'claude-code', ...(pattern && { input: patternOf(at, pattern) }) };
}

function required(at: Source, key: string, value: string | undefined): string {
  if (!value) at.error('missing-key', `This grader has no ${key}.`, `Write it as the file's body, or under "${key}".`);
  return value ?? '';
}

const GRADERS: Record<string, Grader<Body>> = {
  regex: grader(
    z.object({
      pattern: word.optional(),
      flags: z.string().optional(),
      match: z
        .string()
        .regex(/^(?:contains|not_contains|count:\d+)$/, 'expected contains, not_contains or count:N')
        .optional(),
      target: target.optional(),
    }),
    ({ pattern, flags, match = 'contains', target: where = 'last_message' }, at, body) => {
      const test: TextTest = {
        match: patternOf(at, required(at, 'pattern', pattern ?? body), flags),
        negate: match === 'not_contains',
        ...(match.startsWith('count') && { times: Number(match.slice('count:'.length)) }),
      };
      if (typeof where === 'object')
        return [{ kind: 'glob', globs: [literalGlob(workspacePath(at, where.path))], ...test }];
      return [where === 'last_message' ? { kind: 'output', ...test } : { kind: 'text', of: TEXTS[where], ...test }];
    },
    NOTES,
  ),
  tool_used: grader(
    callSchema.extend({ min: count.optional(), max: count.optional() }),
    ({ min = 1, max, ...given }, at) => [{ kind: 'calls', call: callOf(given, at), min, max }],
    NOTES,
  ),
  tool_order: grader(
    z.object({ before: call, after: call }),
    ({ before, after }, at) => [{ kind: 'call-order', calls: [callOf(before, at), callOf(after, at)], mode: 'first' }],
    NOTES,
  ),
  file_exists: grader(
    z.object({ path: text, exists: flag.optional() }),
    ({ path, exists }) => [{ kind: 'glob', globs: [literalGlob(path, '*?')], created: true, negate: exists === false }],
    NOTES,
  ),
  llm: grader(
    z.object({ criteria: text.optional(), focus: target.optional() }),
    ({ criteria, focus = 'last_message' }, at, body) => {
      const about = typeof focus === 'object' ? `the file ${focus.path}` : FOCUSES[focus];
      return [
        { kind: 'judged', text: `Of ${about}: ${required(at, 'criteria', criteria ?? body).trim()}`, negate: false },
      ];
    },
    NOTES,
  ),
};

/** A case passes only with a full score, so weights decide nothing. */
export function checksOf(source: Source, body?: string): Check[] {
  const checks = rowOf(GRADERS, source.at('type'))(source, body);
  const arm = source.at('arm').value ?? (source.at('tool').value === 'Skill' ? 'with-only' : 'both');
  return arm === 'with-only' && checks.length > 0 ? [{ kind: 'group', rule: 'all', checks, needsSkill: true }] : checks;
}
