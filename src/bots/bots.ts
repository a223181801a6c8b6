import { kept } from '../basics/memoize.js';
import { SetupError } from '../basics/problem.js';
import { ConversationLog } from '../conversation/conversation-log.js';
import type { Gateway } from '../gateway/gateway.js';
import type { Model } from '../models/model.js';
import { TrialError } from '../record/trial.js';
import type { Case } from '../suites/case.js';
import { Ports } from './bot-process.js';
import type { BotConversation } from './call.js';
import { findUnsupported } from './find-unsupported.js';
import { gradeWith, openBotModels } from './judge-and-user.js';
import { appendResult, type BotRun } from './results.js';
import { RunFiles } from './run-files.js';
import { RunQueue } from './run-queue.js';
import { runScenario, WAITS } from './run-scenario.js';
import { BotSocket } from './socket.js';
import type { Host } from './speech-services.js';

interface BotSetting extends Host {
  /** The run's folder. */
  output: string;
  gateway: Gateway;
  /** In place of each scenario's own. */
  judge?: Model;
  redact(text: string): string;
  verbose(text: string): void;
  waits?: Partial<typeof WAITS>;
}

interface BotTrialRequest {
  /** The trial's folder. */
  folder: string;
  /** From 0. */
  attempt: number;
  /** Called when its turn has come. */
  started?(): void;
  signal: AbortSignal;
}

export interface Bots {
  /** Waits for its turn. Rejects with `SetupError` and on abort; a `TrialError` is in the result. */
  run(scenario: Case, slot: BotTrialRequest): Promise<BotRun>;
  /** Never rejects. */
  close(): Promise<void>;
}

function conversationOf({ id, conversation }: Case): BotConversation {
  if (!conversation?.bot) throw new TrialError('fixture', `${id} is not a conversation with a bot.`);
  return { ...conversation, bot: conversation.bot };
}

async function runOnce(scenario: Case, slot: BotTrialRequest, setting: BotSetting, ports: Ports): Promise<BotRun> {
  const { settings, output, redact } = setting;
  const { folder, attempt } = slot;
  slot.signal.throwIfAborted();
  slot.started?.();
  // Ends a transcription that is still running when the conversation is over.
  const over = new AbortController();
  const signal = AbortSignal.any([slot.signal, over.signal]);
  const conversation = conversationOf(scenario);
  const { launch, name } = conversation.bot;
  const { judge, persona } = openBotModels(conversation, setting);
  const files = new RunFiles(folder, redact, {
    spawned: launch !== undefined,
    record: settings.audio || launch?.record,
  });
  const verbose = (line: string): void => {
    files.log(line);
    setting.verbose(`${scenario.id}${attempt > 0 ? ` (${attempt + 1})` : ''}: ${line}`);
  };
  const grade = gradeWith(judge, { folder, votes: settings.judgeVotes, redact, signal });
  const log = new ConversationLog({ grade, verbose, redact });
  const waits = { ...WAITS, ...setting.waits };
  const request = { conversation, host: setting, log, files, persona, ports, waits, signal };
  const { eventsSeen, ...result } = await runScenario(request).finally(() => {
    over.abort();
    files.close();
  });
  const run = { ...result, durationMs: Math.round(files.elapsedMs) };
  const bot = launch?.name ?? new URL(settings.botUrl ?? '').origin;
  const about = { bot, name: launch?.label ?? bot, scenario: name, attempt, eventsSeen };
  appendResult(output, run, { ...about, artifacts: files.pathsFrom(output) }, redact);
  return run;
}

/** Opens its own connection, since no scenario knows that it is the last. A bot that has already exited is fine. */
async function askToExit(address: string, { handshakeMs }: typeof WAITS): Promise<void> {
  const ignore = (): void => {};
  const signal = new AbortController().signal;
  const socket = await BotSocket.open({
    url: new URL(address),
    flags: { skip_tts: true, capture_bot_audio: false, capture_bot_images: false },
    connectMs: 1000,
    handshakeMs,
    onMessage: ignore,
    onHangUp: ignore,
    signal,
  }).catch(ignore);
  socket?.instruct('cancel');
  await socket?.close();
}

/** Throws `SetupError`, with all that stops any of the cases from running. */
export function openBots(cases: Case[], setting: BotSetting): Bots {
  const { botUrl, stopBot } = setting.settings;
  const conversations = cases.filter((each) => !each.fault).map(conversationOf);
  const unsupported = findUnsupported(conversations, setting, setting.judge !== undefined);
  if (unsupported.length > 0) throw new SetupError(unsupported);
  // A missing key is found now, and not after bots have been started.
  for (const conversation of conversations) openBotModels(conversation, setting);
  const ports = new Ports();
  const widths = conversations.flatMap(({ bot }) => bot.launch?.concurrency ?? []);
  const queues = new Map<boolean, RunQueue>();
  return {
    run(scenario, slot) {
      const launch = scenario.conversation?.bot?.launch;
      const spawned = launch !== undefined;
      // A running bot serves one client at a time.
      const queue = kept(queues, spawned, () => new RunQueue(spawned ? Math.min(...widths) : 1));
      const share = { name: launch?.label ?? launch?.name ?? '', most: launch?.entryConcurrency ?? Infinity };
      return queue.run(slot.attempt, share, () => runOnce(scenario, slot, setting, ports));
    },
    async close() {
      if (stopBot && botUrl && queues.has(false)) await askToExit(botUrl, { ...WAITS, ...setting.waits });
    },
  };
}
