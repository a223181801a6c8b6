import * as z from 'zod';
import type { Check, TextMatch } from './check.js';
import type { Source } from './source.js';
/** A check in our own format. */
export declare const checkSchema: z.ZodObject<{
    text: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    contains: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    matches: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    ignore_case: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    in: z.ZodOptional<z.ZodEnum<{
        logs: "logs";
        output: "output";
    }>>;
    file: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    json: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    tool: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    args: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    tool_order: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    command: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    max_tokens: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    max_cost: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    max_seconds: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    manual: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    custom: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    options: z.ZodOptional<z.ZodUnknown>;
    not: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
}, z.core.$strip>;
/** Reads a list of sentences and check objects. With `negate`, each says what must not happen. */
export declare function readAssertions(list: Source, negate?: boolean): Check[];
/** The pattern, or nothing and an error. */
export declare function patternAt(source: Source, written: string, flags: string): TextMatch[];
/** The lists of checks that AMD's format names, which every relative of the standard may use too. */
export declare const checkListsSchema: z.ZodObject<{
    expected_behavior: z.ZodOptional<z.ZodUnknown>;
    unexpected_behavior: z.ZodOptional<z.ZodUnknown>;
    logs_contain: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    files_exist: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
}, z.core.$strip>;
export declare function readCheckLists(source: Source, lists: z.output<typeof checkListsSchema>): Check[];
