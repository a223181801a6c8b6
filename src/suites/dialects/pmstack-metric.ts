import * as z from 'zod';
import { text } from '../../files/values.js';
import { type Bar, type Check, meets } from '../check.js';
import type { Source } from '../source.js';

const metricSchema = z.object({
  name: text,
  type: z.enum(['boolean', 'score', 'pass_rate', 'tokens', 'latency_ms', 'cost_usd']).default('score'),
  pass_bar: z.union([z.string(), z.number(), z.boolean()]).optional(),
  description: z.string().default(''),
  grader_type: z.enum(['code', 'model', 'human']).optional(),
  rubric: z.union([z.string(), z.record(z.string(), text)]).optional(),
});
type PmstackMetric = z.infer<typeof metricSchema>;

/** For each type: the units that a bar may end in, with their factors, and the values of a judged one. */
const SCALES: Record<PmstackMetric['type'], { units: Record<string, number>; values?: number[] }> = {
  boolean: { units: { '%': 0.01 }, values: [0, 1] },
  pass_rate: { units: { '%': 0.01 }, values: [0, 1] },
  score: { units: { '/5': 1, outof5: 1 }, values: [1, 2, 3, 4, 5] },
  tokens: { units: { tokens: 1 } },
  latency_ms: { units: { ms: 1, s: 1000 } },
  cost_usd: { units: { usd: 1 } },
};
const BAR = /^(>=|<=|==|>|<|=)?\s*\$?(\d[\d_]*(?:\.\d+)?|\.\d+)(.*)$/s;

/** Parses the whole text or nothing: "<500 LoC: at most $0.30" does not mean "under 500". */
function parseBar(written: string, type: PmstackMetric['type']): Bar | undefined {
  const plain = written.trim().toLowerCase().replace('≥', '>=').replace('≤', '<=');
  const truth = /^(?:==?\s*)?(?:(true|yes)|false|no)$/.exec(plain);
  if (truth)
    return type === 'boolean' || type === 'pass_rate' ? { operator: '==', value: Boolean(truth[1]) } : undefined;
  const [, operator = '>=', digits, rest = ''] = BAR.exec(plain) ?? [];
  const factor = new Map(Object.entries({ '': 1, ...SCALES[type].units })).get(rest.replace(/\s/g, ''));
  if (digits === undefined || factor === undefined) return undefined;
  const value = Number((Number(digits.replaceAll('_', '')) * factor).toPrecision(12));
  return { operator: operator === '=' ? '==' : (operator as Bar['operator']), value };
}

function readBar(source: Source, { name, type, pass_bar }: PmstackMetric): Bar | undefined {
  const written = String(pass_bar ?? '');
  const bar = parseBar(written, type);
  const outcomes = bar && SCALES[type].values?.map((value) => meets(bar, value));
  if (bar && (!outcomes || new Set(outcomes).size > 1)) return bar;
  const fault = bar ? `gives every ${type} the same result` : written ? 'is not a plain comparison' : 'is missing';
  source
    .at('pass_bar')
    .warn(
      'unread-pass-bar',
      `The pass bar of ${name}${written && `, ${JSON.stringify(written)},`} ${fault}, so the metric is measured and stays ungraded.`,
      'Write it as ">= 4", "<= 2000" or "true", and keep the prose in description.',
    );
  return undefined;
}

function sentenceOf({ type, description, rubric }: PmstackMetric): string {
  const scale =
    typeof rubric === 'object' ? Object.entries(rubric).map(([score, means]) => `${score}: ${means}`) : [rubric];
  const rate =
    type === 'pass_rate' ? '(This is a rate over many answers. Say whether this one counts towards it.)' : '';
  return [description.trim(), ...scale, rate].filter(Boolean).join('\n');
}

function checkOf(source: Source, metric: PmstackMetric): Check {
  const { name, type, grader_type, pass_bar } = metric;
  if (grader_type === 'human') {
    const sentence = [name, metric.description.trim()].filter(Boolean).join(': ');
    return { kind: 'manual', text: pass_bar === undefined ? sentence : `${sentence} (pass bar: ${pass_bar})` };
  }
  if (grader_type === 'code' && SCALES[type].values) {
    const message = `No code can measure the ${type} ${name}, so the judge decides it.`;
    source.at('grader_type').warn('no-code-grader', message, 'Set grader_type to model, or to human.');
  }
  const measure = type === 'pass_rate' ? 'boolean' : type;
  return { kind: 'metric', name, measure, description: sentenceOf(metric), bar: readBar(source, metric) };
}

/** By name. A metric with a fault has been reported, and has no check. */
export function readMetrics(list: Source): Map<string, Check | undefined> {
  const checks = new Map<string, Check | undefined>();
  for (const source of list.items()) {
    const metric = source.read(metricSchema, ['instrumentation', 'failure_modes_covered', 'notes']);
    const name = metric?.name ?? String(source.at('name').value);
    if (metric && checks.has(name)) source.error('duplicate-metric', `Two metrics are called ${name}.`, 'Rename one.');
    checks.set(name, metric && checkOf(source, metric));
  }
  return checks;
}
