/** A regular expression is stored with JavaScript flags; a leading `(?i)` has already been moved into them. */
export type TextMatch = { contains: string; ignoreCase: boolean } | { pattern: string; flags: string };

/** A test of one field of a JSON answer, as in Magpie's `assertions.json`. `field` is a dotted path. */
export type Predicate = { field?: string; negate: boolean } & (
  | { test: 'matches'; all: TextMatch[] }
  | { test: 'empty' | 'non-empty' | 'true' }
  | { test: 'max-length'; max: number }
  | { test: 'judged'; rubric: string }
);

/** What a metric's value must be. */
export interface Bar {
  operator: '>=' | '<=' | '>' | '<' | '==';
  value: number | boolean;
}

export function meets(bar: Bar, value: number | boolean): boolean {
  const [a, b] = [Number(value), Number(bar.value)];
  return { '>=': a >= b, '<=': a <= b, '>': a > b, '<': a < b, '==': a === b }[bar.operator];
}

/** One assertion on a trial. `negate` turns "must" into "must not". */
export type Check =
  /** A sentence for the judge. */
  | { kind: 'judged'; text: string; negate: boolean }
  /** The agent's final answer. */
  | { kind: 'output'; match: TextMatch; negate: boolean }
  /** All that the agent said and did, without the prompt and the skill's own text. */
  | { kind: 'logs'; match: TextMatch; negate: boolean }
  /** A workspace file whose path equals `path` or ends with it; with `match`, its content too. */
  | { kind: 'file'; path: string; match?: TextMatch; negate: boolean }
  /** Fields, by dotted path, of the JSON in the answer or in a workspace file. */
  | { kind: 'json'; file?: string; fields: Record<string, unknown>; negate: boolean }
  /** A call of a tool whose arguments include `args`. */
  | { kind: 'tool'; name: string; args?: Record<string, unknown>; negate: boolean }
  /** Calls of these tools in this order, with any others between them. */
  | { kind: 'tool-order'; names: string[]; negate: boolean }
  /** A shell command, run in the workspace, that exits with 0. */
  | { kind: 'command'; run: string; negate: boolean }
  | { kind: 'limit'; measure: 'tokens' | 'cost' | 'seconds'; max: number }
  /** Magpie's field-by-field comparison. `proseFields` add to its own. `predicates` decide the keys that they name. */
  | { kind: 'answer'; expected: unknown; proseFields: string[]; predicates: Record<string, Predicate | null> }
  /** A pmstack metric. Without `bar` it is measured and decides nothing. */
  | {
      kind: 'metric';
      name: string;
      measure: 'boolean' | 'score' | 'tokens' | 'latency_ms' | 'cost_usd';
      description: string;
      bar?: Bar;
    }
  /** Only a person can decide it, so it stays ungraded until reviewed. */
  | { kind: 'manual'; text: string }
  /** A check of this name that the `checks` module exports, or that was passed to `evaluate`. */
  | { kind: 'custom'; name: string; options: unknown };

export type CheckOf<Kind extends Check['kind']> = Extract<Check, { kind: Kind }>;
