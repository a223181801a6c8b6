import * as z from 'zod';
import { cleanPath } from '../files/location.js';

/** Where an option can be given, beside the library. */
export type Place = 'flag' | 'input' | 'file';

/** What an option means for a change that edits it, and for the cache. */
export interface Role {
  /** Whose value judges the change. `both` joins the two sides' lists. */
  from: 'base' | 'head' | 'both';
  /** It is part of what users have, so each arm runs on its own side's value. */
  arm: boolean;
  /** The cache keys that it enters: those of one mode's trials, of all trials, or of their grading. */
  cacheKey: 'routing' | 'behavior' | 'trials' | 'grading' | 'none';
}

export interface OptionMeta extends Role {
  description: string;
  /** The placeholder of its value in `--help`. A switch has none. */
  value?: string;
  places: Place[];
  group: string;
}

export const optionMeta = z.registry<OptionMeta>();

const EVERYWHERE: Place[] = ['flag', 'input', 'file'];
const PER_RUN: Place[] = ['flag', 'input'];
const FLAG: Place[] = ['flag'];
const FILE: Place[] = ['file'];

const head = (cacheKey: Role['cacheKey'] = 'none'): Role => ({ from: 'head', arm: false, cacheKey });
const base = (cacheKey: Role['cacheKey'] = 'none'): Role => ({ from: 'base', arm: false, cacheKey });
const BOTH: Role = { from: 'both', arm: false, cacheKey: 'none' };
const ARM: Role = { from: 'head', arm: true, cacheKey: 'trials' };

function group(name: string) {
  return <T extends z.ZodType>(
    role: Role,
    schema: T,
    value: string | undefined,
    description: string,
    places = EVERYWHERE,
  ): T => {
    optionMeta.add(schema, { ...role, description, value, places, group: name });
    return schema;
  };
}

const text = () => z.string().min(1).optional();
const list = () => z.array(z.string().min(1)).default([]);
const off = () => z.boolean().default(false);
const count = (max: number) => z.int().min(1).max(max);
const amount = () => z.number().positive().optional();
const price = z.number().min(0);
const speechService = z.strictObject({
  url: z.string().optional(),
  'key-env': z.string().optional(),
  model: z.string().optional(),
  voice: z.string().optional(),
  command: z.string().optional(),
});

const KEY_MEANINGS = [
  ...(['evals', 'id', 'skill', 'prompt', 'context', 'files', 'workspace', 'setup', 'timeout'] as const),
  ...(['should_trigger', 'should_not_trigger', 'expected_skill', 'expected_output', 'assertions', 'must_not'] as const),
  ...(['must_contain', 'must_not_contain', 'must_match', 'must_not_match', 'note'] as const),
] as const;

const what = group('What to run');
const agent = group('Agent');
const grading = group('Grading');
const gate = group('Gate');
const limits = group('Time and money');
const isolation = group('Isolation');
const bots = group('Bots');
const output = group('Output');
const files = group('Files');

/** The one list of options. Flags, Action inputs and the keys of `skill-evals.yaml` are its keys in kebab case. */
// biome-ignore format: a table reads best with one option to a line
export const settingsSchema = z.strictObject({
  root: what(head(), z.string().default('.'), 'dir', 'The repository to evaluate.', PER_RUN),
  paths: what(head(), list(), 'path', 'Skill folders or suite files to run.', ['input']),
  base: what(head(), text(), 'ref', 'Run what changed since this git ref, and compare with it.', PER_RUN),
  mode: what(base(), z.enum(['routing', 'behavior', 'both']).default('both'), 'mode', 'Which kind of eval to run.'),
  skill: what(head(), list(), 'name', 'Only the cases of this skill, by name, `plugin:name` or path.', PER_RUN),
  only: what(head(), list(), 'id', 'Only the case with this id; `*` matches any text.', PER_RUN),
  tag: what(head(), list(), 'tag', 'Only the cases with this tag.', PER_RUN),
  evals: what(head(), text(), 'file', 'Pair this eval file with the one skill that is given.', PER_RUN),
  routingScope: what(base(), z.enum(['nearest', 'all']).default('nearest'), 'scope', 'Past 200 routing cases, what a description change runs.'),
  shard: what(head(), z.string().regex(/^[1-9]\d*\/[1-9]\d*$/, 'expected I/N, such as 2/4').optional(), 'I/N', 'Run one part of the cases, for `merge` to join.', PER_RUN),

  agent: agent(ARM, list(), 'name', 'claude-code (the default), codex, gemini, copilot or opencode. Several run side by side.'),
  agentVersion: agent(ARM, z.string().regex(/^\d+\.\d+\.\d+(-[\w.]+)?$/, 'expected an exact version, such as 2.1.358').optional(), 'version', "Use this version of the agent in place of the pinned one."),
  model: agent(ARM, list(), 'id', "The agent's model, by default its own. Several run side by side. `offline` estimates routing with no key."),
  effort: agent(ARM, text(), 'level', "The agent's reasoning effort, by default its own."),
  cli: agent(head(), text(), 'command', 'Evaluate this command in place of an agent. It gets the prompt on standard input.', PER_RUN),
  bundledSkills: agent(ARM, off(), undefined, "Leave the agent's own skills on."),
  install: agent(base('trials'), z.enum(['plugin', 'alone']).default('plugin'), 'how', "`alone` installs a plugin's skills as loose folders, and in behavior only the one that is tested."),
  companion: agent(base('routing'), list(), 'name', 'An always-on skill that may fire before the expected one.'),
  maxToolCalls: agent(base('routing'), z.int().min(0).default(4), 'n', 'Tool calls that a routing trial may make before it counts as not fired.'),
  maxInspectionCalls: agent(base('routing'), z.int().min(0).default(8), 'n', "Reads of the installed skills that a routing trial may make on top."),
  cold: agent(base('routing'), off(), undefined, 'Give each routing trial a process of its own.'),
  useLogin: agent(head(), off(), undefined, 'Use your stored Claude Code sign-in in place of a key. The agent can read it.', FLAG),
  skipPreflight: agent(head(), off(), undefined, 'Start all trials at once, without first checking the key and the model on one.'),

  judgeModel: grading(base('grading'), text(), 'id', "The judge, by default a mid-priced model of the agent's vendor. Prefix `anthropic:`, `openai:` or `google:` to name the API."),
  judgeUrl: grading(head('grading'), text(), 'url', 'An OpenAI-compatible endpoint for the judge, such as Ollama. Its key is read from `JUDGE_API_KEY`.', PER_RUN),
  judgeVotes: grading(base('grading'), count(9).default(1), 'n', 'Ask the judge this many times and take the majority.'),
  graderCli: grading(head('grading'), text(), 'command', 'Use this command as the judge. It gets the prompt on standard input.', PER_RUN),
  exact: grading(base('grading'), off(), undefined, "Require Magpie answers to equal `expected.json`, with no judge."),
  checks: grading(head('grading'), z.string().overwrite(cleanPath).regex(/\.mjs$/, 'expected the path of an .mjs file').optional(), undefined, 'An `.mjs` module in the repository, whose exports are the `custom` checks of eval files.', FILE),

  gate: gate(base(), z.enum(['regression', 'strict', 'off']).optional(), 'policy', 'What fails a run. The default is `regression` with a base and in the Action, else `strict`.'),
  trials: gate(base(), count(1000).optional(), 'n', "Planned trials of each case, in place of the suite's own number or 1."),
  minAccuracy: gate(base(), z.number().min(0).max(1).optional(), 'rate', 'Fail if routing accuracy is under this, from 0 to 1.'),
  protectCases: gate(base(), off(), undefined, 'Fail a change that removes or edits any case that it would have failed, and not only a `P0` case.', FILE),
  requireEvals: gate(base(), off(), undefined, 'Fail a change to a skill that has no cases.', FILE),
  baseline: gate(head(), off(), undefined, 'Also run behavior cases without the skill, and report its lift.'),

  jobs: limits(head(), count(256).optional(), 'n', 'The most trials at once. The default is 16 in routing and 4 in behavior.'),
  timeout: limits(base('trials'), amount(), 'seconds', "Time for one trial. The default is 240 in routing and 600 in behavior; a case's own wins."),
  maxCost: limits(base(), amount(), 'dollars', 'Stop the run, as inconclusive, at this cost. The default is 10 in the Action.'),
  maxBudgetUsd: limits(base('trials'), amount(), 'dollars', 'The most that one trial may cost. The default is 0.75 in routing.'),
  maxTokens: limits(base(), amount(), 'n', 'Stop the run, as inconclusive, at this many tokens. The cap to use where a price is unknown.'),
  yes: limits(head(), off(), undefined, 'Do not ask before a run of more than 200,000 tokens.', FLAG),
  cache: limits(base(), z.boolean().default(true), undefined, 'Reuse the results of unchanged trials for 7 days.'),
  prices: limits(base(), z.record(z.string(), z.strictObject({ input: price, output: price, 'cache-read': price.optional(), 'cache-write': price.optional() })).default({}), undefined, 'Dollars per million tokens, by model id.', FILE),

  sandbox: isolation(base('behavior'), z.enum(['auto', 'bubblewrap', 'docker', 'none']).default('auto'), 'kind', 'How trials are isolated. `auto` takes the first that starts.'),
  sandboxImage: isolation(base('behavior'), text(), 'image', 'The container image for the `docker` sandbox.'),
  network: isolation(base('behavior'), z.enum(['open', 'none']).default('open'), 'access', '`none` leaves a sandboxed trial only the model.'),
  mount: isolation(base('behavior'), list(), 'path', 'Let trials read this path; add `:rw` to let them write it.'),
  device: isolation(base('behavior'), list(), 'path', 'Give trials this device.'),
  passEnv: isolation(base('trials'), list(), 'name', 'Give trials this environment variable.'),
  hostCommands: isolation(base('behavior'), off(), undefined, "Run hooks, command checks and the `checks` module outside the sandbox."),

  botUrl: bots(head(), text(), 'url', 'The WebSocket address of a running bot.', PER_RUN),
  stopBot: bots(head(), off(), undefined, 'Ask the bot to exit after the last scenario.', FLAG),
  triggerDisconnect: bots(head(), off(), undefined, "Fire the bot's disconnect handler after each scenario.", FLAG),
  pattern: bots(head(), text(), 'text', "Only the manifest's bots whose path holds this text.", FLAG),
  scenario: bots(head(), list(), 'name', 'Only the scenario of this name.', FLAG),
  kind: bots(head(), z.enum(['scripted', 'simulated']).optional(), 'kind', 'Only this kind of conversation.', FLAG),
  repeat: bots(head(), count(1000).optional(), 'n', 'A sweep: run each scenario this many times, report rates and exit with 0.', FLAG),
  audio: bots(head(), off(), undefined, 'Record each audio conversation as a WAV file.', FLAG),
  botsDir: bots(head(), text(), 'dir', "Overrides the manifest's `bots_dir`.", FLAG),
  scenariosDir: bots(head(), text(), 'dir', "Overrides the manifest's `scenarios_dir`.", FLAG),
  basePort: bots(head(), count(65535).optional(), 'port', "Overrides the manifest's `base_port`.", FLAG),
  python: bots(head(), text(), 'path', "Overrides the manifest's `python`.", FLAG),
  spawn: bots(head(), text(), 'command', "Overrides the manifest's `spawn`.", FLAG),
  speech: bots(base(), z.record(z.string(), speechService).default({}), undefined, "What stands in for each of a scenario's speech services.", FILE),
  transcription: bots(base(), z.record(z.string(), speechService).default({}), undefined, "What stands in for each of a scenario's transcription services.", FILE),

  output: output(head(), text(), 'dir', 'Where the record, the report and the transcripts go. The default is a new git-ignored folder.', PER_RUN),
  summary: output(head(), text(), 'file', 'Also write the Markdown report to this file.', PER_RUN),
  journal: output(base(), z.union([z.boolean(), z.string().min(1)]).default(true), 'file', "Append to this journal in place of each suite's own; `false` appends to none."),
  journalModel: output(head(), text(), 'id', 'The model to record where a command hides it.', PER_RUN),
  journalNote: output(head(), text(), 'text', 'A note for the journal lines of this run.', PER_RUN),
  quiet: output(head(), off(), undefined, 'Print only the verdict and what failed.', FLAG),
  verbose: output(head(), off(), undefined, 'Follow conversations as they happen.', FLAG),
  debug: output(head(), off(), undefined, 'Print what the run does, and stack traces.', PER_RUN),

  include: files(BOTH, list(), 'glob', 'Skills and suites to take although they look like templates or test data.', FILE),
  exclude: files(base(), list(), 'glob', 'Skills and suites to leave out.', FILE),
  link: files(base(), z.record(z.string(), z.string()).default({}), undefined, "The skill's folder, by the path of a suite that is not linked to it by name.", FILE),
  keys: files(base(), z.record(z.string(), z.enum(KEY_MEANINGS)).default({}), undefined, 'What each key of your own eval files means, such as `ask_this: prompt`.', FILE),
  shared: files(BOTH, list(), 'glob', 'Files that every skill depends on. A change to one runs everything.', FILE),
  projectWorkspace: files(base(), z.boolean().optional(), undefined, 'Start behavior trials from a copy of the repository. On by default for BMAD suites.', FILE),
  silence: files(head(), z.record(z.string(), z.union([z.string(), z.array(z.string())])).default({}), undefined, "By a warning's code, the paths in which it is not shown, such as `skill-length: [skills/legacy]`.", FILE),
  minimums: files(base(), z.strictObject({ positive: z.int().min(0).optional(), negative: z.int().min(0).optional() }).default({}), undefined, 'The fewest should-trigger and should-not-trigger cases that a skill may have.', FILE),
  runners: files(base(), z.record(z.string(), z.strictObject({ labels: z.array(z.string()), os: z.array(z.string()).optional(), 'pull-request-label': z.string().optional(), environment: z.string().optional() })).default({}), undefined, "The runners for each `runner_type` that a skill's `evals/machine.yml` may name.", FILE),
});

/** Every option, checked and with its default. `root` is absolute. */
export type Settings = z.output<typeof settingsSchema>;
export type FileSettings = z.input<typeof settingsSchema>;
/** What a caller may give. Only the file names a `checks` module: the library's option of that name takes functions. */
export type SettingsInput = Omit<FileSettings, 'checks'>;
