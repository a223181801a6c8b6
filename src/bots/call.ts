import { readFile } from 'node:fs/promises';
import { extname, resolve } from 'node:path';
import { messageOf } from '../basics/problem.js';
import { ConversationError, type ConversationLog } from '../conversation/conversation-log.js';
import type { BotScenario, Conversation, ScriptedTurn } from '../suites/conversation.js';
import { Listener } from './listener.js';
import { Microphone } from './microphone.js';
import type { RunFiles } from './run-files.js';
import { BotSocket, type ConnectOptions, type EvalFlags, type HangUp } from './socket.js';
import { speak, transcribe } from './speech.js';
import type { Host } from './speech-services.js';
import { joinSounds, readWav, type Sound, silence, toPcm } from './wav.js';

export type BotConversation = Conversation & { bot: BotScenario };

export interface CallSetting {
  conversation: BotConversation;
  host: Host;
  log: ConversationLog;
  files: RunFiles;
  signal: AbortSignal;
}

type Input = Pick<ScriptedTurn, 'user' | 'parts' | 'dtmf' | 'image' | 'audio'>;

/** What a Pipecat bot listens at by default. */
const DEFAULT_RATE = 16_000;

/** The events that the conversation waits for. A simulation listens to the reply and to every call. */
function awaitedEvents(conversation: Conversation): string[] {
  if (conversation.kind === 'simulated') return ['response'];
  return conversation.turns.flatMap((turn) => [turn.sendAfter?.event ?? '', ...turn.expect.map(({ event }) => event)]);
}

/** A bot withholds the names and arguments of its calls unless it is asked for them. */
function reportLevel(conversation: Conversation): 'full' | 'name' | undefined {
  if (conversation.kind === 'simulated') return 'full';
  const expectations = conversation.turns.flatMap((turn) => turn.expect).filter((each) => each.calls);
  if (expectations.some(({ criterion, calls }) => criterion || calls?.some((call) => call.args))) return 'full';
  return expectations.some(({ calls }) => calls?.some((call) => call.name)) ? 'name' : undefined;
}

function mimeType(path: string): string {
  const ending = extname(path).slice(1).toLowerCase();
  return `image/${ending === 'jpg' || !ending ? 'jpeg' : ending}`;
}

/** One scenario's connection to a bot. */
export class Call {
  readonly listener: Listener;
  hangUp?: HangUp;
  /** Told of each message from the bot. */
  onActivity = (): void => {};
  readonly #transcribed: boolean;
  #socket?: BotSocket;
  #microphone?: Microphone;

  constructor(private readonly setting: CallSetting) {
    const { conversation, host, log, files, signal } = setting;
    const service = awaitedEvents(conversation).includes('response') ? conversation.bot.transcription : undefined;
    this.#transcribed = service !== undefined;
    this.listener = new Listener({
      audio: conversation.bot.transcription !== undefined,
      transcribe: service && ((sound) => transcribe(sound, service, host, signal)),
      onSound: (sound) => files.recording?.add('bot', sound),
      onStep: (step) => log.addStep(step),
      onEvent: ({ name, text, call }) => files.log(`event ${name} ${JSON.stringify(call?.name ?? text) ?? ''}`.trim()),
    });
  }

  async connect(options: Pick<ConnectOptions, 'url' | 'connectMs' | 'handshakeMs' | 'checkAlive'>): Promise<void> {
    const { conversation, signal } = this.setting;
    const socket = await BotSocket.open({
      ...options,
      url: this.#address(options.url),
      flags: this.#flags(),
      signal,
      onMessage: (type, data) => {
        this.listener.receive(type, data);
        this.onActivity();
      },
      onHangUp: (error) => {
        this.hangUp = error;
        this.listener.events.fail(error);
      },
    });
    this.#socket = socket;
    const level = reportLevel(conversation);
    const vad = awaitedEvents(conversation).some((event) => event.startsWith('vad_'));
    const markers = awaitedEvents(conversation).includes('llm_marker');
    if (level || vad || markers) {
      socket.instruct('configure', {
        function_call_report_level: level && { '*': level },
        vad_user_speaking: vad || undefined,
        llm_markers: markers || undefined,
      });
    }
    if (conversation.bot.context.length > 0) socket.instruct('context', { messages: conversation.bot.context });
    if (!conversation.bot.userAudio) return;
    this.#microphone = new Microphone(conversation.bot.speech?.sampleRate ?? DEFAULT_RATE, ({ samples, rate }) =>
      socket.send('raw-audio', { base64Audio: toPcm(samples).toString('base64'), sampleRate: rate, numChannels: 1 }),
    );
  }

  /** Prepares a turn's input, which may be slow, and returns a function that sends it without delay. */
  async prepare(input: Input, signal: AbortSignal): Promise<() => void> {
    const { image: path, dtmf, user } = input;
    const image = path && { image: await this.#read(path, (file) => file.toString('base64')), format: mimeType(path) };
    const sound = await this.#voice(input, signal);
    const options = {
      run_immediately: true,
      audio_response: this.setting.conversation.bot.transcription !== undefined,
    };
    return () => {
      if (this.hangUp && (user || dtmf)) throw this.hangUp;
      if (image) this.#socket?.instruct('image', image);
      if (sound) this.#play(sound);
      else if (dtmf) this.#socket?.send('dtmf', { buttons: [...dtmf] });
      else if (user) {
        this.listener.textSent();
        this.#socket?.send('send-text', { content: user, options });
      }
    };
  }

  /** With `stopBot`, the bot is asked to exit. Resolves to whether it can be expected to. Never rejects. */
  async close(stopBot: boolean): Promise<boolean> {
    const socket = this.#socket;
    this.#microphone?.close();
    if (!socket) return false;
    if (stopBot || socket.isSession) socket.instruct('cancel');
    await socket.close();
    return stopBot && !socket.isSession;
  }

  #flags(): EvalFlags {
    const { conversation, files } = this.setting;
    const speaks = conversation.bot.transcription !== undefined;
    return {
      skip_tts: !speaks,
      capture_bot_audio: this.#transcribed || (speaks && files.recording !== undefined),
      capture_bot_images: awaitedEvents(conversation).includes('image'),
    };
  }

  /** Only bots from before Pipecat 1.13 read these. */
  #address(base: URL): URL {
    const { conversation, host } = this.setting;
    const { triggerDisconnect, userAudio } = conversation.bot;
    const url = new URL(base);
    if (triggerDisconnect || host.settings.triggerDisconnect) url.searchParams.set('trigger_disconnect', 'true');
    if (userAudio) url.searchParams.set('user_audio', 'true');
    return url;
  }

  async #read<T>(path: string, decode: (file: Buffer) => T): Promise<T> {
    try {
      return decode(await readFile(resolve(this.setting.host.settings.root, path)));
    } catch (error) {
      throw new ConversationError('fixture', 'harness_error', `${path} cannot be sent: ${messageOf(error)}`);
    }
  }

  async #voice({ user, parts, audio }: Input, signal: AbortSignal): Promise<Sound | undefined> {
    const { speech, launch } = this.setting.conversation.bot;
    if (audio) return this.#read(audio, readWav);
    if (!user || !speech) return undefined;
    const host = { ...this.setting.host, cacheFolder: launch?.cacheFolder };
    const sounds = (parts ?? [user]).map((part) =>
      typeof part === 'string' ? speak(part, speech, host, signal) : silence(part / 1000, speech.sampleRate),
    );
    return joinSounds(await Promise.all(sounds), speech.sampleRate);
  }

  #play(sound: Sound): void {
    this.#microphone?.play(sound);
    this.setting.files.recording?.add('user', sound);
  }
}
