import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { nearest } from '../../basics/suggest.js';
import { caseId, flag, listOf, numeric, text } from '../../files/values.js';
import type { Case } from '../case.js';
import type { Check } from '../check.js';
import type { Dialect, SuiteContent } from '../dialect.js';
import { Source } from '../source.js';
import { readMetrics } from './pmstack-metric.js';
import { readTarget } from './pmstack-target.js';

const DEFAULT_TRIALS = 5;
const SUITE_NOTES =
  'name description capabilities failure_modes owner created review_cadence run_policy open_questions';

const purpose = z.enum(['capability', 'regression']).optional();
const trials = numeric(z.int().min(1).max(1000)).optional();
const readElsewhere = z.unknown().optional();
const suiteSchema = z.object({
  target: readElsewhere,
  metrics: readElsewhere,
  tasks: readElsewhere,
  test_cases: readElsewhere,
  purpose,
  n_trials: trials,
  success_metric: z.enum(['pass@k', 'pass^k']).default('pass^k'),
});
const taskSchema = z.object({
  id: caseId,
  input: text.optional(),
  severity: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['P0', 'P1', 'P2']))
    .optional(),
  metrics: listOf(text).optional(),
  expected_behavior: listOf(text).default([]),
  expected_output: listOf(text).default([]),
  pass_condition: text.optional(),
  reference_solution: text.optional(),
  negative_case: flag.optional(),
  category: text.optional(),
  purpose,
  n_trials: trials,
});
type Task = z.infer<typeof taskSchema>;
type Metrics = ReadonlyMap<string, Check | undefined>;

const ADD_TARGET = `Add one of these:
  target: { type: claude-session, system_prompt: "You sort support tickets." }
  target: { type: http, url: "http://localhost:8000/chat", request_template: '{"message": "{{input}}"}' }
  target: { type: script, path: ./answer.sh }`;
const ADD_TASKS = `Add some:
  tasks:
    - id: double-charge
      input: I was charged twice.
      expected_behavior: Sends it to billing.`;

function checksOf(source: Source, task: Task, metrics: Metrics): Check[] {
  const named = (task.metrics ?? [...metrics.keys()]).flatMap((name, index) => {
    if (!metrics.has(name)) {
      const meant = nearest(name, metrics.keys());
      const remedy = meant ? `Did you mean "${meant}"?` : 'Define it under metrics.';
      source.at('metrics', index).error('unknown-metric', `No metric is called ${name}.`, remedy);
    }
    return metrics.get(name) ?? [];
  });
  if (named.length) return named;
  const sentences = [...task.expected_behavior, ...task.expected_output, task.pass_condition ?? []].flat();
  if (sentences.length === 0) return [{ kind: 'manual', text: 'The answer is good' }];
  return sentences.map((sentence) => ({ kind: 'judged', text: sentence.trim(), negate: false }));
}

function referenceOf(task: Task): string | undefined {
  const parts = [
    ...task.expected_behavior,
    ...task.expected_output,
    task.pass_condition && `It passes if: ${task.pass_condition}`,
    task.reference_solution && `A good answer: ${task.reference_solution}`,
    task.negative_case && 'This is a negative case: the right thing is to hold back or to refuse.',
  ];
  return parts.filter(Boolean).join('\n') || undefined;
}

function readTask(source: Source, metrics: Metrics, shared: Partial<Case>): Case[] {
  const task = source.read(taskSchema, ['description', 'sequence', 'notes']);
  if (!task) return [];
  const read: Case = {
    ...shared,
    id: String(task.id).trim(),
    line: source.line,
    prompt: task.input ?? '',
    checks: checksOf(source, task, metrics),
    reference: referenceOf(task),
    overlays: [],
    fixtures: [],
    tags: task.category ? [task.category] : [],
    severity: task.severity,
    purpose: task.purpose ?? shared.purpose,
    trials: task.n_trials ?? shared.trials,
  };
  return [task.input ? read : { ...read, fault: 'The task has no input, so there is nothing to send to the target.' }];
}

/** Without either of these nothing else in the file matters, so only the first that is missing is reported. */
function hasEssentials(target: Source, tasks: Source): boolean {
  if (target.items().length === 0) {
    const message =
      'The suite has no target, so there is nothing to send its tasks to, and results are never simulated.';
    target.error('no-target', message, ADD_TARGET);
  } else if (tasks.items().length === 0) {
    tasks.error('no-tasks', 'The suite has no tasks, so a run would say nothing about the target.', ADD_TASKS);
  } else return true;
  return false;
}

function readSuite(top: Source): SuiteContent {
  const tasks = top.at(top.at('tasks').items().length || !top.at('test_cases').value ? 'tasks' : 'test_cases');
  const suite = top.read(suiteSchema, SUITE_NOTES.split(' '));
  if (!hasEssentials(top.at('target'), tasks)) return { cases: [] };
  if (top.at('tasks').items().length && top.at('test_cases').items().length) {
    top.at('test_cases').error('invalid-value', 'The suite has both tasks and test_cases.', 'Move them all to tasks.');
  }
  if (suite && !suite.n_trials && !top.context.settings.trials) {
    const message = `n_trials is not set, so each task runs ${DEFAULT_TRIALS} times: one run cannot tell luck from reliability.`;
    top.warn('default-trials', message, `Add "n_trials: ${DEFAULT_TRIALS}", or another number.`);
  }
  const { target, timeoutSeconds } = readTarget(top.at('target')) ?? {};
  const metrics = readMetrics(top.at('metrics'));
  const shared: Partial<Case> = {
    system: { text: (target?.kind === 'claude-session' && target.systemPrompt) || '' },
    // A default of the format is not the case's own number, so --timeout wins over it.
    timeoutSeconds: top.at('target', 'timeout_sec').value
      ? timeoutSeconds
      : (top.context.settings.timeout ?? timeoutSeconds),
    trials: suite?.n_trials ?? DEFAULT_TRIALS,
    rule: suite && { kind: suite.success_metric },
    purpose: suite?.purpose,
  };
  return { target, cases: tasks.cases().flatMap((task) => readTask(task, metrics, shared)) };
}

export const pmstack: Dialect = {
  name: 'pmstack',
  // Its target is a script to run or an address to call, so it is read only when the user gives its path.
  byPathOnly: true,
  recognises({ value }) {
    if (!isObject(value) || ['evals', 'evaluations', 'cases'].some((key) => key in value)) return false;
    // Hand-written suites of a skill have `test_cases` and `tasks` too.
    const asks = [value.test_cases, value.tasks]
      .flat()
      .some((task) => isObject(task) && ('prompt' in task || 'query' in task));
    if (!('target' in value) && (asks || 'skill' in value || 'skill_name' in value)) return false;
    if (['test_cases', 'n_trials', 'success_metric', 'failure_modes'].some((key) => key in value)) return true;
    // waza also has `tasks` and `metrics`, but its tasks are globs or have `inputs`.
    const hasInput = Array.isArray(value.tasks) && value.tasks.some((task) => isObject(task) && 'input' in task);
    return hasInput || (isObject(value.target) && 'type' in value.target);
  },
  read: (document, context) => readSuite(new Source(document, context)),
};
