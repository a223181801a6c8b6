import * as z from 'zod';
import type { Case } from '../case.js';
import { type Conversation, type Simulation } from '../conversation.js';
export declare const sentence: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
export declare const milliseconds: z.ZodPreprocess<z.ZodNumber, unknown>;
export declare const callShape: {
    name: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
    args: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
};
export declare const metricKeys: z.ZodObject<{
    name: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    criterion: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    min_score: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    measure: z.ZodOptional<z.ZodEnum<{
        duration: "duration";
        function_calls: "function_calls";
        latency: "latency";
        turns: "turns";
        words: "words";
    }>>;
    min_value: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    max_value: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    calls: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
        name: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
        args: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    }, z.core.$strict>]>>>;
}, z.core.$strict>;
type MetricKeys = z.infer<typeof metricKeys>;
export declare function metricFault(metric: MetricKeys): string | undefined;
/** A zod refinement that reports what `fault` finds. */
export declare function refuse<T>(fault: (value: T) => string | undefined): (value: T, context: z.RefinementCtx<T>) => void;
export declare const simulationShape: {
    persona: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    goal: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    success: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    metrics: z.ZodOptional<z.ZodArray<z.ZodObject<{
        name: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
        criterion: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
        min_score: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        measure: z.ZodOptional<z.ZodEnum<{
            duration: "duration";
            function_calls: "function_calls";
            latency: "latency";
            turns: "turns";
            words: "words";
        }>>;
        min_value: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        max_value: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        calls: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
            name: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
            args: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        }, z.core.$strict>]>>>;
    }, z.core.$strict>>>;
    max_turns: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    max_duration_s: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    max_silence_s: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    runs: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
};
type SimulationKeys = z.infer<z.ZodObject<typeof simulationShape>>;
/** Why these keys are neither one script nor one whole simulation. */
export declare function kindFault(keys: SimulationKeys & {
    turns?: unknown;
}): string | undefined;
export declare function toSimulation(keys: SimulationKeys): Simulation;
/** To be spread into the schema of a case. */
export declare const conversationShape: {
    persona: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    goal: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    success: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    metrics: z.ZodOptional<z.ZodArray<z.ZodObject<{
        name: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
        criterion: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
        min_score: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        measure: z.ZodOptional<z.ZodEnum<{
            duration: "duration";
            function_calls: "function_calls";
            latency: "latency";
            turns: "turns";
            words: "words";
        }>>;
        min_value: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        max_value: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        calls: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
            name: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
            args: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        }, z.core.$strict>]>>>;
    }, z.core.$strict>>>;
    max_turns: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    max_duration_s: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    max_silence_s: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    runs: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    turns: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
        user: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
        expect: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
            text_contains: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
            eval: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
            calls: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
                name: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
                args: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            }, z.core.$strict>]>>>;
            file_exists: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
            absent: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            within_ms: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        }, z.core.$strict>]>>, unknown>>;
    }, z.core.$strict>]>>>;
    stop_on_failure: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
};
type ConversationKeys = z.infer<z.ZodObject<typeof conversationShape>>;
/** What a conversation decides of its case. */
export type ConversationCase = Pick<Case, 'prompt' | 'trials'> & {
    conversation: Conversation;
};
/** Undefined for a case that is one prompt. `fault` is a sentence for the caller to report. */
export declare function readConversation(keys: ConversationKeys): ConversationCase | {
    fault: string;
} | undefined;
export {};
