import * as z from 'zod';
declare const verdictSchema: z.ZodEnum<{
    fail: "fail";
    inconclusive: "inconclusive";
    pass: "pass";
    skipped: "skipped";
}>;
export type Verdict = z.infer<typeof verdictSchema>;
declare const policySchema: z.ZodObject<{
    gate: z.ZodEnum<{
        off: "off";
        regression: "regression";
        strict: "strict";
    }>;
    minAccuracy: z.ZodOptional<z.ZodNumber>;
    baseline: z.ZodBoolean;
    caseCount: z.ZodNumber;
}, z.core.$strip>;
export type Policy = z.infer<typeof policySchema>;
/** One agent with one model. Each is gated and journaled on its own. */
declare const columnSchema: z.ZodObject<{
    agent: z.ZodString;
    agentVersion: z.ZodNullable<z.ZodString>;
    model: z.ZodNullable<z.ZodString>;
    effort: z.ZodNullable<z.ZodString>;
    judge: z.ZodNullable<z.ZodString>;
    asked: z.ZodOptional<z.ZodArray<z.ZodNullable<z.ZodString>>>;
    cli: z.ZodOptional<z.ZodString>;
    graderCli: z.ZodOptional<z.ZodString>;
    system: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export type Column = z.infer<typeof columnSchema>;
/** Something that a reader of the report should know, in a sentence or two. */
declare const noteSchema: z.ZodObject<{
    code: z.ZodString;
    message: z.ZodString;
}, z.core.$strip>;
export type Note = z.infer<typeof noteSchema>;
declare const revisionSchema: z.ZodObject<{
    commit: z.ZodString;
    branch: z.ZodString;
    dirty: z.ZodBoolean;
}, z.core.$strip>;
export type Revision = z.infer<typeof revisionSchema>;
export declare const runRecordSchema: z.ZodObject<{
    schema: z.ZodLiteral<1>;
    id: z.ZodString;
    version: z.ZodString;
    startedAt: z.ZodString;
    durationMs: z.ZodNumber;
    verdict: z.ZodEnum<{
        fail: "fail";
        inconclusive: "inconclusive";
        pass: "pass";
        skipped: "skipped";
    }>;
    reason: z.ZodString;
    estimate: z.ZodBoolean;
    reviewed: z.ZodOptional<z.ZodBoolean>;
    policy: z.ZodObject<{
        gate: z.ZodEnum<{
            off: "off";
            regression: "regression";
            strict: "strict";
        }>;
        minAccuracy: z.ZodOptional<z.ZodNumber>;
        baseline: z.ZodBoolean;
        caseCount: z.ZodNumber;
    }, z.core.$strip>;
    columns: z.ZodArray<z.ZodObject<{
        agent: z.ZodString;
        agentVersion: z.ZodNullable<z.ZodString>;
        model: z.ZodNullable<z.ZodString>;
        effort: z.ZodNullable<z.ZodString>;
        judge: z.ZodNullable<z.ZodString>;
        asked: z.ZodOptional<z.ZodArray<z.ZodNullable<z.ZodString>>>;
        cli: z.ZodOptional<z.ZodString>;
        graderCli: z.ZodOptional<z.ZodString>;
        system: z.ZodOptional<z.ZodString>;
        verdict: z.ZodEnum<{
            fail: "fail";
            inconclusive: "inconclusive";
            pass: "pass";
            skipped: "skipped";
        }>;
        reason: z.ZodString;
    }, z.core.$strip>>;
    revision: z.ZodNullable<z.ZodObject<{
        commit: z.ZodString;
        branch: z.ZodString;
        dirty: z.ZodBoolean;
    }, z.core.$strip>>;
    base: z.ZodNullable<z.ZodString>;
    pullRequest: z.ZodOptional<z.ZodNumber>;
    runUrl: z.ZodOptional<z.ZodString>;
    sandbox: z.ZodNullable<z.ZodEnum<{
        bubblewrap: "bubblewrap";
        docker: "docker";
        none: "none";
    }>>;
    filters: z.ZodObject<{
        mode: z.ZodEnum<{
            behavior: "behavior";
            both: "both";
            routing: "routing";
        }>;
        paths: z.ZodArray<z.ZodString>;
        skill: z.ZodArray<z.ZodString>;
        only: z.ZodArray<z.ZodString>;
        tag: z.ZodArray<z.ZodString>;
    }, z.core.$strip>;
    evals: z.ZodOptional<z.ZodString>;
    botUrl: z.ZodOptional<z.ZodString>;
    shard: z.ZodOptional<z.ZodObject<{
        index: z.ZodNumber;
        count: z.ZodNumber;
        system: z.ZodOptional<z.ZodString>;
        systems: z.ZodOptional<z.ZodArray<z.ZodString>>;
    }, z.core.$strip>>;
    stopped: z.ZodOptional<z.ZodObject<{
        cause: z.ZodEnum<{
            budget: "budget";
            estimate: "estimate";
            "held-back": "held-back";
            interrupted: "interrupted";
            "missing-shard": "missing-shard";
            "no-key": "no-key";
        }>;
        message: z.ZodString;
    }, z.core.$strip>>;
    skills: z.ZodArray<z.ZodObject<{
        name: z.ZodString;
        path: z.ZodString;
        digest: z.ZodString;
        changed: z.ZodBoolean;
        hasSuites: z.ZodBoolean;
        modes: z.ZodArray<z.ZodEnum<{
            behavior: "behavior";
            routing: "routing";
        }>>;
        why: z.ZodString;
        description: z.ZodOptional<z.ZodObject<{
            before: z.ZodString;
            after: z.ZodString;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    suites: z.ZodArray<z.ZodObject<{
        path: z.ZodString;
        dialect: z.ZodString;
        skillPath: z.ZodNullable<z.ZodString>;
        journal: z.ZodString;
    }, z.core.$strip>>;
    caseChanges: z.ZodArray<z.ZodObject<{
        suite: z.ZodString;
        id: z.ZodString;
        change: z.ZodEnum<{
            edited: "edited";
            removed: "removed";
        }>;
    }, z.core.$strip>>;
    cases: z.ZodArray<z.ZodObject<{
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
    }, z.core.$strip>>;
    problems: z.ZodArray<z.ZodObject<{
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
    }, z.core.$strip>>;
    notes: z.ZodArray<z.ZodObject<{
        code: z.ZodString;
        message: z.ZodString;
    }, z.core.$strip>>;
    usage: z.ZodObject<{
        requests: z.ZodNumber;
        input: z.ZodNumber;
        output: z.ZodNumber;
        cacheRead: z.ZodNumber;
        cacheWrite: z.ZodNumber;
        costUsd: z.ZodNullable<z.ZodNumber>;
    }, z.core.$strip>;
    history: z.ZodOptional<z.ZodArray<z.ZodObject<{
        suite: z.ZodString;
        runs: z.ZodArray<z.ZodObject<{
            date: z.ZodString;
            passed: z.ZodNumber;
            graded: z.ZodNumber;
            costUsd: z.ZodNullable<z.ZodNumber>;
        }, z.core.$strip>>;
        cases: z.ZodArray<z.ZodObject<{
            id: z.ZodString;
            mode: z.ZodEnum<{
                behavior: "behavior";
                routing: "routing";
            }>;
            passed: z.ZodNumber;
            graded: z.ZodNumber;
        }, z.core.$strip>>;
    }, z.core.$strip>>>;
}, z.core.$strip>;
export type RunRecord = z.infer<typeof runRecordSchema>;
export declare const EXIT_STATUS: Record<Verdict, number>;
export {};
