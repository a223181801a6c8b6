// One scenario in Pipecat's words. Unknown keys are ignored, as they are there.
import { z } from 'zod';
import { callArguments, kindFault, milliseconds, refuse, sentence, simulationShape, toCalls } from './turns.js';

const CALL_EVENTS = ['function_call', 'function_call_stopped'];

/** Python's YAML reads `yes` and `off` as booleans. */
export const flag = z.union([z.boolean(), z.stringbool()]);
const words = z.union([z.string(), z.number().transform(String)]);
const modality = z.enum(['text', 'audio']).default('text');

/** A key that is written with no value counts as absent. */
export function mapping<T extends z.ZodRawShape>(shape: T): z.ZodType<z.output<z.ZodObject<T>>> {
  const withoutNulls = (value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null))
      : value;
  return z.preprocess(withoutNulls, z.object(shape));
}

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
  sample_rate: z.int().min(8000).max(192_000).default(16_000),
}).transform(({ sample_rate, ...rest }) => ({ ...rest, sampleRate: sample_rate }));

const transcription = mapping({
  ...service,
  service: sentence.default('moonshine'),
  language: sentence.optional(),
  padding_secs: z.number().min(0).max(60).default(2),
}).transform(({ padding_secs, ...rest }) => ({ ...rest, paddingSeconds: padding_secs }));

const call = { name: sentence.optional(), args: callArguments.optional() };

const expectation = mapping({
  ...call,
  event: sentence,
  within_ms: milliseconds.optional(),
  text_contains: words.optional(),
  eval: sentence.optional(),
  absent: flag.default(false),
  calls: z
    .array(z.union([sentence, mapping({ ...call, name: sentence })]))
    .min(1)
    .optional(),
})
  .superRefine(
    refuse((keys) => {
      const content = (['text_contains', 'eval', 'calls', 'name', 'args'] as const).find((key) => key in keys);
      if (keys.absent && content) return `\`absent\` goes by the event alone and cannot have \`${content}\``;
      if (keys.calls && !CALL_EVENTS.includes(keys.event)) return '`calls` belongs to `event: function_call`';
      return undefined;
    }),
  )
  .transform(({ event, name, args, calls, ...keys }) => ({
    event,
    withinMs: keys.within_ms || undefined,
    contains: keys.text_contains,
    criterion: keys.eval,
    calls: CALL_EVENTS.includes(event) ? (calls ? toCalls(calls) : [{ name, args }]) : undefined,
    absent: keys.absent,
  }));

const turn = mapping({
  user: words.optional(),
  dtmf: words.pipe(z.string().regex(/^[0-9*#]+$/, 'expected only the keys 0-9, * and #')).optional(),
  image: sentence.optional(),
  audio: sentence.optional(),
  send_after: mapping({ event: sentence.optional(), delay_ms: milliseconds.default(0) }).optional(),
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
  name: words.pipe(sentence),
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
