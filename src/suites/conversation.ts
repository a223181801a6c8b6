/** A tool or function call. Without `name` any call matches; `args` is a subset of its top-level arguments. */
export interface ExpectedCall {
  name?: string;
  args?: Record<string, unknown>;
}

/** What a bot's model must have written to say whether the user's turn is over. */
export interface ExpectedMarker {
  /** `incomplete` is `short` or `long`. */
  kind?: 'complete' | 'short' | 'long' | 'incomplete';
  /** Whether the model's text starts with a marker. */
  first?: boolean;
  count?: number;
  /** Whether words follow the first marker. */
  textAfter?: boolean;
}

/** What should follow a user's turn. */
export interface Expectation {
  /** `response`, `function_call`, a coding agent's `file`, or any other event of a bot. */
  event: string;
  /** Counted from the user's turn. */
  withinMs?: number;
  /** Case-sensitive. */
  contains?: string;
  excludes?: string;
  marker?: ExpectedMarker;
  /** It may also be met by an event that earlier expectations of the turn passed over. */
  fromTurnStart?: boolean;
  /** A sentence for the judge. */
  criterion?: string;
  /** In any order, each met by a call of its own. */
  calls?: ExpectedCall[];
  /** A file in the workspace. */
  path?: string;
  /** It must not happen. */
  absent: boolean;
}

/** With neither `user` nor `dtmf`, the turn only listens. */
export interface ScriptedTurn {
  user?: string;
  /** `user` as it is spoken: words, and pauses in milliseconds. */
  parts?: (string | number)[];
  dtmf?: string;
  /** Relative to the root. */
  image?: string;
  /** A WAV file that is played in place of synthesising `user`, relative to the root. */
  audio?: string;
  sendAfter?: { event?: string; delayMs: number };
  expect: Expectation[];
}

export type Measure = 'turns' | 'duration' | 'words' | 'latency';

export type Metric =
  /** The share of replies that meet `criterion`. Without `minScore` it is only reported. */
  | { kind: 'judged'; name: string; criterion: string; minScore?: number }
  | { kind: 'measured'; name: string; measure: Measure; min?: number; max?: number }
  /** Exactly these calls, in any order. */
  | { kind: 'calls'; name: string; calls: ExpectedCall[] };

/** A model, a voice or a transcriber, as a scenario names it. */
export interface Service {
  service: string;
  /** A dotted Python path, which cannot run here. */
  factory?: string;
  model?: string;
}

export interface ModelService extends Service {
  endpoint?: string;
  /** More parameters for each request. */
  extra?: Record<string, unknown>;
  /** False where a judge may not wait past a greeting or a filler. */
  allowContinue?: boolean;
}

export interface SpeechService extends Service {
  voice?: string;
  sampleRate: number;
}

export interface TranscriptionService extends Service {
  language?: string;
  paddingSeconds: number;
}

/** How a manifest starts a bot. Paths are relative to the root. */
export interface BotLaunch {
  /** As the manifest names it. */
  name: string;
  /** Tells apart entries that share a bot. */
  label?: string;
  path: string;
  /** Words with `{python}`, `{bot}` and `{port}` in them. */
  spawn: string[];
  python?: string;
  runnerBody?: string;
  /** The body itself, in place of a file. */
  runnerData?: Record<string, unknown>;
  basePort: number;
  concurrency: number;
  /** The most runs of this entry at once. */
  entryConcurrency?: number;
  /** More than 1 makes the run a sweep. */
  repeat: number;
  record: boolean;
  cacheFolder?: string;
}

/** What only a conversation with a WebSocket bot has. */
export interface BotScenario {
  name: string;
  /** Messages that replace the bot's context. */
  context: unknown[];
  triggerDisconnect: boolean;
  judge: ModelService;
  /** Plays the user of a simulation, in place of the judge. */
  simulator?: ModelService;
  /** Whether the user speaks. Turns with a recording of their own need no `speech`. */
  userAudio: boolean;
  speech?: SpeechService;
  /** Present where the bot speaks. */
  transcription?: TranscriptionService;
  /** Absent where the bot is already running. */
  launch?: BotLaunch;
}

export interface Script {
  kind: 'scripted';
  turns: ScriptedTurn[];
  stopOnFailure: boolean;
}

export interface Simulation {
  kind: 'simulated';
  persona: string;
  goal: string;
  success: string;
  metrics: Metric[];
  maxTurns: number;
  maxDurationSeconds: number;
  maxSilenceSeconds?: number;
}

/** A case of more than one prompt: scripted turns, or a simulated user. */
export type Conversation = (Script | Simulation) & { bot?: BotScenario };

/** What stands for a conversation where a case has a prompt: its first message, or its goal. */
export function promptOf(conversation: Conversation): string {
  if (conversation.kind === 'simulated') return conversation.goal;
  const first = conversation.turns.find((turn) => turn.user ?? turn.dtmf);
  return first?.user ?? first?.dtmf ?? '(the user only listens)';
}
