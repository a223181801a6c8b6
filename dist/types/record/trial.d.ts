import * as z from 'zod';
import { type Usage } from './usage.js';
export declare const outcomeSchema: z.ZodEnum<{
    errored: "errored";
    failed: "failed";
    passed: "passed";
    ungraded: "ungraded";
}>;
export type Outcome = z.infer<typeof outcomeSchema>;
export declare const armSchema: z.ZodEnum<{
    base: "base";
    head: "head";
    without: "without";
}>;
export type Arm = z.infer<typeof armSchema>;
/** A `follow-up` trial was added because a planned one failed, so it stays out of every rate. */
export declare const stageSchema: z.ZodEnum<{
    "follow-up": "follow-up";
    planned: "planned";
}>;
export type Stage = z.infer<typeof stageSchema>;
export declare const checkResultSchema: z.ZodObject<{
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
}, z.core.$strip>;
export type CheckResult = z.infer<typeof checkResultSchema>;
declare const errorKindSchema: z.ZodEnum<{
    budget: "budget";
    crash: "crash";
    fixture: "fixture";
    hook: "hook";
    judge: "judge";
    model: "model";
    stopped: "stopped";
    timeout: "timeout";
}>;
export type ErrorKind = z.infer<typeof errorKindSchema>;
/** Thrown where a trial cannot find out. It costs that trial and no other. */
export declare class TrialError extends Error {
    readonly kind: ErrorKind;
    /** What the failed work cost, by the agent's own account. */
    readonly usage: Usage | undefined;
    constructor(kind: ErrorKind, message: string, usage?: Usage);
}
export declare const trialSchema: z.ZodObject<{
    arm: z.ZodEnum<{
        base: "base";
        head: "head";
        without: "without";
    }>;
    stage: z.ZodEnum<{
        "follow-up": "follow-up";
        planned: "planned";
    }>;
    index: z.ZodNumber;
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
    folder: z.ZodOptional<z.ZodString>;
    review: z.ZodOptional<z.ZodObject<{
        mistake: z.ZodOptional<z.ZodEnum<{
            agent: "agent";
            case: "case";
            grader: "grader";
        }>>;
        note: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type Trial = z.infer<typeof trialSchema>;
/** A proven failure outweighs an error, an error outweighs a pass, and undecided checks count for nothing. */
export declare function outcomeOfChecks(checks: readonly CheckResult[]): Outcome;
export {};
