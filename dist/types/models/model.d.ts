import type { Usage } from '../record/usage.js';
export interface Image {
    /** Shown to the model before the image. */
    label: string;
    mediaType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
    base64: string;
}
export interface Question {
    system: string;
    messages: {
        role: 'user' | 'assistant';
        text: string;
    }[];
    /** They go before the first message, where the model takes images. */
    images?: Image[];
    /** A JSON Schema that the reply's text must follow. */
    schema?: Record<string, unknown>;
    tools?: {
        name: string;
        description: string;
        parameters: Record<string, unknown>;
    }[];
    maxTokens?: number;
}
export interface Answer {
    text: string;
    calls: {
        name: string;
        input: Record<string, unknown>;
    }[];
    /** It ran into the limit on tokens. */
    cutOff: boolean;
    usage: Usage;
}
/** A model that is asked directly, with no agent between: the judge, a simulated user, a drafter. */
export interface Model {
    id: string;
    /** Rejects with `TrialError` when there is no answer. */
    ask(question: Question, signal: AbortSignal): Promise<Answer>;
}
