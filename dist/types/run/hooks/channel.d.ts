import * as z from 'zod';
import type { Child } from '../../sandbox/sandbox.js';
declare const askSchema: z.ZodObject<{
    ask: z.ZodEnum<{
        expects: "expects";
        expects_not: "expects_not";
        logs_contains: "logs_contains";
        workspace_contains: "workspace_contains";
    }>;
    text: z.ZodString;
}, z.core.$strip>;
declare const messageSchema: z.ZodUnion<readonly [z.ZodObject<{
    done: z.ZodObject<{
        values: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
        saved: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
        env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
        checks: z.ZodDefault<z.ZodBoolean>;
    }, z.core.$strip>;
}, z.core.$strip>, z.ZodObject<{
    ask: z.ZodEnum<{
        expects: "expects";
        expects_not: "expects_not";
        logs_contains: "logs_contains";
        workspace_contains: "workspace_contains";
    }>;
    text: z.ZodString;
}, z.core.$strip>, z.ZodObject<{
    error: z.ZodString;
    assertion: z.ZodBoolean;
    line: z.ZodNullable<z.ZodNumber>;
}, z.core.$strip>]>;
export type Ask = z.infer<typeof askSchema>;
type Message = z.infer<typeof messageSchema>;
export type Ending = Exclude<Message, Ask>;
/** Answers one of `run`'s asserting methods, with the reason if it fails. */
export type Answerer = (ask: Ask, signal: AbortSignal) => Promise<string | undefined>;
/** The line to one hooks process, for one request at a time. */
export interface Channel {
    alive(): boolean;
    /** Rejects if the process ends first. An abort ends the process, since nothing else interrupts a hook. */
    request(request: object, signal: AbortSignal, answer?: Answerer): Promise<Ending>;
    stop(): Promise<void>;
}
/** Hooks print to the same stream as their host, so the host's messages start with `mark`. */
export declare function openChannel(child: Child, mark: string, log: (line: string) => void): Channel;
export {};
