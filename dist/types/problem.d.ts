import * as z from 'zod';
/** A fault in the user's files or set-up: where it is, what is wrong, and what to do. */
export declare const problemSchema: z.ZodObject<{
    level: z.ZodEnum<{
        error: "error";
        warning: "warning";
    }>;
    code: z.ZodString;
    message: z.ZodString;
    remedy: z.ZodOptional<z.ZodString>;
    file: z.ZodOptional<z.ZodString>;
    line: z.ZodOptional<z.ZodNumber>;
    column: z.ZodOptional<z.ZodNumber>;
    skill: z.ZodOptional<z.ZodString>;
    caseId: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export type Problem = z.infer<typeof problemSchema>;
export declare function formatProblem(problem: Problem): string;
/** Bad input or set-up, which is exit status 2. It holds every fault that was found, not only the first. */
export declare class SetupError extends Error {
    readonly problems: Problem[];
    constructor(problems: Problem[]);
    static of(code: string, message: string, remedy: string): SetupError;
}
export declare function messageOf(error: unknown): string;
