// Finds what a scenario needs and this run lacks, before any bot is called. Such a scenario is never run in part.

import { groupsOf } from '../basics/group-by.js';
import type { Problem } from '../basics/problem.js';
import type { ModelService, Service } from '../suites/conversation.js';
import type { BotConversation } from './call.js';
import { type Host, type SpeechTask, speechServiceFor } from './speech-services.js';

type Unsupported = Pick<Problem, 'code' | 'message' | 'remedy'>;

const EXAMPLES: Record<SpeechTask, string> = {
  speech: '{command: "espeak-ng --stdin -v {voice} -w {output}", voice: en}',
  transcription: '{url: "http://localhost:8000/v1", model: whisper-1}',
};

export function needsModel(conversation: BotConversation): boolean {
  if (conversation.kind === 'simulated') return true;
  return conversation.turns.some((turn) => turn.expect.some((each) => each.criterion));
}

function unsupportedFactory(role: string, factory: string, remedy: string): Unsupported {
  return {
    code: 'python-factory',
    message: `The ${role} is the Python factory ${factory}, which cannot run here.`,
    remedy,
  };
}

function unsupportedModel(role: string, { service, factory, endpoint }: ModelService): Unsupported | undefined {
  const remedy = `Name ollama, openai or an OpenAI-compatible \`endpoint\`${role === 'judge' ? ', or give --judge-model' : ''}.`;
  if (factory) return unsupportedFactory(role, factory, remedy);
  if (endpoint || service === 'ollama' || service === 'openai') return undefined;
  return { code: 'unknown-service', message: `The ${role}'s service ${service} is not known.`, remedy };
}

function unsupportedAudio(job: SpeechTask, named: Service, host: Host): Unsupported | undefined {
  const service = named.factory ?? named.service;
  const configured = speechServiceFor(job, named, host);
  const refuse = (fault: string, remedy: string): Unsupported => ({
    code: 'unmapped-service',
    message: `The ${job} service ${service} ${fault}.`,
    remedy,
  });
  const example = `In skill-evals.yaml, write for example \`${job}: {${service}: ${EXAMPLES[job]}}\`.`;
  if (!configured && named.factory) return unsupportedFactory(`${job} service`, service, example);
  if (!configured) return refuse('is not built in and not mapped', example);
  if (!configured.url === !configured.command) return refuse('needs either `url` or `command`', example);
  const placeholder = job === 'speech' ? '{output}' : '{input}';
  if (configured.command?.includes(placeholder) === false)
    return refuse(`has no ${placeholder} in its command`, 'Add it where the WAV file goes.');
  const key = configured['key-env'];
  return key && !host.env[key] ? refuse(`needs ${key}, which is not set`, 'Set it.') : undefined;
}

function missingAddress(url: string | undefined): Unsupported | undefined {
  const remedy = 'Give --bot-url with the ws:// or wss:// address of a running bot, or run a manifest.';
  if (!url) return { code: 'no-bot', message: 'A scenario needs a bot to talk to.', remedy };
  if (/^wss?:\/\/[^#]+$/i.test(url) && URL.canParse(url)) return undefined;
  return { code: 'no-bot', message: '--bot-url is not a WebSocket address.', remedy };
}

function unsupportedIn(
  conversation: BotConversation,
  host: Host,
  hasJudge: boolean,
): (Unsupported | undefined | false)[] {
  const { launch, judge, simulator, speech, transcription } = conversation.bot;
  return [
    !launch && missingAddress(host.settings.botUrl),
    !hasJudge && needsModel(conversation) && unsupportedModel('judge', judge),
    conversation.kind === 'simulated' && simulator && unsupportedModel('simulator', simulator),
    speech && unsupportedAudio('speech', speech, host),
    transcription && unsupportedAudio('transcription', transcription, host),
  ];
}

/** One problem for each cause, with the scenarios that it stops. */
export function findUnsupported(conversations: BotConversation[], host: Host, hasJudge: boolean): Problem[] {
  const found = conversations.flatMap((conversation) =>
    unsupportedIn(conversation, host, hasJudge).flatMap((cause) =>
      cause ? { cause, name: conversation.bot.name } : [],
    ),
  );
  return groupsOf(found, ({ cause }) => cause.message).map((same) => {
    const { message, ...rest } = same[0].cause;
    const names = new Set(same.map(({ name }) => name));
    return { level: 'error', message: `${message} This stops ${[...names].join(', ')}.`, ...rest };
  });
}
