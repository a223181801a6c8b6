import * as z from 'zod';
import type { Usage } from '../../record/usage.js';
import type { ToolCall } from '../transcript.js';
declare const block: z.ZodUnion<readonly [z.ZodObject<{
    type: z.ZodLiteral<"text">;
    text: z.ZodString;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"tool_use">;
    id: z.ZodString;
    name: z.ZodString;
    input: z.ZodRecord<z.ZodString, z.ZodUnknown>;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"tool_result">;
    tool_use_id: z.ZodString;
    is_error: z.ZodOptional<z.ZodBoolean>;
    content: z.ZodDefault<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodUnion<readonly [z.ZodObject<{
        type: z.ZodLiteral<"text">;
        text: z.ZodString;
    }, z.core.$strip>, z.ZodPipe<z.ZodObject<{}, z.core.$strip>, z.ZodTransform<{
        type: 'other';
    }, Record<string, never>>>]>>]>>;
}, z.core.$strip>, z.ZodPipe<z.ZodObject<{}, z.core.$strip>, z.ZodTransform<{
    type: 'other';
}, Record<string, never>>>]>;
declare const eventSchema: z.ZodDiscriminatedUnion<[z.ZodObject<{
    type: z.ZodLiteral<"system">;
    subtype: z.ZodLiteral<"init">;
    model: z.ZodString;
    skills: z.ZodDefault<z.ZodArray<z.ZodString>>;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"assistant" | "user">;
    message: z.ZodObject<{
        model: z.ZodOptional<z.ZodString>;
        content: z.ZodCatch<z.ZodArray<z.ZodUnion<readonly [z.ZodObject<{
            type: z.ZodLiteral<"text">;
            text: z.ZodString;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"tool_use">;
            id: z.ZodString;
            name: z.ZodString;
            input: z.ZodRecord<z.ZodString, z.ZodUnknown>;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"tool_result">;
            tool_use_id: z.ZodString;
            is_error: z.ZodOptional<z.ZodBoolean>;
            content: z.ZodDefault<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodUnion<readonly [z.ZodObject<{
                type: z.ZodLiteral<"text">;
                text: z.ZodString;
            }, z.core.$strip>, z.ZodPipe<z.ZodObject<{}, z.core.$strip>, z.ZodTransform<{
                type: 'other';
            }, Record<string, never>>>]>>]>>;
        }, z.core.$strip>, z.ZodPipe<z.ZodObject<{}, z.core.$strip>, z.ZodTransform<{
            type: 'other';
        }, Record<string, never>>>]>>>;
    }, z.core.$strip>;
    parent_tool_use_id: z.ZodOptional<z.ZodNullable<z.ZodString>>;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"control_request">;
    request_id: z.ZodString;
    request: z.ZodObject<{
        tool_name: z.ZodDefault<z.ZodString>;
        tool_use_id: z.ZodDefault<z.ZodString>;
        input: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"control_response">;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"result">;
    subtype: z.ZodString;
    is_error: z.ZodBoolean;
    result: z.ZodOptional<z.ZodString>;
    errors: z.ZodOptional<z.ZodArray<z.ZodString>>;
    api_error_status: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    num_turns: z.ZodCatch<z.ZodNumber>;
    total_cost_usd: z.ZodCatch<z.ZodNumber>;
    usage: z.ZodObject<{
        input_tokens: z.ZodCatch<z.ZodNumber>;
        output_tokens: z.ZodCatch<z.ZodNumber>;
        cache_read_input_tokens: z.ZodCatch<z.ZodNumber>;
        cache_creation_input_tokens: z.ZodCatch<z.ZodNumber>;
    }, z.core.$strip>;
}, z.core.$strip>], "type">;
export type ClaudeEvent = z.infer<typeof eventSchema>;
export type Block = z.infer<typeof block>;
export type Result = Extract<ClaudeEvent, {
    type: 'result';
}>;
export declare function readEvent(json: unknown): ClaudeEvent | undefined;
export declare function usageOf({ usage, num_turns }: Result, costUsd: number): Usage;
export declare function toolCall(nativeName: string, given: Record<string, unknown>): ToolCall;
export {};
