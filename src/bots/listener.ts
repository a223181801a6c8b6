// Turns a bot's RTVI messages into the events that scenarios expect, and into the steps of the transcript.

import type { Step, ToolCall } from '../agents/transcript.js';
import { isObject } from '../basics/json.js';
import { CANCELLED } from '../conversation/calls.js';
import { type BotEvent, EventQueue } from './event-queue.js';
import { markerReport } from './marker.js';
import { fromPcm, type Sound } from './wav.js';

type Data = Record<string, unknown>;

export interface ListenerOptions {
  /** Whether the bot was asked to speak. */
  audio: boolean;
  /** Present where the reply is what the bot's audio says, and not what its model wrote. */
  transcribe?(sound: Sound): Promise<string>;
  onSound(sound: Sound): void;
  onStep(step: Step): void;
  onEvent(event: BotEvent): void;
}

/** Messages that are an event of the same name and no more. */
const PLAIN = /^(bot-ready|user-stopped-speaking|vad-user-(started|stopped)-speaking)$/;

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

function callOf(data: Data, input: unknown): ToolCall {
  const name = textOf(data.function_name) || '(unnamed)';
  return { name, nativeName: name, input: isObject(input) ? input : {} };
}

export class Listener {
  readonly events = new EventQueue();
  /** The calls that have started and not stopped, by id. */
  readonly calling = new Map<unknown, Extract<Step, { kind: 'tool' }>>();
  writing = false;
  speaking = false;
  readonly transcribing = new Set<Promise<void>>();
  /** The last error that the bot reported, which may explain its silence. */
  lastError?: string;
  /** When the first word came since the last interruption. */
  firstWordAt?: number;
  /** Undefined while what comes belongs to a reply that was interrupted. */
  #text: string | undefined = '';
  #sound?: { chunks: Buffer[]; rate: number };
  #inputs = 0;
  /** Whether a text turn has been sent, and no `bot-interrupted` has come since. */
  #textUnconfirmed = false;
  /** Pipecat confirms every text turn with that message, but a bot can turn it off. */
  #confirmsText = false;

  constructor(private readonly options: ListenerOptions) {}

  /** Whether it is not speaking, and all that it said has been transcribed. */
  get quiet(): boolean {
    return !this.speaking && this.transcribing.size === 0;
  }

  /** Called when the user starts a turn. */
  yield(): void {
    this.#inputs++;
    this.#interrupt(this.writing);
    this.events.discard();
  }

  /** Until the bot confirms the turn, what it sends still belongs to its last reply. */
  textSent(): void {
    this.#textUnconfirmed = true;
  }

  receive(type: string, data: Data): void {
    if (type === 'bot-interrupted' && this.#textUnconfirmed) {
      this.#confirmsText = true;
      this.#textUnconfirmed = false;
    }
    if (PLAIN.test(type)) this.#emit(type.replaceAll('-', '_'));
    else if (type === 'user-started-speaking' || type === 'bot-interrupted') {
      this.#interrupt(true);
      this.#emit(type.replaceAll('-', '_'));
    } else if (type === 'user-transcription' && data.final)
      this.#emit('user_transcription', { text: textOf(data.text) });
    else if (type === 'user-input' && data.input_type === 'backchannel')
      this.#emit('user_backchannel', { text: textOf(data.text) });
    else if (type === 'bot-output' && data.output_type === 'backchannel') this.#backchannel(data);
    else if (type === 'eval-bot-image') this.#emit('image');
    else if (type === 'error' || type === 'error-response') this.lastError = textOf(data.error ?? data.message);
    else if (type.startsWith('bot-llm-')) this.#write(type, data);
    else if (type.startsWith('llm-function-call-')) this.#call(type, data);
    else this.#speak(type, data);
    if (this.#confirmsText && this.#textUnconfirmed) this.events.discardOutput();
    this.events.changed();
  }

  #emit(name: string, content: Partial<BotEvent> = {}): void {
    const event = { name, at: performance.now(), ...content };
    this.options.onEvent(event);
    this.events.add(event);
  }

  #interrupt(stale: boolean): void {
    // The text so far goes into the transcript, but cannot meet an expectation.
    if (!this.options.transcribe) this.#said(this.#text ?? '');
    if (stale) this.#text = undefined;
    this.#sound = undefined;
    this.firstWordAt = undefined;
    this.writing = false;
    this.events.discardOutput();
  }

  #said(text: string): void {
    if (text.trim()) this.options.onStep({ kind: 'assistant', text: text.trim() });
  }

  #write(type: string, data: Data): void {
    if (type === 'bot-llm-started') {
      [this.#text, this.writing] = ['', true];
      this.#emit('llm_started');
    }
    if (this.#text === undefined) return;
    if (type === 'bot-llm-text') {
      [this.#text, this.writing] = [this.#text + textOf(data.text), true];
      if (!this.options.audio) this.firstWordAt ??= performance.now();
    } else if (type === 'bot-llm-marker') {
      this.#emit('llm_marker', { text: textOf(data.text), marker: markerReport.parse(data) });
    } else if (type === 'bot-llm-stopped') {
      const text = this.#text;
      [this.#text, this.writing] = ['', false];
      if (!this.options.transcribe) this.#said(text);
      this.#emit('llm_response', { text });
    }
  }

  /** An "Mm-hmm" while the user talks is no reply. */
  #backchannel({ spoken_status: status, spoken_progress: progress, text }: Data): void {
    if (status !== 'completed') return;
    this.#sound = undefined;
    this.#emit('bot_backchannel', { text: textOf((isObject(progress) && progress.accumulated_text) || text) });
  }

  #call(type: string, data: Data): void {
    const id = data.tool_call_id;
    if (type === 'llm-function-call-in-progress') {
      const step = { kind: 'tool' as const, ...callOf(data, data.arguments) };
      this.calling.set(id, step);
      this.options.onStep(step);
      this.#emit('function_call', { call: step });
    } else if (type === 'llm-function-call-stopped') {
      const step = this.calling.get(id);
      const cancelled = data.cancelled === true;
      if (step && cancelled) step.output = CANCELLED;
      this.calling.delete(id);
      const call = callOf({ function_name: step?.name, ...data }, { tool_call_id: id, cancelled });
      this.#emit('function_call_stopped', { call });
    }
  }

  #speak(type: string, data: Data): void {
    if (type === 'bot-tts-text' && this.options.audio) this.#emit('tts_response', { text: textOf(data.text) });
    else if (type === 'bot-started-speaking') {
      [this.#sound, this.speaking] = [{ chunks: [], rate: 0 }, true];
      this.firstWordAt ??= performance.now();
      this.#emit('bot_started_speaking');
    } else if (type === 'eval-bot-audio' && typeof data.sampleRate === 'number' && data.sampleRate >= 1000) {
      const chunk = Buffer.from(textOf(data.audio), 'base64');
      this.options.onSound(fromPcm(chunk, data.sampleRate));
      this.#sound?.chunks.push(chunk);
      if (this.#sound) this.#sound.rate = data.sampleRate;
    } else if (type === 'bot-stopped-speaking') {
      const sound = this.#sound;
      [this.#sound, this.speaking] = [undefined, false];
      this.#emit('bot_stopped_speaking');
      if (sound?.chunks.length) this.#transcribe(fromPcm(Buffer.concat(sound.chunks), sound.rate));
    }
  }

  /** The event is queued at once, so that the transcriber's speed changes neither its order nor its time. */
  #transcribe(sound: Sound): void {
    if (!this.options.transcribe) return;
    const inputs = this.#inputs;
    const event: BotEvent = { name: 'response', at: performance.now() };
    const ready = this.options.transcribe(sound).then((text) => {
      event.text = text;
      this.options.onEvent(event);
      if (inputs === this.#inputs) this.#said(text);
      this.transcribing.delete(ready);
      this.events.changed();
    });
    ready.catch((error: unknown) => this.events.fail(error));
    event.ready = ready;
    this.transcribing.add(ready);
    this.events.add(event);
  }
}
