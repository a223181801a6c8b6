// One run of one scenario: start the bot if it is ours to start, talk to it, and leave nothing running.
import type { ConversationResult } from '../conversation/conversation-log.js';
import { followScript, messageOfTurn } from '../conversation/script.js';
import { simulate } from '../conversation/simulation.js';
import type { Model } from '../models/model.js';
import { type BotProcess, type Ports, startBot } from './bot-process.js';
import { Call, type CallSetting } from './call.js';
import { botPartner } from './partner.js';
import { playTurn } from './scripted.js';

export const WAITS = {
  connectMs: 5000,
  startMs: 60_000,
  handshakeMs: 60_000,
  cueMs: 30_000,
  exitMs: 10_000,
  greetingMs: 2000,
  replyMs: 700,
  callMs: 5000,
};

interface ScenarioSetting extends CallSetting {
  persona?: Model;
  ports: Ports;
  waits: typeof WAITS;
}

function talk(call: Call, setting: ScenarioSetting): Promise<ConversationResult> {
  const { conversation, log, persona, waits, signal } = setting;
  if (conversation.kind === 'scripted') {
    return followScript(conversation, log, (turn) => playTurn(turn, call, setting, waits.cueMs), signal);
  }
  return simulate(conversation, { partner: botPartner(call, log, waits), persona, log, signal });
}

export async function runScenario(setting: ScenarioSetting): Promise<ConversationResult & { eventsSeen: string[] }> {
  const { conversation, host, log, waits, signal } = setting;
  const { launch } = conversation.bot;
  const call = new Call(setting);
  const eventsSeen = (): string[] => [...call.listener.events.lastSeen.keys()];
  let bot: BotProcess | undefined;
  try {
    const port = launch && (await setting.ports.take(launch.basePort));
    if (launch && port) bot = await startBot(launch, port, host, (text) => setting.files.logBot(text));
    const url = new URL(port ? `ws://localhost:${port}` : (host.settings.botUrl ?? ''));
    setting.files.log(`connecting to ${url.origin}`);
    const connectMs = bot ? waits.startMs : waits.connectMs;
    await call.connect({ url, connectMs, handshakeMs: waits.handshakeMs, checkAlive: bot?.checkAlive });
    return { ...(await talk(call, setting)), eventsSeen: eventsSeen() };
  } catch (error) {
    const unsent = conversation.kind === 'scripted' ? conversation.turns.map(messageOfTurn) : [];
    return { ...log.breakOff(error, signal, unsent), eventsSeen: eventsSeen() };
  } finally {
    const asked = (await call.close(bot !== undefined)) && !call.hangUp && !signal.aborted;
    await bot?.stop(asked ? waits.exitMs : 0);
  }
}
