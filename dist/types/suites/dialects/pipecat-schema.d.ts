import * as z from 'zod';
declare const scenarioKeys: z.ZodType<{
    persona?: string | undefined;
    goal?: string | undefined;
    success?: string | undefined;
    max_turns?: number | undefined;
    max_duration_s?: number | undefined;
    max_silence_s?: number | undefined;
    runs?: number | undefined;
    metrics?: {
        name?: string | undefined;
        criterion?: string | undefined;
        min_score?: number | undefined;
        measure?: "duration" | "function_calls" | "latency" | "turns" | "words" | undefined;
        min_value?: number | undefined;
        max_value?: number | undefined;
        calls?: {
            name: string;
            args?: Record<string, unknown> | undefined;
        }[] | undefined;
    }[] | undefined;
    name: string;
    turns?: {
        user?: string | undefined;
        dtmf?: string | undefined;
        image?: string | undefined;
        audio?: string | undefined;
        expect: {
            event: string;
            withinMs: number | undefined;
            contains: string | undefined;
            criterion: string | undefined;
            calls: {
                name: string;
                args?: Record<string, unknown> | undefined;
            }[] | {
                name: string | undefined;
                args: Record<string, unknown> | undefined;
            }[] | undefined;
            absent: boolean;
        }[];
        sendAfter: {
            event: string | undefined;
            delayMs: number;
        } | undefined;
    }[] | undefined;
    context: unknown[];
    stop_on_failure: boolean;
    trigger_disconnect: boolean;
    user: {
        modality: "audio" | "text";
        speech?: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            voice?: string | undefined;
            sampleRate: number;
        } | undefined;
    };
    judge: {
        modality: "audio" | "text";
        eval: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            endpoint?: string | undefined;
            extra?: Record<string, unknown> | undefined;
        };
        transcription?: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            language?: string | undefined;
            paddingSeconds: number;
        } | undefined;
    };
    simulator?: {
        factory?: string | undefined;
        model?: string | undefined;
        service: string;
        endpoint?: string | undefined;
        extra?: Record<string, unknown> | undefined;
    } | undefined;
}, unknown, z.core.$ZodTypeInternals<{
    persona?: string | undefined;
    goal?: string | undefined;
    success?: string | undefined;
    max_turns?: number | undefined;
    max_duration_s?: number | undefined;
    max_silence_s?: number | undefined;
    runs?: number | undefined;
    metrics?: {
        name?: string | undefined;
        criterion?: string | undefined;
        min_score?: number | undefined;
        measure?: "duration" | "function_calls" | "latency" | "turns" | "words" | undefined;
        min_value?: number | undefined;
        max_value?: number | undefined;
        calls?: {
            name: string;
            args?: Record<string, unknown> | undefined;
        }[] | undefined;
    }[] | undefined;
    name: string;
    turns?: {
        user?: string | undefined;
        dtmf?: string | undefined;
        image?: string | undefined;
        audio?: string | undefined;
        expect: {
            event: string;
            withinMs: number | undefined;
            contains: string | undefined;
            criterion: string | undefined;
            calls: {
                name: string;
                args?: Record<string, unknown> | undefined;
            }[] | {
                name: string | undefined;
                args: Record<string, unknown> | undefined;
            }[] | undefined;
            absent: boolean;
        }[];
        sendAfter: {
            event: string | undefined;
            delayMs: number;
        } | undefined;
    }[] | undefined;
    context: unknown[];
    stop_on_failure: boolean;
    trigger_disconnect: boolean;
    user: {
        modality: "audio" | "text";
        speech?: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            voice?: string | undefined;
            sampleRate: number;
        } | undefined;
    };
    judge: {
        modality: "audio" | "text";
        eval: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            endpoint?: string | undefined;
            extra?: Record<string, unknown> | undefined;
        };
        transcription?: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            language?: string | undefined;
            paddingSeconds: number;
        } | undefined;
    };
    simulator?: {
        factory?: string | undefined;
        model?: string | undefined;
        service: string;
        endpoint?: string | undefined;
        extra?: Record<string, unknown> | undefined;
    } | undefined;
}, unknown>>;
export type ScenarioKeys = z.infer<typeof scenarioKeys>;
export declare const scenarioSchema: z.ZodType<{
    persona?: string | undefined;
    goal?: string | undefined;
    success?: string | undefined;
    max_turns?: number | undefined;
    max_duration_s?: number | undefined;
    max_silence_s?: number | undefined;
    runs?: number | undefined;
    metrics?: {
        name?: string | undefined;
        criterion?: string | undefined;
        min_score?: number | undefined;
        measure?: "duration" | "function_calls" | "latency" | "turns" | "words" | undefined;
        min_value?: number | undefined;
        max_value?: number | undefined;
        calls?: {
            name: string;
            args?: Record<string, unknown> | undefined;
        }[] | undefined;
    }[] | undefined;
    name: string;
    turns?: {
        user?: string | undefined;
        dtmf?: string | undefined;
        image?: string | undefined;
        audio?: string | undefined;
        expect: {
            event: string;
            withinMs: number | undefined;
            contains: string | undefined;
            criterion: string | undefined;
            calls: {
                name: string;
                args?: Record<string, unknown> | undefined;
            }[] | {
                name: string | undefined;
                args: Record<string, unknown> | undefined;
            }[] | undefined;
            absent: boolean;
        }[];
        sendAfter: {
            event: string | undefined;
            delayMs: number;
        } | undefined;
    }[] | undefined;
    context: unknown[];
    stop_on_failure: boolean;
    trigger_disconnect: boolean;
    user: {
        modality: "audio" | "text";
        speech?: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            voice?: string | undefined;
            sampleRate: number;
        } | undefined;
    };
    judge: {
        modality: "audio" | "text";
        eval: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            endpoint?: string | undefined;
            extra?: Record<string, unknown> | undefined;
        };
        transcription?: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            language?: string | undefined;
            paddingSeconds: number;
        } | undefined;
    };
    simulator?: {
        factory?: string | undefined;
        model?: string | undefined;
        service: string;
        endpoint?: string | undefined;
        extra?: Record<string, unknown> | undefined;
    } | undefined;
}, unknown, z.core.$ZodTypeInternals<{
    persona?: string | undefined;
    goal?: string | undefined;
    success?: string | undefined;
    max_turns?: number | undefined;
    max_duration_s?: number | undefined;
    max_silence_s?: number | undefined;
    runs?: number | undefined;
    metrics?: {
        name?: string | undefined;
        criterion?: string | undefined;
        min_score?: number | undefined;
        measure?: "duration" | "function_calls" | "latency" | "turns" | "words" | undefined;
        min_value?: number | undefined;
        max_value?: number | undefined;
        calls?: {
            name: string;
            args?: Record<string, unknown> | undefined;
        }[] | undefined;
    }[] | undefined;
    name: string;
    turns?: {
        user?: string | undefined;
        dtmf?: string | undefined;
        image?: string | undefined;
        audio?: string | undefined;
        expect: {
            event: string;
            withinMs: number | undefined;
            contains: string | undefined;
            criterion: string | undefined;
            calls: {
                name: string;
                args?: Record<string, unknown> | undefined;
            }[] | {
                name: string | undefined;
                args: Record<string, unknown> | undefined;
            }[] | undefined;
            absent: boolean;
        }[];
        sendAfter: {
            event: string | undefined;
            delayMs: number;
        } | undefined;
    }[] | undefined;
    context: unknown[];
    stop_on_failure: boolean;
    trigger_disconnect: boolean;
    user: {
        modality: "audio" | "text";
        speech?: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            voice?: string | undefined;
            sampleRate: number;
        } | undefined;
    };
    judge: {
        modality: "audio" | "text";
        eval: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            endpoint?: string | undefined;
            extra?: Record<string, unknown> | undefined;
        };
        transcription?: {
            factory?: string | undefined;
            model?: string | undefined;
            service: string;
            language?: string | undefined;
            paddingSeconds: number;
        } | undefined;
    };
    simulator?: {
        factory?: string | undefined;
        model?: string | undefined;
        service: string;
        endpoint?: string | undefined;
        extra?: Record<string, unknown> | undefined;
    } | undefined;
}, unknown>>;
export {};
