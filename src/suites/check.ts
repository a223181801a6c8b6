/** A regular expression is stored with JavaScript flags; a leading `(?i)` has already been moved into them. */
export type TextMatch = { contains: string; ignoreCase: boolean } | { pattern: string; flags: string };

/** A text must have a match, or none. With `times` it must have just so many. */
export interface TextTest {
  match: TextMatch;
  negate: boolean;
  times?: number;
}

/** The agent whose names for tools and arguments a check is written in. */
export type Spelling = 'copilot' | 'claude-code';

/** Which tool calls are meant. A call must meet every part that is given. */
export interface CallPattern {
  /** A whole name, or a test of it. */
  name?: string | TextMatch;
  spelling?: Spelling;
  /** Arguments as in a `tool` check. */
  args?: Record<string, unknown>;
  /** Tests of arguments, by their dotted paths. */
  patterns?: Record<string, TextMatch>;
  /** Tests of arguments that the call must not pass. */
  unless?: Record<string, TextMatch>;
  /** A test of all the arguments, as JSON. */
  input?: TextMatch;
  /** A JSON Schema that the arguments fit or, with `negate`, do not fit. */
  schema?: { value: object; negate: boolean };
  result?: TextMatch;
}

/** A text that is made from a trial. */
export type TrialText =
  /** Each of the agent's messages by itself, or all of them as one. */
  | 'messages'
  | 'joined-messages'
  /** The unified diff of the workspace, and the paths of the files that the agent made. */
  | 'diff'
  | 'created'
  /** JSON lines in Claude Code's form: of all steps, and of the calls of MCP servers. */
  | 'trace'
  | 'server-calls';

/** The part of a transcript that a group's checks see. `turn` is from 0. */
export interface Within {
  turn?: number;
  by?: 'agent' | 'subagent';
}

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
  | ({ kind: 'output' } & TextTest)
  /** All that the agent said and did, without the prompt and the skill's own text. */
  | ({ kind: 'logs' } & TextTest)
  | ({ kind: 'text'; of: TrialText } & TextTest)
  /** A workspace file whose path equals `path` or ends with it; with `match`, its content too. */
  | { kind: 'file'; path: string; match?: TextMatch; times?: number; negate: boolean }
  /**
   * Some workspace file fits one of the globs, and has `match` or just the text `equals`. A test of content that finds no
   * file fails even where it is negated, unless the file is `optional`.
   */
  | ({
      kind: 'glob';
      globs: string[];
      negate: boolean;
      created?: true;
      optional?: true;
      equals?: string;
    } & Partial<TextTest>)
  /** The JSON in the answer, or in a workspace file, fits a JSON Schema. */
  | { kind: 'json-schema'; file?: string; schema: object; negate: boolean }
  /** Fields, by dotted path, of the JSON in the answer or in a workspace file. */
  | { kind: 'json'; file?: string; fields: Record<string, unknown>; negate: boolean }
  /** A call of a tool whose arguments include `args`. */
  | { kind: 'tool'; name: string; args?: Record<string, unknown>; negate: boolean }
  /** Calls of these tools in this order, with any others between them. */
  | { kind: 'tool-order'; names: string[]; negate: boolean }
  /** From `min` to `max` calls fit the pattern. With `last`, the trial's last call is one of them. */
  | { kind: 'calls'; call: CallPattern; min: number; max?: number; last?: true; negate?: boolean }
  /**
   * Calls in this order. `some`: others may lie between them. `first`: each one's first call counts. `only`: there is no
   * other call, or none other that fits `among`.
   */
  | { kind: 'call-order'; calls: CallPattern[]; mode: 'some' | 'first' | 'only'; among?: CallPattern }
  /** The skill of this name fired during the trial. */
  | { kind: 'fired'; name: string; negate: boolean }
  /** A shell command, run in the workspace, that exits with `exit` or else 0. `label` is shown in place of `run`. */
  | {
      kind: 'command';
      run: string;
      negate: boolean;
      label?: string;
      exit?: number;
      stdout?: TextTest[];
      stderr?: TextTest[];
      seconds?: number;
    }
  /** A shell command that reads the trial as JSON, and ends its output with a line `{passed, score?, reason?}`. */
  | { kind: 'script'; run: string; label: string; spelling: Spelling; seconds: number }
  /** `turns` are the agent's requests to its model. */
  | { kind: 'limit'; measure: 'tokens' | 'cost' | 'seconds' | 'turns'; max: number }
  /** The judge scores a sentence from 1 to 5, and the score is at least `min`. */
  | { kind: 'scale'; text: string; min: number }
  /**
   * Checks that count as one: all pass, any does, or their weighted mean score reaches a threshold from 0 to 1.
   * `needsSkill` leaves it out on the arm that has no skill.
   */
  | {
      kind: 'group';
      rule: 'all' | 'any' | { threshold: number; weights: number[] };
      checks: Check[];
      within?: Within;
      needsSkill?: true;
    }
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
  /** Only a person can decide it, so it stays ungraded until reviewed. `why` is for a grader that cannot run here. */
  | { kind: 'manual'; text: string; why?: string }
  /** A check of this name that the `checks` module exports, or that was passed to `evaluate`. */
  | { kind: 'custom'; name: string; options: unknown };

export type CheckOf<Kind extends Check['kind']> = Extract<Check, { kind: Kind }>;

export type SingleCheck = Exclude<Check, { kind: 'group' }>;

/** The checks, with each group replaced by its members. */
export function singleChecks(checks: readonly Check[]): SingleCheck[] {
  return checks.flatMap((check) => (check.kind === 'group' ? singleChecks(check.checks) : check));
}

/** Whether a check runs the repository's own code, which may read or change anything in the workspace. */
export function runsCommand(check: Check): check is CheckOf<'command' | 'script'> {
  return check.kind === 'command' || check.kind === 'script';
}
