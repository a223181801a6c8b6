import * as z from 'zod';
export declare const flag: z.ZodPreprocess<z.ZodBoolean, unknown>;
/** Text that is not blank. A whole number counts, since YAML reads `404` as one. */
export declare const text: z.ZodPreprocess<z.ZodString, unknown>;
export declare function numeric<T extends z.ZodType>(schema: T): z.ZodPreprocess<T>;
/** A list, or its only item. */
export declare function listOf<T extends z.ZodType>(item: T): z.ZodPreprocess<z.ZodArray<T>>;
export declare const caseId: z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>;
