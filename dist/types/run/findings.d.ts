import * as z from 'zod';
import type { Transcript } from '../agents/transcript.js';
import { type TrialError } from '../record/trial.js';
import { type Usage } from '../record/usage.js';
export declare const findingsSchema: z.ZodObject<{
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
    transcript: z.ZodCustom<Transcript, Transcript>;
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
/** All that one trial found, before it is given a place in a run. */
export type Findings = z.infer<typeof findingsSchema>;
/** What is gathered while an agent works, so that a trial that ends in an error still has it. */
export declare class Observation {
    readonly transcript: Transcript;
    readonly undescribed: Set<string>;
    usage: Usage;
    model: string | undefined;
    effort: string | undefined;
    stderrTail: string | undefined;
    /** The time that the agent worked, without waiting for its turn and without grading. */
    durationMs: number;
    private raw;
    private dropped;
    log(line: string): void;
    /** Starts from what an earlier trial observed. */
    resume({ transcript, result: { metrics }, raw, model, effort, undescribed }: Findings): void;
    findings(result: Pick<Findings['result'], 'outcome'> & Partial<Findings['result']>, judgeUsage?: Usage): Findings;
    errored({ kind, message }: TrialError): Findings;
}
