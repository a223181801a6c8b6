import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { isObject, parseJson } from '../basics/json.js';
import { messageOf } from '../basics/problem.js';
import { ConversationError } from '../conversation/conversation-log.js';

const LABEL = 'rtvi-ai';
const GREETING = { version: '2.2.0', about: { library: 'skill-evals' } };
const RETRY_MS = 250;
const CLOSE_MS = 1000;
const BUSY = 1013;
/** Over half an hour of audio. A bot that floods us must not fill the memory. */
const MOST_BYTES = 128 * 2 ** 20;
/** Closing codes of a bot that ended the call, as against one that broke. */
const ORDERLY = [1000, 1001, 1005];

export class HangUp extends ConversationError {
  readonly code: number;

  constructor(code: number, reason: string) {
    const why = code === BUSY ? 'it is serving another client' : reason;
    super('crash', 'bot_hung_up', `The bot hung up (code ${code}${why ? `: ${why}` : ''}).`);
    this.code = code;
  }

  get orderly(): boolean {
    return ORDERLY.includes(this.code);
  }
}

/** Options that a bot needs before it starts, such as whether to speak its greeting. */
export type EvalFlags = Record<'skip_tts' | 'capture_bot_audio' | 'capture_bot_images', boolean>;

/** Since 1.13 a Pipecat bot is a server that outlives its sessions. */
function servesSessions({ about }: Record<string, unknown>): boolean {
  if (!isObject(about) || about.library !== 'pipecat-ai') return false;
  return String(about.library_version).localeCompare('1.13', 'en', { numeric: true }) >= 0;
}

export interface ConnectOptions {
  url: URL;
  flags: EvalFlags;
  /** How long to keep trying, and then how long to wait for `bot-ready`. */
  connectMs: number;
  handshakeMs: number;
  onMessage(type: string, data: Record<string, unknown>): void;
  onHangUp(error: HangUp): void;
  /** Throws if there is no use in trying again. */
  checkAlive?(): void;
  signal: AbortSignal;
}

/** One RTVI connection. */
export class BotSocket {
  /** Whether `eval-cancel` ends this session alone. Otherwise it makes the bot exit. */
  isSession = false;
  readonly #socket: WebSocket;
  /** Resolves at `bot-ready`, or with the hang-up that came first. */
  readonly #greeted: Promise<HangUp | 'ready'>;
  #ready = false;
  /** Whether an HTTP server answered, and would not upgrade at this path. */
  #wrongPath = false;
  #closing = false;
  #sent = 0;
  #received = 0;

  private constructor({ url, flags, handshakeMs, onMessage, onHangUp }: ConnectOptions) {
    // A bot from before Pipecat 1.13 reads its flags from the address.
    const address = new URL(url);
    for (const [name, on] of Object.entries(flags)) if (on) address.searchParams.set(name, 'true');
    this.#socket = new WebSocket(address, { handshakeTimeout: handshakeMs, perMessageDeflate: false });
    // A close follows every error.
    this.#socket.on('error', ({ message }) => {
      this.#wrongPath = /^Unexpected server response: 40[34]/.test(message);
    });
    this.#greeted = new Promise((resolve) => {
      this.#socket.on('message', (frame) => {
        const text = String(frame);
        this.#received += text.length;
        if (this.#received > MOST_BYTES) return this.#socket.terminate();
        const message = parseJson(text);
        if (this.#closing || !isObject(message) || message.label !== LABEL || typeof message.type !== 'string') return;
        onMessage(message.type, isObject(message.data) ? message.data : {});
        if (message.type !== 'bot-ready') return;
        this.#ready = true;
        this.isSession = isObject(message.data) && servesSessions(message.data);
        resolve('ready');
      });
      this.#socket.on('close', (code, reason) => {
        const hangUp = new HangUp(
          code,
          this.#received > MOST_BYTES ? 'cut off for sending over 128 MB' : String(reason),
        );
        if (this.#ready && !this.#closing) onHangUp(hangUp);
        resolve(hangUp);
      });
    });
  }

  /** Connects and shakes hands. Rejects with a `ConversationError` that says which of the two failed. */
  static async open(options: ConnectOptions): Promise<BotSocket> {
    const { url, connectMs, signal } = options;
    const deadline = performance.now() + connectMs;
    const address = new URL(url);
    for (;;) {
      const socket = new BotSocket({ ...options, url: address });
      try {
        await socket.#shakeHands(options);
        return socket;
      } catch (error) {
        socket.#socket.terminate();
        // A bot may not yet have noticed that the last scenario's client left.
        const busy = error instanceof HangUp && error.code === BUSY;
        if (signal.aborted || (error instanceof ConversationError && !busy)) throw error;
        options.checkAlive?.();
        // Pipecat's runner takes the call at /ws, and other bots at any path.
        if (socket.#wrongPath && address.pathname === '/') {
          address.pathname = '/ws';
          continue;
        }
        if (performance.now() >= deadline) {
          const why = messageOf(error instanceof AggregateError ? error.errors[0] : error);
          const message = `No bot took the call at ${url.origin} within ${connectMs / 1000} s: ${why}`;
          throw new ConversationError('timeout', 'connect_failed', message);
        }
      }
      await sleep(RETRY_MS, undefined, { signal });
    }
  }

  /** If the bot has hung up, the message is dropped. `onHangUp` has already reported that. */
  send(type: string, data: object): void {
    const message = { label: LABEL, type, id: String(++this.#sent), data };
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Sends one of the messages that Pipecat's eval transport adds to RTVI. */
  instruct(name: 'connect' | 'configure' | 'context' | 'image' | 'cancel', data: object = {}): void {
    this.send('client-message', { t: `eval-${name}`, d: data });
  }

  /** Never rejects. */
  async close(): Promise<void> {
    this.#closing = true;
    if (this.#socket.readyState === WebSocket.CLOSED) return;
    this.#socket.close(1000);
    await once(this.#socket, 'close', { signal: AbortSignal.timeout(CLOSE_MS) }).catch(() => this.#socket.terminate());
  }

  async #shakeHands({ flags, handshakeMs, signal }: ConnectOptions): Promise<void> {
    await once(this.#socket, 'open', { signal });
    // Pipecat's runner tells an eval from a telephone call by the first message.
    this.instruct('connect', flags);
    this.send('client-ready', GREETING);
    const over = new AbortController();
    const late = sleep(handshakeMs, 'late' as const, { signal: AbortSignal.any([signal, over.signal]) });
    const result = await Promise.race([this.#greeted, late]).finally(() => over.abort());
    if (result instanceof HangUp) throw result;
    if (result === 'ready') return;
    const message = `The bot took the call and never answered: no bot-ready came within ${handshakeMs / 1000} s.`;
    throw new ConversationError('timeout', 'handshake_timeout', message);
  }
}
