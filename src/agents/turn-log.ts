import { isUnreadCall, withoutThoughts } from '../basics/model-text.js';
import { TrialError } from '../record/trial.js';
import { addUsage, type Usage } from '../record/usage.js';
import type { Reply, Ruling, SessionSetting, Turn } from './agent.js';
import { NO_ANSWER } from './questions.js';
import { installedAs, pluginCommandOf } from './skill-names.js';
import type { Step, ToolCall } from './transcript.js';

type ToolStep = Extract<Step, { kind: 'tool' }>;

/** The tokens of one request. Here `input` includes what the prompt cache read and wrote. */
interface ReportedTokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** What happened in one turn, and whether each tool call was allowed. */
export class TurnLog {
  /** The routing decision has been made, so the turn is ending because we stopped it. */
  stopped = false;
  model: string | undefined;
  /** What went wrong before the model was asked. These steps come first, and are none of the model's work. */
  readonly faults: Step[] = [];
  private usage: Usage | undefined;
  private readonly steps: Step[] = [];
  private readonly entries = new Map<string, { steps: ToolStep[]; ruling: Ruling }>();
  /** The shell calls that returned before their command ended, by the agent's handle for the command. */
  private readonly running = new Map<string, ToolStep>();

  constructor(
    private readonly setting: SessionSetting,
    private readonly turn: Turn,
    /** The agent's own skills. */
    private readonly bundled: readonly string[] = [],
  ) {
    turn.follow?.(() => this.stepsSoFar());
  }

  /**
   * Decides once per id. One call of the agent's may be several of ours, as a patch to two files is. After a stop
   * only skill calls are still logged, since the same reply may name more than one skill.
   */
  rule(id: string, calls: ToolCall[], bySubagent = false): Ruling {
    const known = this.entries.get(id);
    if (known) return this.stopped ? 'stop' : known.ruling;
    const steps: ToolStep[] = [];
    let ruling: Ruling = calls.length > 0 ? 'allow' : this.unsupervised();
    for (const call of calls) {
      if (this.stopped && call.name !== 'skill') continue;
      if (bySubagent) call.bySubagent = true;
      if (call.name === 'skill' && typeof call.input.name === 'string')
        call.input.name = installedAs(call.input.name, this.setting, !call.input.byUser);
      if (this.isBundled(call)) call.input.bundled = true;
      steps.push({ kind: 'tool', ...call });
      const own = this.turn.supervise?.(call) ?? this.unsupervised();
      if (own !== 'allow') ruling = own;
      this.stopped ||= own === 'stop';
    }
    if (this.stopped) ruling = 'stop';
    this.steps.push(...steps);
    this.entries.set(id, { steps, ruling });
    return ruling;
  }

  /** Logs a subagent's call that is learnt of late where it was made: among those that follow the call `parent`. */
  insert(parent: string, id: string, calls: ToolCall[]): void {
    const end = this.steps.length;
    this.rule(id, calls, true);
    const added = this.steps.splice(end);
    const start = this.steps.indexOf(this.entries.get(parent)?.steps[0] as Step);
    const next = this.steps.findIndex((step, at) => at > start && !(step.kind === 'tool' && step.bySubagent));
    this.steps.splice(next < 0 ? end : next, 0, ...added);
  }

  rulingOn(id: string): Ruling | undefined {
    return this.stopped ? 'stop' : this.entries.get(id)?.ruling;
  }

  installedAs(name: string): string {
    return installedAs(name, this.setting);
  }

  hasSkill(name: string): boolean {
    return this.steps.some((step) => step.kind === 'tool' && step.name === 'skill' && step.input.name === name);
  }

  /** The ruling for a call when there is no supervisor to ask. */
  unsupervised(): Ruling {
    return this.setting.mode === 'behavior' ? 'allow' : 'deny';
  }

  /** A skill that the prompt named, and that the agent loaded with no tool call. A plugin's command is only a prompt. */
  calledByUser(nativeName: string, name: string): void {
    if (pluginCommandOf(name, this.setting)) return;
    this.rule(nativeName, [{ name: 'skill', nativeName, input: { name, byUser: true } }]);
  }

  /** The user's answer to the `ask` call of this id. */
  async answerTo(id: string): Promise<string> {
    const question = String(this.entries.get(id)?.steps[0]?.input.question);
    return (await this.turn.answer?.(question, this.stepsSoFar())) ?? NO_ANSWER;
  }

  finish(id: string, output: string, failed: boolean): void {
    const entry = this.entries.get(id);
    if (!entry || entry.ruling === 'stop') return;
    for (const step of entry.steps) {
      if (failed) step.failed = true;
      // An answer stands as the user gave it, without the words that the agent wraps it in.
      if (step.name === 'ask' && step.output !== undefined && !failed) continue;
      // What a skill call returns is the skill's body, unless it failed and stood alone.
      if (step.name !== 'skill' || (failed && entry.steps.length === 1)) step.output = output;
    }
  }

  /** Notes that a shell call has returned while its command goes on. */
  leftRunning(id: string, handle: string): void {
    const step = this.entries.get(id)?.steps[0];
    if (step?.name === 'shell') this.running.set(handle, step);
  }

  /**
   * Adds the result of a call that read a running command's output to the call that started the command, where a check
   * of `shell` looks for it. The command's handle is in the reading call's `argument`.
   */
  readLater(id: string, nativeName: string, argument: string): void {
    const read = this.entries.get(id)?.steps[0];
    if (read?.nativeName !== nativeName || !read.output) return;
    const command = this.running.get(String(read.input[argument]));
    if (!command) return;
    command.output = `${command.output}\n${read.output}`;
    if (read.failed) command.failed = true;
  }

  say(text: string): void {
    if (text && !this.stopped) this.steps.push({ kind: 'assistant', text });
  }

  /** Adds a piece of streamed text to what the agent is saying. */
  sayMore(text: string): void {
    const last = this.steps.at(-1);
    if (last?.kind === 'assistant') last.text += text;
    else this.say(text);
  }

  count(tokens: ReportedTokens): void {
    const input = Math.max(0, tokens.input - tokens.cacheRead - tokens.cacheWrite);
    const usage: Usage = { ...tokens, input, requests: 1, costUsd: null };
    this.usage = this.usage ? addUsage(this.usage, usage) : usage;
  }

  /** Throws if the model gave nothing to grade, which would pass every case that asks for something not to happen. */
  reply(stderrTail: string, usage = this.usage): Reply {
    const [steps, model] = [this.stepsSoFar(), this.model];
    if (!this.stopped && !this.answered()) throw new TrialError('model', "The model's reply was empty.", usage);
    if (this.setting.mode === 'routing' && this.garbledItsCall()) {
      throw new TrialError('model', "The model's tool call was malformed, so its choice of skill is unknown.", usage);
    }
    return { steps, answer: steps.findLast((step) => step.kind === 'assistant')?.text ?? '', usage, model, stderrTail };
  }

  private stepsSoFar(): Step[] {
    return [...this.faults, ...this.steps];
  }

  /** Work may end on a tool call with nothing left to say. A routing trial that does so has made no decision. */
  private answered(): boolean {
    const counted = this.setting.mode === 'routing' ? this.steps.slice(-1) : this.steps;
    return counted.some((step) =>
      step.kind === 'tool'
        ? this.setting.mode === 'behavior' && !step.input.byUser
        : withoutThoughts(step.text).trim() !== '',
    );
  }

  /** Whether no skill fired, and a call that may have been meant for one could not be read. */
  private garbledItsCall(): boolean {
    const names = this.steps.flatMap((step) =>
      step.kind === 'tool' && step.name === 'skill' ? [step.input.name] : [],
    );
    const last = this.steps.at(-1);
    const inText = last?.kind === 'assistant' && isUnreadCall(withoutThoughts(last.text));
    const fired = names.some((name) => this.setting.skills.includes(String(name)));
    return !fired && (inText || names.some((name) => typeof name !== 'string'));
  }

  /** A plugin's command counts too: it is known to the agent, and is none of the skills under test. */
  private isBundled({ name, input }: ToolCall): boolean {
    const skill = String(input.name);
    const { bundledSkills, skills } = this.setting;
    if (name !== 'skill' || skills.includes(skill)) return false;
    return (bundledSkills && this.bundled.includes(skill)) || pluginCommandOf(skill, this.setting) !== undefined;
  }
}
