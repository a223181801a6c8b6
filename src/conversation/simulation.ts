import { type ServerTime, startTimer } from '../basics/deadline.js';
import { lateness } from '../grade/decision.js';
import type { Model } from '../models/model.js';
import type { Simulation } from '../suites/conversation.js';
import type { Meets } from './calls.js';
import type { ConversationLog, ConversationResult } from './conversation-log.js';
import { gradeSimulation } from './metrics.js';
import { nextAction, simulatorError } from './persona.js';
import { unmet } from './script.js';

/** The side under test. Both methods put what it says and does into the log, and reject on abort. */
export interface Partner {
  meets: Meets;
  /** Gives it the chance to speak first. */
  greet?(signal: AbortSignal, onActivity: () => void): Promise<void>;
  reply(text: string, signal: AbortSignal, onActivity: () => void): Promise<{ latencyMs?: number }>;
  /** Whether it has ended the conversation of its own accord. */
  hasLeft?(): boolean;
}

interface SimulationEnd {
  sentence: string;
  /** The cap that ended it. */
  cap?: 'max_turns' | 'max_duration' | 'max_silence';
}

/** Aborts `signal` at the cap on time or on silence, and remembers which it was. */
class Caps {
  readonly signal: AbortSignal;
  reached?: SimulationEnd;
  /** How long the simulated user has been waited for. */
  userMs = 0;
  readonly #controller = new AbortController();
  readonly #silenceSeconds?: number;
  readonly release: () => void;

  constructor({ maxDurationSeconds, maxSilenceSeconds }: Simulation, { signal, excused }: SimulationSetting) {
    this.signal = AbortSignal.any([signal, this.#controller.signal]);
    this.#silenceSeconds = maxSilenceSeconds;
    const reach = this.#reach('max_duration', `It reached the cap of ${maxDurationSeconds} s.`);
    this.release = startTimer(maxDurationSeconds, reach, excused);
  }

  /** Silence counts only while the partner is awaited, so a slow simulated user is not held against it. */
  async awaiting<T>(partner: (signal: AbortSignal, onActivity: () => void) => Promise<T>): Promise<T> {
    const seconds = this.#silenceSeconds;
    const reach = this.#reach('max_silence', `No answer came for ${seconds} s.`);
    let timer = seconds ? setTimeout(reach, seconds * 1000) : undefined;
    try {
      return await partner(this.signal, () => timer?.refresh());
    } finally {
      clearTimeout(timer);
      timer = undefined;
    }
  }

  #reach(cap: SimulationEnd['cap'], sentence: string): () => void {
    return () => {
      this.reached ??= { cap, sentence };
      this.#controller.abort();
    };
  }
}

interface SimulationSetting {
  partner: Partner;
  /** Without one the simulation is ungraded. */
  persona?: Model;
  log: ConversationLog;
  signal: AbortSignal;
  excused?: ServerTime;
}

async function talk(
  simulation: Simulation,
  setting: SimulationSetting & { persona: Model },
  caps: Caps,
  latenciesMs: number[],
): Promise<SimulationEnd> {
  const { partner, persona, log } = setting;
  if (partner.greet) await caps.awaiting(partner.greet);
  for (let said = 0; ; said++) {
    log.end();
    if (partner.hasLeft?.()) return { sentence: 'The bot hung up.' };
    const askedAt = performance.now();
    const action = await nextAction(simulation, persona, log, caps.signal).finally(() => {
      caps.userMs += performance.now() - askedAt;
    });
    if ('hangUp' in action) {
      const { success, reason } = action.hangUp;
      return {
        sentence: `The simulated user left, ${success ? 'with' : 'without'} what it came for. ${reason}`.trim(),
      };
    }
    // The user may still leave after its last allowed message; only one more message is over the cap.
    if (said === simulation.maxTurns) return { cap: 'max_turns', sentence: `It reached the cap of ${said} turns.` };
    const { latencyMs } = await caps.awaiting((signal, onActivity) => partner.reply(action.say, signal, onActivity));
    if (latencyMs !== undefined) latenciesMs.push(latencyMs);
  }
}

/** Lets a model play the user until one side leaves or a cap is reached, and then assesses the conversation. */
export async function simulate(simulation: Simulation, setting: SimulationSetting): Promise<ConversationResult> {
  const { partner, persona, log, signal } = setting;
  if (!persona) {
    const reason = 'There is no model to play the user. Name one with --judge-model.';
    log.note({ kind: 'success', text: simulation.success, outcome: 'ungraded', failure: 'no_judge', reason });
    return log.close(reason);
  }
  const caps = new Caps(simulation, setting);
  const startedAt = performance.now();
  const latenciesMs: number[] = [];
  try {
    const { cap, sentence } = await talk(simulation, { ...setting, persona }, caps, latenciesMs).catch(
      (error: unknown) => {
        if (caps.reached && !signal.aborted) return caps.reached;
        throw error;
      },
    );
    log.end();
    const durationMs = performance.now() - startedAt;
    if (cap === 'max_duration' && caps.userMs > durationMs / 2) {
      throw simulatorError(
        `it took most of the conversation's ${simulation.maxDurationSeconds} s. Raise \`max_duration_s\`.`,
      );
    }
    const seconds = cap === 'max_duration' ? simulation.maxDurationSeconds : simulation.maxSilenceSeconds;
    const late = cap !== 'max_turns' && seconds !== undefined && lateness(seconds * 1000);
    if (cap) log.note({ kind: 'success', text: simulation.success, ...unmet(cap, sentence), ...late });
    await gradeSimulation(simulation, log, { durationMs, latenciesMs, ended: !cap, meets: partner.meets });
    return log.close(sentence);
  } catch (error) {
    return log.breakOff(error, signal);
  } finally {
    caps.release();
  }
}
