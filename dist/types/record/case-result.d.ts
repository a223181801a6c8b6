import * as z from 'zod';
export declare const modeSchema: z.ZodEnum<{
    behavior: "behavior";
    routing: "routing";
}>;
export type Mode = z.infer<typeof modeSchema>;
/** How a case's planned trials give one outcome. Without a rule, all must pass. */
declare const passRuleSchema: z.ZodDiscriminatedUnion<[z.ZodObject<{
    kind: z.ZodLiteral<"pass^k">;
}, z.core.$strip>, z.ZodObject<{
    kind: z.ZodLiteral<"pass@k">;
}, z.core.$strip>, z.ZodObject<{
    kind: z.ZodLiteral<"trigger-rate">;
    rate: z.ZodNumber;
}, z.core.$strip>], "kind">;
export type PassRule = z.infer<typeof passRuleSchema>;
/** What is known of a case before any trial. The gate reads nothing else but the trials. */
declare const caseFactsSchema: z.ZodObject<{
    skill: z.ZodNullable<z.ZodString>;
    skillPath: z.ZodNullable<z.ZodString>;
    suite: z.ZodString;
    file: z.ZodString;
    line: z.ZodOptional<z.ZodNumber>;
    id: z.ZodString;
    mode: z.ZodEnum<{
        behavior: "behavior";
        routing: "routing";
    }>;
    column: z.ZodNumber;
    position: z.ZodOptional<z.ZodNumber>;
    digest: z.ZodOptional<z.ZodString>;
    catalog: z.ZodOptional<z.ZodString>;
    prompt: z.ZodString;
    trigger: z.ZodOptional<z.ZodObject<{
        expect: z.ZodEnum<{
            fire: "fire";
            none: "none";
            quiet: "quiet";
        }>;
        skill: z.ZodNullable<z.ZodString>;
    }, z.core.$strip>>;
    implied: z.ZodBoolean;
    change: z.ZodEnum<{
        edited: "edited";
        new: "new";
        unchanged: "unchanged";
    }>;
    comparable: z.ZodBoolean;
    plannedTrials: z.ZodNumber;
    rule: z.ZodOptional<z.ZodDiscriminatedUnion<[z.ZodObject<{
        kind: z.ZodLiteral<"pass^k">;
    }, z.core.$strip>, z.ZodObject<{
        kind: z.ZodLiteral<"pass@k">;
    }, z.core.$strip>, z.ZodObject<{
        kind: z.ZodLiteral<"trigger-rate">;
        rate: z.ZodNumber;
    }, z.core.$strip>], "kind">>;
    severity: z.ZodOptional<z.ZodEnum<{
        P0: "P0";
        P1: "P1";
        P2: "P2";
    }>>;
    purpose: z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>;
    fault: z.ZodOptional<z.ZodObject<{
        message: z.ZodString;
        onBase: z.ZodBoolean;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type CaseFacts = z.infer<typeof caseFactsSchema>;
declare const standingSchema: z.ZodEnum<{
    "already-failing": "already-failing";
    errored: "errored";
    failing: "failing";
    fixed: "fixed";
    flaky: "flaky";
    "new-failing": "new-failing";
    passing: "passing";
    regressed: "regressed";
    ungraded: "ungraded";
}>;
export type Standing = z.infer<typeof standingSchema>;
export declare const caseResultSchema: z.ZodObject<{
    skill: z.ZodNullable<z.ZodString>;
    skillPath: z.ZodNullable<z.ZodString>;
    suite: z.ZodString;
    file: z.ZodString;
    line: z.ZodOptional<z.ZodNumber>;
    id: z.ZodString;
    mode: z.ZodEnum<{
        behavior: "behavior";
        routing: "routing";
    }>;
    column: z.ZodNumber;
    position: z.ZodOptional<z.ZodNumber>;
    digest: z.ZodOptional<z.ZodString>;
    catalog: z.ZodOptional<z.ZodString>;
    prompt: z.ZodString;
    trigger: z.ZodOptional<z.ZodObject<{
        expect: z.ZodEnum<{
            fire: "fire";
            none: "none";
            quiet: "quiet";
        }>;
        skill: z.ZodNullable<z.ZodString>;
    }, z.core.$strip>>;
    implied: z.ZodBoolean;
    change: z.ZodEnum<{
        edited: "edited";
        new: "new";
        unchanged: "unchanged";
    }>;
    comparable: z.ZodBoolean;
    plannedTrials: z.ZodNumber;
    rule: z.ZodOptional<z.ZodDiscriminatedUnion<[z.ZodObject<{
        kind: z.ZodLiteral<"pass^k">;
    }, z.core.$strip>, z.ZodObject<{
        kind: z.ZodLiteral<"pass@k">;
    }, z.core.$strip>, z.ZodObject<{
        kind: z.ZodLiteral<"trigger-rate">;
        rate: z.ZodNumber;
    }, z.core.$strip>], "kind">>;
    severity: z.ZodOptional<z.ZodEnum<{
        P0: "P0";
        P1: "P1";
        P2: "P2";
    }>>;
    purpose: z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>;
    fault: z.ZodOptional<z.ZodObject<{
        message: z.ZodString;
        onBase: z.ZodBoolean;
    }, z.core.$strip>>;
    outcome: z.ZodEnum<{
        errored: "errored";
        failed: "failed";
        passed: "passed";
        ungraded: "ungraded";
    }>;
    standing: z.ZodEnum<{
        "already-failing": "already-failing";
        errored: "errored";
        failing: "failing";
        fixed: "fixed";
        flaky: "flaky";
        "new-failing": "new-failing";
        passing: "passing";
        regressed: "regressed";
        ungraded: "ungraded";
    }>;
    blocks: z.ZodBoolean;
    evidence: z.ZodString;
    trials: z.ZodArray<z.ZodObject<{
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
    }, z.core.$strip>>;
}, z.core.$strip>;
export type CaseResult = z.infer<typeof caseResultSchema>;
/** A case with its trials, before the gate has spoken. */
export type TriedCase = CaseFacts & Pick<CaseResult, 'trials'>;
export {};
