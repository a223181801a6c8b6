// One scenario in Pipecat's words.
import * as z from 'zod';
import { nearest } from '../../suggest.js';
import { flag, numeric } from '../values.js';
import { mapping } from './pipecat-keys.js';
import {
  callShape,
  kindFault,
  metricFault,
  metricKeys,
  milliseconds,
  refuse,
  sentence,
  simulationShape,
} from './turns.js';

const CALL_EVENTS = ['function_call', 'function_call_stopped'];
const EVENTS = [
  ...CALL_EVENTS,
  ...['response', 'llm_started', 'llm_response', 'tts_response', 'user_transcription', 'bot_interrupted', 'bot_ready'],
  ...['user', 'vad_user', 'bot'].flatMap((who) => [`${who}_started_speaking`, `${who}_stopped_speaking`]),
];

/** Pipecat takes any name. One that never comes would cost a whole wait, or with `absent` could never fail. */
const eventName = z.enum(EVENTS, {
  error: ({ input }) => {
    const meant = typeof input === 'string' && nearest(input, EVENTS);
    if (meant) return `${JSON.stringify(input)} is not an event; the nearest is "${meant}"`;
    return `expected one of ${EVENTS.join(', ')}`;
  },
});

const words = z.union([z.string(), z.number().transform(String)]);
const modality = z.enum(['text', 'audio']).default('text');

const service = { factory: sentence.optional(), model: words.optional() };

const model = mapping({
  ...service,
  service: sentence.default('ollama'),
  endpoint: z.url({ protocol: /^https?$/ }).optional(),
  extra: z.record(z.string(), z.unknown()).optional(),
});

const speech = mapping({
  ...service,
  service: sentence.default('kokoro'),
  voice: words.optional(),
  sample_rate: numeric(z.int().min(8000).max(192_000)).default(16_000),
}).transform(({ sample_rate, ...rest }) => ({ ...rest, sampleRate: sample_rate }));

const transcription = mapping({
  ...service,
  service: sentence.default('moonshine'),
  language: sentence.optional(),
  padding_secs: numeric(z.number().min(0).max(60)).default(2),
}).transform(({ padding_secs, ...rest }) => ({ ...rest, paddingSeconds: padding_secs }));

const calls = z.array(z.preprocess((call) => (typeof call === 'string' ? { name: call } : call), mapping(callShape)));

const expectation = mapping({
  ...callShape,
  name: sentence.optional(),
  event: eventName,
  within_ms: milliseconds.optional(),
  text_contains: words.optional(),
  eval: sentence.optional(),
  absent: flag.default(false),
  calls: calls.min(1).optional(),
})
  .superRefine(
    refuse((keys) => {
      const content = (['text_contains', 'eval', 'calls', 'name', 'args'] as const).find((key) => key in keys);
      if (keys.absent && content) return `\`absent\` goes by the event alone and cannot have \`${content}\``;
      if (keys.text_contains && CALL_EVENTS.includes(keys.event))
        return 'A call has no text: match it by `args` or `eval`';
      if (keys.calls && !CALL_EVENTS.includes(keys.event)) return '`calls` belongs to `event: function_call`';
      return undefined;
    }),
  )
  .transform(({ event, name, args, ...keys }) => ({
    event,
    withinMs: keys.within_ms || undefined,
    contains: keys.text_contains,
    criterion: keys.eval,
    calls: CALL_EVENTS.includes(event) ? (keys.calls ?? [{ name, args }]) : undefined,
    absent: keys.absent,
  }));

const turn = mapping({
  user: words.optional(),
  dtmf: words.pipe(z.string().regex(/^[0-9*#]+$/, 'expected only the keys 0-9, * and #')).optional(),
  image: sentence.optional(),
  audio: sentence.optional(),
  send_after: mapping({ event: eventName.optional(), delay_ms: milliseconds.default(0) }).optional(),
  expect: z.array(expectation).default([]),
})
  .superRefine(
    refuse(({ user, dtmf, audio, send_after: after }) => {
      if (user && dtmf) return 'A turn has `user` or `dtmf`, never both';
      if (audio && !user) return 'A turn with `audio` needs `user`, to say what the recording holds';
      if (after && !user && !dtmf) return '`send_after` needs a `user` or `dtmf` to send';
      if (after && !after.event && !after.delay_ms) return '`send_after` needs an `event` or a `delay_ms` over 0';
      return undefined;
    }),
  )
  .transform(({ send_after: after, ...rest }) => ({
    ...rest,
    sendAfter: after && { event: after.event, delayMs: after.delay_ms },
  }));

const scenarioKeys = mapping({
  ...simulationShape,
  metrics: z
    .array(mapping({ ...metricKeys.shape, calls: calls.optional() }).superRefine(refuse(metricFault)))
    .optional(),
  name: sentence,
  turns: z.array(turn).min(1).optional(),
  context: z.array(z.unknown()).default([]),
  stop_on_failure: flag.default(true),
  trigger_disconnect: flag.default(false),
  user: mapping({ modality, speech: speech.optional() }).prefault({}),
  judge: mapping({ modality, eval: model.prefault({}), transcription: transcription.optional() }).prefault({}),
  simulator: model.optional(),
});
export type ScenarioKeys = z.infer<typeof scenarioKeys>;

function audioFault({ user, judge, turns }: ScenarioKeys): string | undefined {
  const synthesised = !turns || turns.some((each) => each.user && !each.audio);
  if (user.modality === 'audio' && synthesised && !user.speech) return '`user.modality: audio` needs `user.speech`';
  if (user.modality === 'text' && turns?.some((each) => each.audio)) return '`audio` needs `user.modality: audio`';
  if (judge.modality === 'audio') {
    return judge.transcription ? undefined : '`judge.modality: audio` needs `judge.transcription`';
  }
  const spoken = turns?.some((each) => each.expect.some(({ event }) => event === 'tts_response'));
  return spoken ? '`tts_response` needs `judge.modality: audio`: in text the bot does not speak' : undefined;
}

export const scenarioSchema = scenarioKeys.superRefine(refuse((keys) => kindFault(keys) ?? audioFault(keys)));
