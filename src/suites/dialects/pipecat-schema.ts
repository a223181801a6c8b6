// One scenario in Pipecat's words.
import * as z from 'zod';
import { nearest } from '../../basics/suggest.js';
import { flag, numeric } from '../../files/values.js';
import type { Expectation } from '../conversation.js';
import { checkMapping, mapping } from './pipecat-keys.js';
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
const TEXT_EVENTS = [
  ...['response', 'llm_response', 'tts_response', 'llm_marker'],
  ...['user_transcription', 'user_backchannel', 'bot_backchannel'],
];
const EVENTS = [
  ...CALL_EVENTS,
  ...TEXT_EVENTS,
  ...['llm_started', 'image', 'bot_interrupted', 'bot_ready'],
  ...['user', 'vad_user', 'bot'].flatMap((who) => [`${who}_started_speaking`, `${who}_stopped_speaking`]),
];

/** The events that each check can be made on. On any other it would be dropped, or could never fail. */
const CHECKED_ON: Record<string, string[]> = {
  text_contains: TEXT_EVENTS,
  text_excludes: TEXT_EVENTS,
  eval: [...TEXT_EVENTS, ...CALL_EVENTS],
  calls: CALL_EVENTS,
  name: CALL_EVENTS,
  args: CALL_EVENTS,
  marker: ['llm_marker'],
  marker_first: ['llm_marker'],
  markers: ['llm_marker'],
  text_after: ['llm_marker'],
};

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
  allow_continue: flag.optional(),
}).transform(({ allow_continue, ...rest }) => ({ ...rest, allowContinue: allow_continue }));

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

const call = checkMapping({ ...callShape, name: sentence.optional() });
const callList = <T>(each: z.ZodType<T>): z.ZodArray<z.ZodType<T>> =>
  z.array(z.preprocess((value) => (typeof value === 'string' ? { name: value } : value), each));

const expectationKeys = checkMapping({
  ...callShape,
  name: sentence.optional(),
  event: eventName,
  within_ms: milliseconds.optional(),
  text_contains: words.optional(),
  text_excludes: words.optional(),
  eval: sentence.optional(),
  absent: flag.default(false),
  check_from: z.enum(['previous', 'turn_start']).optional(),
  calls: callList(call).min(1).optional(),
  marker: z.enum(['complete', 'short', 'long', 'incomplete']).optional(),
  marker_first: flag.optional(),
  markers: numeric(z.int().min(0)).optional(),
  text_after: flag.optional(),
});

function expectationFault(keys: z.infer<typeof expectationKeys>): string | undefined {
  const checks = Object.keys(CHECKED_ON).filter((key) => key in keys);
  const content = checks[0] ?? (keys.check_from && 'check_from');
  if (keys.absent && content) return `\`absent\` goes by the event alone and cannot have \`${content}\``;
  const stray = checks.find((key) => !CHECKED_ON[key]?.includes(keys.event));
  if (stray) return `\`${stray}\` cannot be checked on ${keys.event}, only on ${CHECKED_ON[stray]?.join(', ')}`;
  return keys.calls && (keys.name || keys.args) ? 'Beside `calls`, `name` and `args` go inside each call' : undefined;
}

const expectation = expectationKeys.superRefine(refuse(expectationFault)).transform(
  ({ event, name, args, ...keys }): Expectation => ({
    event,
    withinMs: keys.within_ms || undefined,
    contains: keys.text_contains?.trim(),
    excludes: keys.text_excludes?.trim(),
    criterion: keys.eval,
    calls: CALL_EVENTS.includes(event) ? (keys.calls ?? [{ name, args }]) : undefined,
    marker:
      event === 'llm_marker'
        ? { kind: keys.marker, first: keys.marker_first, count: keys.markers, textAfter: keys.text_after }
        : undefined,
    fromTurnStart: keys.check_from === 'turn_start' || undefined,
    absent: keys.absent,
  }),
);

const pause = z.strictObject({ pause_ms: milliseconds }).transform(({ pause_ms }) => pause_ms);
const isWords = (part: string | number): boolean => typeof part === 'string';
const spoken = z.array(z.union([sentence, pause])).refine((parts) => parts.some(isWords), 'expected some words');

const turn = checkMapping({
  user: z.union([words, spoken], 'expected words, or a list of words and `pause_ms`').optional(),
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
      if (audio && Array.isArray(user)) return 'A turn with `audio` cannot have `pause_ms`: a recording has its own';
      if (after && !user && !dtmf) return '`send_after` needs a `user` or `dtmf` to send';
      if (after && !after.event && !after.delay_ms) return '`send_after` needs an `event` or a `delay_ms` over 0';
      return undefined;
    }),
  )
  .transform(({ send_after: after, user, ...rest }) => ({
    ...rest,
    ...(Array.isArray(user) ? { user: user.filter(isWords).join(' '), parts: user } : { user, parts: undefined }),
    sendAfter: after && { event: after.event, delayMs: after.delay_ms },
  }));

/** Checks that are misspelt, or indented too little. */
const resemblesChecks = (key: string): boolean => nearest(key, ['metrics', 'expect']) !== undefined;

const scenarioShape = {
  ...simulationShape,
  metrics: z
    .array(
      checkMapping({ ...metricKeys.shape, calls: callList(checkMapping(callShape)).optional() }).superRefine(
        refuse(metricFault),
      ),
    )
    .optional(),
  name: sentence,
  turns: z.array(turn).min(1).optional(),
  context: z.array(z.unknown()).default([]),
  stop_on_failure: flag.default(true),
  trigger_disconnect: flag.default(false),
  user: mapping({ modality, speech: speech.optional() }).prefault({}),
  judge: mapping({ modality, eval: model.prefault({}), transcription: transcription.optional() }).prefault({}),
  simulator: model.optional(),
};
const scenarioKeys = mapping(scenarioShape, resemblesChecks);
export type ScenarioKeys = z.infer<typeof scenarioKeys>;

function audioFault({ user, judge, turns }: ScenarioKeys): string | undefined {
  const synthesised = !turns || turns.some((each) => each.user && !each.audio);
  if (user.modality === 'audio' && synthesised && !user.speech) return '`user.modality: audio` needs `user.speech`';
  if (user.modality === 'text' && turns?.some((each) => each.audio)) return '`audio` needs `user.modality: audio`';
  if (user.modality === 'text' && turns?.some((each) => each.parts)) return '`pause_ms` needs `user.modality: audio`';
  if (judge.modality === 'audio') {
    return judge.transcription ? undefined : '`judge.modality: audio` needs `judge.transcription`';
  }
  const heard = turns?.some((each) => each.expect.some(({ event }) => event === 'tts_response'));
  return heard ? '`tts_response` needs `judge.modality: audio`: in text the bot does not speak' : undefined;
}

export const scenarioSchema = scenarioKeys.superRefine(refuse((keys) => kindFault(keys) ?? audioFault(keys)));
