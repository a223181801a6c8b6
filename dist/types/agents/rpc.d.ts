import * as z from 'zod';
import { SetupError } from '../problem.js';
import type { Child } from '../sandbox/sandbox.js';
import type { Turn } from './agent.js';
declare const messageSchema: z.ZodObject<{
    id: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    method: z.ZodOptional<z.ZodString>;
    params: z.ZodOptional<z.ZodUnknown>;
    result: z.ZodOptional<z.ZodUnknown>;
    error: z.ZodOptional<z.ZodObject<{
        message: z.ZodString;
        data: z.ZodOptional<z.ZodUnknown>;
    }, z.core.$strip>>;
}, z.core.$strip>;
/** A request has `id` and `method`, a notification only `method`, and a response only `id`. */
export type RpcMessage = z.infer<typeof messageSchema>;
export declare function protocolError(agent: string, what: string): SetupError;
/** An agent's process that speaks JSON-RPC, one message to a line. */
export declare class RpcProcess {
    private readonly agent;
    readonly child: Child;
    private readonly events;
    private ids;
    constructor(agent: string, child: Child);
    /** Gives the test for its response. */
    request(method: string, params: object): (message: RpcMessage) => boolean;
    notify(method: string, params?: object): void;
    /** With no result it refuses, so that the agent does not wait for something that we do not offer. */
    respond({ id }: RpcMessage, result?: object): void;
    until<T>({ signal, log }: Pick<Turn, 'signal' | 'log'>, take: (message: RpcMessage) => T | undefined): Promise<T>;
    /** A request that involves no model, so that its failure would be every trial's. */
    setUp<T>(method: string, params: object, schema: z.ZodType<T>, signal: AbortSignal): Promise<T>;
    private write;
}
export declare function isRequest({ id, method }: RpcMessage): boolean;
export declare function errorText({ message, data }: NonNullable<RpcMessage['error']>): string;
export {};
