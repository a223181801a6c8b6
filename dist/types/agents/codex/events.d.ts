import * as z from 'zod';
declare const commandItem: z.ZodObject<{
    type: z.ZodLiteral<"commandExecution">;
    id: z.ZodString;
    status: z.ZodString;
    command: z.ZodString;
    cwd: z.ZodString;
    commandActions: z.ZodArray<z.ZodObject<{
        type: z.ZodString;
        path: z.ZodOptional<z.ZodNullable<z.ZodString>>;
        query: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    }, z.core.$strip>>;
    aggregatedOutput: z.ZodOptional<z.ZodNullable<z.ZodString>>;
}, z.core.$strip>;
declare const item: z.ZodDiscriminatedUnion<[z.ZodObject<{
    type: z.ZodLiteral<"commandExecution">;
    id: z.ZodString;
    status: z.ZodString;
    command: z.ZodString;
    cwd: z.ZodString;
    commandActions: z.ZodArray<z.ZodObject<{
        type: z.ZodString;
        path: z.ZodOptional<z.ZodNullable<z.ZodString>>;
        query: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    }, z.core.$strip>>;
    aggregatedOutput: z.ZodOptional<z.ZodNullable<z.ZodString>>;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"userMessage">;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"agentMessage">;
    text: z.ZodString;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"fileChange">;
    id: z.ZodString;
    status: z.ZodString;
    changes: z.ZodArray<z.ZodObject<{
        path: z.ZodString;
        kind: z.ZodObject<{
            type: z.ZodString;
        }, z.core.$strip>;
        diff: z.ZodString;
    }, z.core.$strip>>;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"webSearch">;
    id: z.ZodString;
    query: z.ZodString;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"imageView">;
    id: z.ZodString;
    path: z.ZodString;
}, z.core.$strip>], "type">;
/** The conversation as the model has it. Only this shows a skill that the prompt named, and the tools with no item. */
declare const rawItem: z.ZodDiscriminatedUnion<[z.ZodObject<{
    type: z.ZodLiteral<"message">;
    role: z.ZodLiteral<"user">;
    content: z.ZodPipe<z.ZodArray<z.ZodObject<{
        text: z.ZodDefault<z.ZodString>;
    }, z.core.$strip>>, z.ZodTransform<string[], {
        text: string;
    }[]>>;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"function_call">;
    call_id: z.ZodString;
    name: z.ZodString;
    arguments: z.ZodString;
}, z.core.$strip>, z.ZodObject<{
    type: z.ZodLiteral<"function_call_output">;
    call_id: z.ZodString;
    output: z.ZodString;
}, z.core.$strip>], "type">;
declare const turn: z.ZodObject<{
    id: z.ZodString;
    status: z.ZodString;
    error: z.ZodOptional<z.ZodNullable<z.ZodObject<{
        message: z.ZodString;
    }, z.core.$strip>>>;
}, z.core.$strip>;
export declare const eventSchema: z.ZodDiscriminatedUnion<[z.ZodObject<{
    method: z.ZodLiteral<"item/completed" | "item/started">;
    params: z.ZodObject<{
        threadId: z.ZodString;
        item: z.ZodDiscriminatedUnion<[z.ZodObject<{
            type: z.ZodLiteral<"commandExecution">;
            id: z.ZodString;
            status: z.ZodString;
            command: z.ZodString;
            cwd: z.ZodString;
            commandActions: z.ZodArray<z.ZodObject<{
                type: z.ZodString;
                path: z.ZodOptional<z.ZodNullable<z.ZodString>>;
                query: z.ZodOptional<z.ZodNullable<z.ZodString>>;
            }, z.core.$strip>>;
            aggregatedOutput: z.ZodOptional<z.ZodNullable<z.ZodString>>;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"userMessage">;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"agentMessage">;
            text: z.ZodString;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"fileChange">;
            id: z.ZodString;
            status: z.ZodString;
            changes: z.ZodArray<z.ZodObject<{
                path: z.ZodString;
                kind: z.ZodObject<{
                    type: z.ZodString;
                }, z.core.$strip>;
                diff: z.ZodString;
            }, z.core.$strip>>;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"webSearch">;
            id: z.ZodString;
            query: z.ZodString;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"imageView">;
            id: z.ZodString;
            path: z.ZodString;
        }, z.core.$strip>], "type">;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    method: z.ZodLiteral<"rawResponseItem/completed">;
    params: z.ZodObject<{
        threadId: z.ZodString;
        item: z.ZodDiscriminatedUnion<[z.ZodObject<{
            type: z.ZodLiteral<"message">;
            role: z.ZodLiteral<"user">;
            content: z.ZodPipe<z.ZodArray<z.ZodObject<{
                text: z.ZodDefault<z.ZodString>;
            }, z.core.$strip>>, z.ZodTransform<string[], {
                text: string;
            }[]>>;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"function_call">;
            call_id: z.ZodString;
            name: z.ZodString;
            arguments: z.ZodString;
        }, z.core.$strip>, z.ZodObject<{
            type: z.ZodLiteral<"function_call_output">;
            call_id: z.ZodString;
            output: z.ZodString;
        }, z.core.$strip>], "type">;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    method: z.ZodLiteral<"rawResponse/completed">;
    params: z.ZodObject<{
        threadId: z.ZodString;
        usage: z.ZodObject<{
            inputTokens: z.ZodCatch<z.ZodNumber>;
            cachedInputTokens: z.ZodCatch<z.ZodNumber>;
            cacheWriteInputTokens: z.ZodCatch<z.ZodNumber>;
            outputTokens: z.ZodCatch<z.ZodNumber>;
        }, z.core.$strip>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    method: z.ZodLiteral<"turn/completed" | "turn/started">;
    params: z.ZodObject<{
        threadId: z.ZodString;
        turn: z.ZodObject<{
            id: z.ZodString;
            status: z.ZodString;
            error: z.ZodOptional<z.ZodNullable<z.ZodObject<{
                message: z.ZodString;
            }, z.core.$strip>>>;
        }, z.core.$strip>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    method: z.ZodLiteral<"item/commandExecution/requestApproval" | "item/fileChange/requestApproval">;
    params: z.ZodObject<{
        threadId: z.ZodString;
        itemId: z.ZodString;
    }, z.core.$strip>;
}, z.core.$strip>], "method">;
export type CodexEvent = z.infer<typeof eventSchema>;
export type CommandItem = z.infer<typeof commandItem>;
export type Item = z.infer<typeof item>;
export type RawItem = z.infer<typeof rawItem>;
export type CodexTurn = z.infer<typeof turn>;
export {};
