import * as z from 'zod';
export declare const usageSchema: z.ZodObject<{
    requests: z.ZodNumber;
    input: z.ZodNumber;
    output: z.ZodNumber;
    cacheRead: z.ZodNumber;
    cacheWrite: z.ZodNumber;
    costUsd: z.ZodNullable<z.ZodNumber>;
}, z.core.$strip>;
export type Usage = z.infer<typeof usageSchema>;
export declare const NO_USAGE: Usage;
export declare function addUsage(a: Usage, b: Usage): Usage;
export declare function tokensOf(usage: Usage): number;
