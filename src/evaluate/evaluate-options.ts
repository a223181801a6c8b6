import * as z from 'zod';
import type { Agent } from '../agents/agent.js';
import { checkArgument, optionsSchema, reportersSchema } from '../basics/argument.js';
import type { CustomCheck } from '../grade/evidence.js';
import type { SharedResult } from '../journal/shared-results.js';
import type { Settings, SettingsInput } from '../options/schema.js';
import type { SelectedCase } from '../plan/selection.js';
import type { Forecast, Reporter } from '../record/run-events.js';
import type { Revision, RunRecord } from '../record/run-record.js';
import type { UndecidedRecord } from '../verdict/decide.js';

type OneOrMore<T> = T | T[];
type ListKey = 'paths' | 'skill' | 'only' | 'tag' | 'model';

/** The options of `docs/options.md` in camel case, and what only a program can give. */
export interface EvaluateOptions
  extends Omit<SettingsInput, ListKey | 'agent'>,
    Partial<Record<ListKey, OneOrMore<string>>> {
  /** Built-in agents by name, or your own. */
  agent?: OneOrMore<string | Agent>;
  /** Your own checks, by the name that eval files use. */
  checks?: Record<string, CustomCheck>;
  reporters?: Reporter[];
  /** On abort, the run ends its processes and resolves to an `inconclusive` record of what was done. */
  signal?: AbortSignal;
  /** Where keys and endpoints are read from. The default is `process.env`. */
  env?: NodeJS.ProcessEnv;
  /** Asked before a run of more than 200,000 tokens. Without it, the run goes ahead. */
  confirm?(forecast: Forecast): boolean | Promise<boolean>;
}

/** What a CI system knows about a run, and the ways in which it runs one differently. */
export interface Ci extends Pick<RunRecord, 'pullRequest' | 'runUrl'> {
  /** They lose to `skill-evals.yaml`. */
  defaults?: SettingsInput;
  /** `base` is the very commit to compare with, so no merge base is looked for. */
  exactBase?: boolean;
  /** The branch whose published runs count as the base's history. */
  baseBranch?: string;
  /** A pull request's own commit and branch, where a merge commit is checked out. */
  head?: Partial<Revision>;
  /** Where a key is missing: estimate routing offline and end as inconclusive with this message, in place of failing. */
  withoutKey?: string;
  /** The run is denied the repository's secrets, as a fork's is. */
  secretsWithheld?: boolean;
  /** The judge's model may be asked although no case is judged. */
  asksJudge?: boolean;
  /** Names the kind of runner that a case needs, so that a shard holds one kind. */
  groupOf?(selected: SelectedCase, settings: Settings): string;
  /** Called with the cases that this machine runs, if there are any, before the cache or any history is read. */
  afterSelection?(cases: SelectedCase[], settings: Settings): Promise<void>;
  /** Results of the repository's other runs, by key, for the trials that the cache lacks. */
  sharedResults?(settings: Settings): Promise<Map<string, SharedResult>>;
  /** Adds what only the CI system knows to the record, before the gate reads it. */
  amend?(draft: UndecidedRecord): UndecidedRecord;
  /** Adds to the decided record, before that is written. */
  afterVerdict?(record: RunRecord, settings: Settings, options: EvaluateOptions): Promise<RunRecord>;
  /** Called once the run is known to have trials that the cache does not hold, before the first one. */
  beforeTrials?(): Promise<void>;
}

const agentSchema = z.union([z.string(), z.object({ name: z.string(), open: z.function() })]);
const signalSchema = z.object({ throwIfAborted: z.function(), addEventListener: z.function() });

function isEnvironment(value: unknown): boolean {
  return typeof value === 'object' && Object.values(value ?? {}).every((each) => typeof (each ?? '') === 'string');
}

/** What the schema of the settings does not see. */
const programsSchema = optionsSchema({
  agent: z
    .custom(
      (value) => [value].flat().every((each) => agentSchema.safeParse(each).success),
      "Give a built-in agent's name, or an object with a `name` and an `open` function.",
    )
    .optional(),
  checks: z
    .custom(
      (value) => !value || Object(value) === value,
      "Give an object of functions. A module's path goes under `checks` in skill-evals.yaml.",
    )
    .optional(),
  reporters: reportersSchema,
  env: z.custom(isEnvironment, 'Give an object of strings, as `process.env` is.').optional(),
  confirm: z.custom((value) => !value || typeof value === 'function', 'Give a function, or leave it out.').optional(),
  signal: z.custom((value) => signalSchema.safeParse(value).success, 'Give an AbortSignal.').optional(),
});

function listOf<T>(value: OneOrMore<T> | undefined): T[] | undefined {
  return value === undefined ? undefined : ([] as T[]).concat(value);
}

/** Separates the plain settings from the objects and functions. Throws `SetupError`. */
export function readOptions(options: EvaluateOptions): { given: SettingsInput; ownAgents: Agent[] } {
  checkArgument('options', options, programsSchema);
  const { checks, reporters, signal, env, confirm, agent, paths, skill, only, tag, model, ...rest } = options;
  const agents = listOf(agent);
  const lists = {
    paths: listOf(paths),
    skill: listOf(skill),
    only: listOf(only),
    tag: listOf(tag),
    model: listOf(model),
  };
  return {
    given: { ...rest, ...lists, agent: agents?.filter((each) => typeof each === 'string') },
    ownAgents: agents?.filter((each) => typeof each !== 'string') ?? [],
  };
}
