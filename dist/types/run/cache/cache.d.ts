import * as z from 'zod';
import { type Findings } from '../findings.js';
declare const entrySchema: z.ZodObject<{
    ranAt: z.ZodNumber;
    grading: z.ZodString;
    findings: z.ZodObject<{
        result: z.ZodObject<{
            outcome: z.ZodEnum<{
                errored: "errored";
                failed: "failed";
                passed: "passed";
                ungraded: "ungraded";
            }>;
            error: z.ZodOptional<z.ZodObject<{
                kind: z.ZodEnum<{
                    budget: "budget";
                    crash: "crash";
                    fixture: "fixture";
                    hook: "hook";
                    judge: "judge";
                    model: "model";
                    stopped: "stopped";
                    timeout: "timeout";
                }>;
                message: z.ZodString;
            }, z.core.$strip>>;
            routing: z.ZodOptional<z.ZodObject<{
                result: z.ZodEnum<{
                    "correct-trigger": "correct-trigger";
                    "false-trigger": "false-trigger";
                    missed: "missed";
                    "true-negative": "true-negative";
                    "wrong-skill": "wrong-skill";
                }>;
                fired: z.ZodNullable<z.ZodString>;
                unknown: z.ZodOptional<z.ZodArray<z.ZodString>>;
            }, z.core.$strip>>;
            checks: z.ZodArray<z.ZodObject<{
                kind: z.ZodString;
                text: z.ZodString;
                outcome: z.ZodEnum<{
                    errored: "errored";
                    failed: "failed";
                    passed: "passed";
                    ungraded: "ungraded";
                }>;
                reason: z.ZodOptional<z.ZodString>;
                evidence: z.ZodOptional<z.ZodString>;
                votes: z.ZodOptional<z.ZodObject<{
                    passed: z.ZodNumber;
                    failed: z.ZodNumber;
                }, z.core.$strip>>;
                value: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodBoolean]>>;
                informational: z.ZodOptional<z.ZodBoolean>;
                turn: z.ZodOptional<z.ZodNumber>;
                failure: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
            skillLoaded: z.ZodOptional<z.ZodBoolean>;
            answer: z.ZodOptional<z.ZodString>;
            conversation: z.ZodOptional<z.ZodObject<{
                ending: z.ZodString;
                turns: z.ZodArray<z.ZodObject<{
                    status: z.ZodEnum<{
                        errored: "errored";
                        failed: "failed";
                        "not-run": "not-run";
                        passed: "passed";
                        ungraded: "ungraded";
                    }>;
                    durationMs: z.ZodNumber;
                    user: z.ZodOptional<z.ZodString>;
                    reply: z.ZodOptional<z.ZodString>;
                    calls: z.ZodOptional<z.ZodArray<z.ZodString>>;
                }, z.core.$strip>>;
            }, z.core.$strip>>;
            files: z.ZodOptional<z.ZodArray<z.ZodString>>;
            metrics: z.ZodObject<{
                durationMs: z.ZodNumber;
                steps: z.ZodNumber;
                toolCalls: z.ZodRecord<z.ZodString, z.ZodNumber>;
                usage: z.ZodObject<{
                    requests: z.ZodNumber;
                    input: z.ZodNumber;
                    output: z.ZodNumber;
                    cacheRead: z.ZodNumber;
                    cacheWrite: z.ZodNumber;
                    costUsd: z.ZodNullable<z.ZodNumber>;
                }, z.core.$strip>;
                judgeUsage: z.ZodOptional<z.ZodObject<{
                    requests: z.ZodNumber;
                    input: z.ZodNumber;
                    output: z.ZodNumber;
                    cacheRead: z.ZodNumber;
                    cacheWrite: z.ZodNumber;
                    costUsd: z.ZodNullable<z.ZodNumber>;
                }, z.core.$strip>>;
                stderrTail: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>;
            cached: z.ZodOptional<z.ZodBoolean>;
            review: z.ZodOptional<z.ZodObject<{
                mistake: z.ZodOptional<z.ZodEnum<{
                    agent: "agent";
                    case: "case";
                    grader: "grader";
                }>>;
                note: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
        }, z.core.$strip>;
        transcript: z.ZodCustom<import("../../index.js").Transcript, import("../../index.js").Transcript>;
        raw: z.ZodString;
        files: z.ZodArray<z.ZodTuple<[z.ZodString, z.ZodString], null>>;
        deleted: z.ZodOptional<z.ZodArray<z.ZodString>>;
        decision: z.ZodOptional<z.ZodObject<{
            fired: z.ZodNullable<z.ZodString>;
            ours: z.ZodBoolean;
            unknown: z.ZodArray<z.ZodString>;
        }, z.core.$strip>>;
        model: z.ZodOptional<z.ZodString>;
        effort: z.ZodOptional<z.ZodString>;
        undescribed: z.ZodArray<z.ZodString>;
    }, z.core.$strip>;
}, z.core.$strip>;
/** `grading` is the key of the checks and the judge that gave the outcome. */
export type CacheEntry = z.infer<typeof entrySchema>;
/** Trial results by content key. It is only ever a saving: whatever goes wrong is a miss. */
export declare class ResultCache {
    private readonly folder;
    private written;
    constructor(folder: string);
    /** A quick guess, for the forecast. */
    has(key: string): boolean;
    read(key: string): Promise<CacheEntry | undefined>;
    /** An error is never kept: the next run has to find out for itself. */
    write(key: string, entry: {
        ranAt: number;
        grading: string;
        findings: Findings;
    }): Promise<void>;
    /** Removes expired entries, if this run added any. */
    prune(): Promise<void>;
    private fileOf;
    private isFresh;
}
export {};
