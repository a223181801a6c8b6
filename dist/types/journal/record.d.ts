import * as z from 'zod';
import { type Mode } from '../record/case-result.js';
export declare const SCHEMA = 1;
declare const resultSchema: z.ZodObject<{
    id: z.ZodString;
    mode: z.ZodEnum<{
        behavior: "behavior";
        routing: "routing";
    }>;
    outcome: z.ZodEnum<{
        errored: "errored";
        failed: "failed";
        passed: "passed";
        ungraded: "ungraded";
    }>;
    digest: z.ZodOptional<z.ZodString>;
    arms: z.ZodObject<{
        head: z.ZodObject<{
            passed: z.ZodNumber;
            failed: z.ZodNumber;
            trials: z.ZodNumber;
        }, z.core.$strip>;
        base: z.ZodOptional<z.ZodObject<{
            passed: z.ZodNumber;
            failed: z.ZodNumber;
            trials: z.ZodNumber;
        }, z.core.$strip>>;
        without: z.ZodOptional<z.ZodObject<{
            passed: z.ZodNumber;
            failed: z.ZodNumber;
            trials: z.ZodNumber;
        }, z.core.$strip>>;
    }, z.core.$strip>;
}, z.core.$strip>;
export type JournalResult = z.infer<typeof resultSchema>;
export declare const recordSchema: z.ZodObject<{
    schema: z.ZodLiteral<1>;
    skill: z.ZodString;
    date: z.ZodString;
    ref: z.ZodNullable<z.ZodString>;
    model: z.ZodNullable<z.ZodString>;
    id: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    run_id: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    path: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    timestamp: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    branch: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    dirty: z.ZodOptional<z.ZodNullable<z.ZodBoolean>>;
    pull_request: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    cli: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    agent: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    effort: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    judge: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    notes: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    passed: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    failed: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    graded_cases: z.ZodOptional<z.ZodNullable<z.ZodArray<z.ZodString>>>;
    failed_cases: z.ZodOptional<z.ZodNullable<z.ZodArray<z.ZodString>>>;
    errored_cases: z.ZodOptional<z.ZodNullable<z.ZodArray<z.ZodString>>>;
    skill_digest: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    results: z.ZodOptional<z.ZodNullable<z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        mode: z.ZodEnum<{
            behavior: "behavior";
            routing: "routing";
        }>;
        outcome: z.ZodEnum<{
            errored: "errored";
            failed: "failed";
            passed: "passed";
            ungraded: "ungraded";
        }>;
        digest: z.ZodOptional<z.ZodString>;
        arms: z.ZodObject<{
            head: z.ZodObject<{
                passed: z.ZodNumber;
                failed: z.ZodNumber;
                trials: z.ZodNumber;
            }, z.core.$strip>;
            base: z.ZodOptional<z.ZodObject<{
                passed: z.ZodNumber;
                failed: z.ZodNumber;
                trials: z.ZodNumber;
            }, z.core.$strip>>;
            without: z.ZodOptional<z.ZodObject<{
                passed: z.ZodNumber;
                failed: z.ZodNumber;
                trials: z.ZodNumber;
            }, z.core.$strip>>;
        }, z.core.$strip>;
    }, z.core.$strip>>>>;
    cost: z.ZodOptional<z.ZodNullable<z.ZodObject<{
        usd: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    }, z.core.$strip>>>;
    legacy: z.ZodOptional<z.ZodNullable<z.ZodBoolean>>;
    result: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    runs: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    row: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    position: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    sort_date: z.ZodOptional<z.ZodNullable<z.ZodString>>;
}, z.core.$strip>;
export type JournalRecord = z.infer<typeof recordSchema>;
/** A case's name in Magpie's lists, which know of no modes. */
export declare function caseName({ id, mode }: {
    id: string;
    mode: Mode;
}): string;
/** Each case that a run graded, and whether it passed. A line that does not list what it graded names only failures. */
export declare function gradedIn(record: JournalRecord): Map<string, boolean>;
/** Oldest first. A union merge leaves lines in no particular order. */
export declare function byTime(a: JournalRecord, b: JournalRecord): number;
export {};
