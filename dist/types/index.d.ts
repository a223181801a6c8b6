import type { Writable } from 'node:stream';
import * as z from 'zod';

/** What is run: a coding agent's CLI, a command, an endpoint, or one that a library user passes in. */
export declare interface Agent {
    name: string;
    /** What a result cache may rely on. An agent without a version is never cached. */
    version?: string;
    /** Where it looks for skills, relative to its workspace. Without it, it runs no routing cases. */
    skillsFolder?: string;
    /** The manifests, such as `.claude-plugin/plugin.json`, by which it loads a plugin's folder. */
    pluginManifests?: string[];
    /** The folder of a plugin whose programs it puts on the `PATH` of its shell. */
    pluginPrograms?: string;
    /** Whether it connects to `SessionSetting.servers`. */
    takesServers?: boolean;
    /** The model APIs that it speaks, by preference. Without any it gets no gateway and needs no key. */
    vendors?: Vendor[];
    /** The model that it asks for by default, for the forecast. */
    defaultModel?: string;
    /** Its npm package, from which the `docker` sandbox builds an image. */
    package?: {
        name: string;
        version: string;
        command: string;
    };
    /** Finds or installs it. Called once, and only if a trial has to run. Throws `SetupError`. */
    prepare?(progress: (text: string) => void, signal: AbortSignal): Promise<void>;
    /** The prompt with which a user calls a skill that the model cannot invoke, where the agent has a form for that. */
    callByName?(skill: string, prompt: string): string;
    /** Throws as `Session.send` does. */
    open(setting: SessionSetting): Promise<Session>;
}

/** The judge against the person who made the marks. */
declare interface Agreement {
    /** Of the checks that the person passed, those that the judge passes. Null where there are none. */
    passes: Rate | null;
    /** The same for those that the person failed. */
    failures: Rate | null;
    /** How many marks on the judge's checks count for nothing, since the check is gone and none is in its place. */
    unmatched: number;
    /** The checks on which they differ, most often first. These need rewording. */
    differences: {
        suite: string;
        id: string;
        check: string;
        /** The check that was marked, where this one has taken its place. */
        replaces?: string;
        /** How often the judge passed what the person failed, and the reverse. */
        tooLenient: number;
        tooStrict: number;
        /** The judge's, in one of those trials. */
        reason?: string;
    }[];
}

declare type Arm = z.infer<typeof armSchema>;

declare const armSchema: z.ZodEnum<{
    base: "base";
    head: "head";
    without: "without";
}>;

declare type CaseFacts = z.infer<typeof caseFactsSchema>;

/** What is known of a case before any trial. The gate reads nothing else but the trials. */
declare const caseFactsSchema: z.ZodObject<{
    severity: z.ZodOptional<z.ZodEnum<{
        P0: "P0";
        P1: "P1";
        P2: "P2";
    }>>;
    purpose: z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>;
    skill: z.ZodNullable<z.ZodString>;
    skillPath: z.ZodNullable<z.ZodString>;
    suite: z.ZodString;
    file: z.ZodString;
    line: z.ZodOptional<z.ZodNumber>;
    id: z.ZodString;
    name: z.ZodOptional<z.ZodString>;
    mode: z.ZodEnum<{
        behavior: "behavior";
        routing: "routing";
    }>;
    column: z.ZodNumber;
    position: z.ZodOptional<z.ZodNumber>;
    digest: z.ZodOptional<z.ZodString>;
    caseDigest: z.ZodOptional<z.ZodString>;
    system: z.ZodOptional<z.ZodString>;
    optionsDigest: z.ZodOptional<z.ZodString>;
    baseDigest: z.ZodOptional<z.ZodString>;
    past: z.ZodOptional<z.ZodObject<{
        runs: z.ZodArray<z.ZodObject<{
            passed: z.ZodNumber;
            failed: z.ZodNumber;
            date: z.ZodString;
            planned: z.ZodOptional<z.ZodObject<{
                passed: z.ZodNumber;
                failed: z.ZodNumber;
            }, z.core.$strip>>;
            digest: z.ZodOptional<z.ZodString>;
            model: z.ZodOptional<z.ZodString>;
            agentVersion: z.ZodOptional<z.ZodString>;
            judge: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
        steers: z.ZodBoolean;
    }, z.core.$strip>>;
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
    proposed: z.ZodOptional<z.ZodObject<{
        severity: z.ZodOptional<z.ZodEnum<{
            P0: "P0";
            P1: "P1";
            P2: "P2";
        }>>;
        purpose: z.ZodOptional<z.ZodEnum<{
            capability: "capability";
            regression: "regression";
        }>>;
    }, z.core.$strip>>;
    former: z.ZodOptional<z.ZodEnum<{
        edited: "edited";
        removed: "removed";
    }>>;
    inOtherPlugin: z.ZodOptional<z.ZodBoolean>;
    sameArms: z.ZodOptional<z.ZodBoolean>;
    fault: z.ZodOptional<z.ZodObject<{
        message: z.ZodString;
        onBase: z.ZodBoolean;
        dropped: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>>;
}, z.core.$strip>;

export declare type CaseResult = z.infer<typeof caseResultSchema>;

declare const caseResultSchema: z.ZodObject<{
    severity: z.ZodOptional<z.ZodEnum<{
        P0: "P0";
        P1: "P1";
        P2: "P2";
    }>>;
    purpose: z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>;
    skill: z.ZodNullable<z.ZodString>;
    skillPath: z.ZodNullable<z.ZodString>;
    suite: z.ZodString;
    file: z.ZodString;
    line: z.ZodOptional<z.ZodNumber>;
    id: z.ZodString;
    name: z.ZodOptional<z.ZodString>;
    mode: z.ZodEnum<{
        behavior: "behavior";
        routing: "routing";
    }>;
    column: z.ZodNumber;
    position: z.ZodOptional<z.ZodNumber>;
    digest: z.ZodOptional<z.ZodString>;
    caseDigest: z.ZodOptional<z.ZodString>;
    system: z.ZodOptional<z.ZodString>;
    optionsDigest: z.ZodOptional<z.ZodString>;
    baseDigest: z.ZodOptional<z.ZodString>;
    past: z.ZodOptional<z.ZodObject<{
        runs: z.ZodArray<z.ZodObject<{
            passed: z.ZodNumber;
            failed: z.ZodNumber;
            date: z.ZodString;
            planned: z.ZodOptional<z.ZodObject<{
                passed: z.ZodNumber;
                failed: z.ZodNumber;
            }, z.core.$strip>>;
            digest: z.ZodOptional<z.ZodString>;
            model: z.ZodOptional<z.ZodString>;
            agentVersion: z.ZodOptional<z.ZodString>;
            judge: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
        steers: z.ZodBoolean;
    }, z.core.$strip>>;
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
    proposed: z.ZodOptional<z.ZodObject<{
        severity: z.ZodOptional<z.ZodEnum<{
            P0: "P0";
            P1: "P1";
            P2: "P2";
        }>>;
        purpose: z.ZodOptional<z.ZodEnum<{
            capability: "capability";
            regression: "regression";
        }>>;
    }, z.core.$strip>>;
    former: z.ZodOptional<z.ZodEnum<{
        edited: "edited";
        removed: "removed";
    }>>;
    inOtherPlugin: z.ZodOptional<z.ZodBoolean>;
    sameArms: z.ZodOptional<z.ZodBoolean>;
    fault: z.ZodOptional<z.ZodObject<{
        message: z.ZodString;
        onBase: z.ZodBoolean;
        dropped: z.ZodOptional<z.ZodBoolean>;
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
            alsoFired: z.ZodOptional<z.ZodArray<z.ZodString>>;
            unknown: z.ZodOptional<z.ZodArray<z.ZodString>>;
            cap: z.ZodOptional<z.ZodEnum<{
                "max-inspection-calls": "max-inspection-calls";
                "max-tool-calls": "max-tool-calls";
            }>>;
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
            late: z.ZodOptional<z.ZodObject<{
                limitMs: z.ZodNumber;
                byMs: z.ZodNumber;
            }, z.core.$strip>>;
            informational: z.ZodOptional<z.ZodBoolean>;
            turn: z.ZodOptional<z.ZodNumber>;
            failure: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
        skillLoaded: z.ZodOptional<z.ZodBoolean>;
        alsoLoaded: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
        deleted: z.ZodOptional<z.ZodArray<z.ZodString>>;
        removed: z.ZodOptional<z.ZodArray<z.ZodString>>;
        namesWorkspace: z.ZodOptional<z.ZodBoolean>;
        sinceSetup: z.ZodOptional<z.ZodObject<{
            paths: z.ZodString;
            diff: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
        checkDigests: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
        key: z.ZodOptional<z.ZodString>;
        shared: z.ZodOptional<z.ZodBoolean>;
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
    trialsBefore: z.ZodOptional<z.ZodArray<z.ZodObject<{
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
            alsoFired: z.ZodOptional<z.ZodArray<z.ZodString>>;
            unknown: z.ZodOptional<z.ZodArray<z.ZodString>>;
            cap: z.ZodOptional<z.ZodEnum<{
                "max-inspection-calls": "max-inspection-calls";
                "max-tool-calls": "max-tool-calls";
            }>>;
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
            late: z.ZodOptional<z.ZodObject<{
                limitMs: z.ZodNumber;
                byMs: z.ZodNumber;
            }, z.core.$strip>>;
            informational: z.ZodOptional<z.ZodBoolean>;
            turn: z.ZodOptional<z.ZodNumber>;
            failure: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
        skillLoaded: z.ZodOptional<z.ZodBoolean>;
        alsoLoaded: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
        deleted: z.ZodOptional<z.ZodArray<z.ZodString>>;
        removed: z.ZodOptional<z.ZodArray<z.ZodString>>;
        namesWorkspace: z.ZodOptional<z.ZodBoolean>;
        sinceSetup: z.ZodOptional<z.ZodObject<{
            paths: z.ZodString;
            diff: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
        checkDigests: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
        key: z.ZodOptional<z.ZodString>;
        shared: z.ZodOptional<z.ZodBoolean>;
        folder: z.ZodOptional<z.ZodString>;
        review: z.ZodOptional<z.ZodObject<{
            mistake: z.ZodOptional<z.ZodEnum<{
                agent: "agent";
                case: "case";
                grader: "grader";
            }>>;
            note: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
    }, z.core.$strip>>>;
}, z.core.$strip>;

/** A trial whose outcome, or that of one of its checks, is now another. */
declare interface Change {
    suite: string;
    id: string;
    /** The agent and model, in a run that has several. */
    column?: string;
    arm: Arm;
    /** An index into the case's trials. */
    trial: number;
    before: Outcome;
    after: Outcome;
    /** A check that was added has no `before`, and one that was removed no `after`. A reworded one `replaces` its old words. */
    checks: {
        text: string;
        replaces?: string;
        before?: Outcome;
        after?: Outcome;
        reason?: string;
    }[];
}

/** A running process. Its output is held in bounded memory, whatever it prints. */
declare interface Child {
    /** A write after the process has gone is dropped. */
    stdin: Writable;
    /** Standard output by line, for one reader. Throws `TrialError` past the limit on a line or on the whole. */
    lines: AsyncIterable<string>;
    stderrTail(): string;
    /** What it started ends with it. Never rejects: a process that could not start has a null `code`, and the reason in `stderrTail`. */
    exited: Promise<{
        code: number | null;
        signal: string | null;
    }>;
    /** Ends it and everything that it started. Safe to repeat, and never rejects. */
    stop(): Promise<void>;
}

declare interface Command {
    file: string;
    args: string[];
    env?: Record<string, string>;
}

declare interface Conclusion {
    /** `too-few-prompts`: a candidate may be better, and these prompts cannot show it. */
    result: 'improved' | 'nothing-better' | 'too-few-prompts' | 'inconclusive';
    /** Why, in a few sentences of plain text. */
    reason: string;
    /** The confirmed description, where the result is `improved`. */
    description?: string;
    /** The ids of the cases in each part. */
    prompts: {
        choosing: string[];
        heldOut: string[];
    };
    /** The current description's trials on the prompts for choosing. */
    currentScore: Score;
    /** A `refusal` says why one is out. A `score` is on the prompts for choosing, and so flatters the best. */
    candidates: {
        description: string;
        refusal?: string;
        score?: Score;
        best: boolean;
    }[];
    /** Fresh trials of the best candidate and of the current description, on the held-out prompts. */
    confirmation?: Confirmation;
}

declare interface Confirmation {
    prompts: number;
    before: Score;
    after: Score;
    /** The prompts that pass at least two more, or two fewer, of their trials. */
    better: number;
    worse: number;
    /** The most often that a description which is no better would do so well. */
    luck: number;
    confirmed: boolean;
}

/** Which parts of a skill its behavior cases would miss. */
export declare interface Coverage extends Spending {
    skill: string;
    path: string;
    parts: (Part & {
        /** `unknown`: the trials or the budget could not tell. */
        result: 'covered' | 'uncovered' | 'unknown';
        /** The ids of cases that fail without it. The search for a part ends with the first that are found. */
        guards: string[];
        /** Of a file: whether any trial on the whole skill named it, or had it in its prompt. */
        read?: boolean;
    })[];
    /** Only those that pass on the whole skill are `used`. */
    cases: {
        id: string;
        suite: string;
        used: boolean;
        why?: string;
    }[];
}

/**
 * Takes parts out of a skill, given by name or folder, and sees whether any of its behavior cases notices. Also writes
 * `coverage.json` and `coverage.html` to the output folder. Rejects with `SetupError` on bad input or set-up.
 */
export declare function coverage(skill: string, options?: ExperimentOptions): Promise<Coverage>;

/** Your own check, passed to `evaluate` or exported by the `checks` module. If it throws, the check is errored. */
export declare type CustomCheck = (evidence: Evidence, options: unknown) => {
    passed: boolean;
    reason?: string;
} | Promise<{
    passed: boolean;
    reason?: string;
}>;

/** A value with its 95% interval. */
declare interface Estimate {
    value: number;
    low: number;
    high: number;
}

/**
 * Evaluates a repository's skills and resolves to the run record, whatever the verdict.
 * Rejects with `SetupError` on bad input or set-up, such as a suite that does not load or a bad key. If that comes
 * after something was paid for, the record and the reports are written, and reporters get `finished`, first.
 */
export declare function evaluate(options?: EvaluateOptions): Promise<RunRecord>;

/** The options of `docs/options.md` in camel case, and what only a program can give. */
export declare interface EvaluateOptions extends Omit<SettingsInput, ListKey | 'agent'>, Partial<Record<ListKey, OneOrMore<string>>> {
    /** Built-in agents by name, or your own. */
    agent?: OneOrMore<string | Agent>;
    /** Your own checks, by the name that eval files use. */
    checks?: Record<string, CustomCheck>;
    reporters?: Reporter[];
    /** On abort, the run ends its processes and resolves to an `inconclusive` record of what was done. */
    signal?: AbortSignal;
    /** Where keys and endpoints are read from. The default is `process.env`. */
    env?: NodeJS.ProcessEnv;
    /** Asked before a run of more than 200,000 tokens. Without it, the run goes ahead. */
    confirm?(forecast: Forecast): boolean | Promise<boolean>;
}

/** What a trial left behind, which is all that a check may look at. */
export declare interface Evidence {
    prompt: string;
    reference?: string;
    transcript: Transcript;
    /** The folder that holds `files`. */
    workspace: string;
    /** Its regular files, without the installed skills. Symlinks are never listed. */
    files: string[];
    /** Of `files`, those that the agent made or changed. */
    changed: string[];
    /** Of `changed`, those that were not there before. */
    created?: string[];
    /** Seeded files that are gone. */
    deleted: string[];
    /** The text of the installed skill's files, which does not count as something the agent said. */
    skillTexts: string[];
    usage: Usage;
    durationMs: number;
}

/** The options of `evaluate`, less those that say what to compare and how to gate it. */
export declare type ExperimentOptions = Omit<EvaluateOptions, 'base' | 'paths' | 'skill' | 'shard' | 'mode' | 'gate' | 'baseline' | 'trials' | 'minAccuracy' | 'summary'>;

declare type FileSettings = z.input<typeof settingsSchema>;

/** What a run is expected to take. */
export declare interface Forecast {
    cases: number;
    /** The planned ones. */
    trials: number;
    /** The follow-up trials that a harmless change is likely to add. `tokens` and `costUsd` include them. */
    followUps?: number;
    /** Of `trials`, those that the result cache holds. They add no tokens. */
    cached: number;
    tokens: number;
    /** Null where a price is unknown. */
    costUsd: number | null;
    /** Present where the run is likely to reach its cap: a few sentences that say what would fit. */
    overCap?: string;
    /** Each as "agent / model". */
    columns: string[];
    /** Whether the model is the built-in offline one. */
    estimate: boolean;
    skills: {
        name: string;
        path: string;
        why: string;
    }[];
}

/**
 * Looks for a description with which a skill, given by name or folder, routes better. Finding none is a result.
 * Rejects with `SetupError` on bad input or set-up.
 */
export declare function improve(skill: string, options?: ImproveOptions): Promise<Improvement>;

/** The search for a description that routes better. */
export declare interface Improvement extends Conclusion, Spending {
    skill: string;
    /** Its `SKILL.md`, from the root. */
    file: string;
    current: string;
    /** For `description`, as a unified diff. */
    diff?: string;
    written: boolean;
}

export declare interface ImproveOptions extends Omit<ExperimentOptions, 'only' | 'tag'> {
    /** Descriptions to try in place of a model's. */
    candidates?: string[];
    /** Put a confirmed description into `SKILL.md`. */
    write?: boolean;
}

/** Which skills and suites `list` and `validate` look at. */
export declare interface InspectOptions {
    /** The repository. The default is the current folder. */
    root?: string;
    /** Only these skill folders or suite files. */
    paths?: string | string[];
    /** Only these skills, by name, `plugin:name` or path. */
    skill?: string | string[];
    /** An eval file to pair with the one skill that is given. */
    evals?: string;
}

export declare interface Journal {
    /** Each record once. */
    records: JournalRecord[];
    /** One for each line that was left out. */
    problems: Problem[];
}

export declare type JournalRecord = z.infer<typeof recordSchema>;

/** The skills and suites that a run would find. Rejects with `SetupError`, but not for a suite that does not load. */
export declare function list(options?: InspectOptions): Promise<Listing>;

/** What `list --json` prints. */
export declare interface Listing {
    skills: {
        name: string;
        path: string;
    }[];
    catalogs: {
        name: string;
        manifest: string | null;
        skills: string[];
    }[];
    suites: ({
        path: string;
        dialect: string;
        skill: string | null;
        skillPath: string | null;
    } & ({
        cases: number;
    } | {
        error: string;
        unsupported: boolean;
    }))[];
    leftOut: {
        path: string;
        reason: string;
    }[];
}

declare type ListKey = 'paths' | 'skill' | 'only' | 'tag' | 'model';

/**
 * Joins the shards in or below `folders` into one run, writes its record, reports and journal lines, and resolves to
 * the record. A missing shard makes it `inconclusive`. Rejects with `SetupError` for a doubled or foreign shard.
 */
export declare function merge(folders: string | string[], options?: MergeOptions): Promise<RunRecord>;

/** The flags of `skill-evals merge` in camel case. */
export declare interface MergeOptions extends Pick<SettingsInput, 'root' | 'output' | 'summary' | 'journal' | 'journalModel' | 'journalNote'> {
    /** They get `message` events, and then `finished`, which names the output folder. */
    reporters?: Reporter[];
}

/** How a process reaches its model. */
declare type ModelAccess = 
/** `baseUrl` has no path: the vendor's routes follow it (`/v1/messages`, `/v1/responses`, `/v1beta/models/…`). */
    {
    via: 'gateway';
    vendor: Vendor;
    baseUrl: string;
    token: string;
}
/** A sign-in that cannot go through the gateway: variables, and files by their path in the home folder. */
| {
    via: 'direct';
    vendor: Vendor;
    env: Record<string, string>;
    files: Record<string, string>;
};

/** The time that one trial has lost to its model's faults: failed requests, back-off and stalls. */
declare class ModelDelays {
    private readonly spans;
    /** `mayStall` is false for a server that may rightly be silent for minutes. */
    watch(mayStall?: boolean): RequestWatch;
    /**
     * What was lost after `since`, out of a limit of `limitMs`. Requests that overlap count once. With `pending`, a
     * silence that is still going on counts however short it is, since it may yet prove to be a stall.
     */
    lostMs(limitMs: number, { since, pending }?: {
        pending?: boolean | undefined;
        since?: number | undefined;
    }): number;
}

declare type Note = z.infer<typeof noteSchema>;

/** Something that a reader of the report should know, in a sentence or two. */
declare const noteSchema: z.ZodObject<{
    code: z.ZodString;
    message: z.ZodString;
}, z.core.$strip>;

declare type OneOrMore<T> = T | T[];

export declare type Outcome = z.infer<typeof outcomeSchema>;

declare const outcomeSchema: z.ZodEnum<{
    errored: "errored";
    failed: "failed";
    passed: "passed";
    ungraded: "ungraded";
}>;

declare interface Part {
    /** A section's heading, or a file's path from the skill's folder. */
    name: string;
    kind: 'section' | 'file';
    /** From the root. */
    file: string;
    /** A section's first and last line, from 1. */
    lines?: [number, number];
    /** About what it adds to the agent's context: a section at every use of the skill, a file when it is read. */
    tokens: number;
}

/** What `evaluate` would run with the same options, and what that would cost. Rejects with `SetupError`. */
export declare function plan(options?: EvaluateOptions): Promise<RunPlan>;

declare type Policy = z.infer<typeof policySchema>;

declare const policySchema: z.ZodObject<{
    gate: z.ZodEnum<{
        off: "off";
        regression: "regression";
        strict: "strict";
    }>;
    minAccuracy: z.ZodOptional<z.ZodNumber>;
    unselectedRouting: z.ZodOptional<z.ZodNumber>;
    protectCases: z.ZodOptional<z.ZodBoolean>;
    requireEvals: z.ZodOptional<z.ZodBoolean>;
    baseline: z.ZodBoolean;
    caseCount: z.ZodNumber;
}, z.core.$strip>;

export declare type Problem = z.infer<typeof problemSchema>;

/** A fault in the user's files or set-up: where it is, what is wrong, and what to do. */
declare const problemSchema: z.ZodObject<{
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

/** `count` of `total`, with its Wilson interval. */
declare interface Rate extends Estimate {
    count: number;
    total: number;
}

/** Reads a `runs.jsonl`, oldest record first. Rejects with `SetupError` if there is no such plain file. */
export declare function readJournal(file: string): Promise<Journal>;

/** Reads and checks a `run.json`, wherever it came from. Rejects with a `SetupError` that names the file and the key. */
export declare function readRunRecord(file: string): Promise<RunRecord>;

declare const recordSchema: z.ZodObject<{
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
    agent_version: z.ZodCatch<z.ZodOptional<z.ZodOptional<z.ZodNullable<z.ZodString>>>>;
    asked: z.ZodCatch<z.ZodOptional<z.ZodArray<z.ZodNullable<z.ZodString>>>>;
    base_branch: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    run_url: z.ZodCatch<z.ZodOptional<z.ZodString>>;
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
        case_digest: z.ZodCatch<z.ZodOptional<z.ZodString>>;
        base_digest: z.ZodCatch<z.ZodOptional<z.ZodString>>;
        system: z.ZodCatch<z.ZodOptional<z.ZodString>>;
        options_digest: z.ZodCatch<z.ZodOptional<z.ZodString>>;
        planned: z.ZodCatch<z.ZodOptional<z.ZodObject<{
            passed: z.ZodNumber;
            failed: z.ZodNumber;
        }, z.core.$strip>>>;
        tokens: z.ZodCatch<z.ZodOptional<z.ZodObject<{
            input: z.ZodNumber;
            output: z.ZodNumber;
            cache_read: z.ZodNumber;
            cache_write: z.ZodNumber;
        }, z.core.$strip>>>;
        judge_tokens: z.ZodCatch<z.ZodOptional<z.ZodObject<{
            input: z.ZodNumber;
            output: z.ZodNumber;
            cache_read: z.ZodNumber;
            cache_write: z.ZodNumber;
        }, z.core.$strip>>>;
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
    implied: z.ZodCatch<z.ZodOptional<z.ZodArray<z.ZodObject<{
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
        case_digest: z.ZodCatch<z.ZodOptional<z.ZodString>>;
        base_digest: z.ZodCatch<z.ZodOptional<z.ZodString>>;
        system: z.ZodCatch<z.ZodOptional<z.ZodString>>;
        options_digest: z.ZodCatch<z.ZodOptional<z.ZodString>>;
        planned: z.ZodCatch<z.ZodOptional<z.ZodObject<{
            passed: z.ZodNumber;
            failed: z.ZodNumber;
        }, z.core.$strip>>>;
        tokens: z.ZodCatch<z.ZodOptional<z.ZodObject<{
            input: z.ZodNumber;
            output: z.ZodNumber;
            cache_read: z.ZodNumber;
            cache_write: z.ZodNumber;
        }, z.core.$strip>>>;
        judge_tokens: z.ZodCatch<z.ZodOptional<z.ZodObject<{
            input: z.ZodNumber;
            output: z.ZodNumber;
            cache_read: z.ZodNumber;
            cache_write: z.ZodNumber;
        }, z.core.$strip>>>;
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
    tokens: z.ZodCatch<z.ZodOptional<z.ZodObject<{
        input: z.ZodNumber;
        output: z.ZodNumber;
        cache_read: z.ZodNumber;
        cache_write: z.ZodNumber;
    }, z.core.$strip>>>;
    cost: z.ZodOptional<z.ZodNullable<z.ZodObject<{
        usd: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
        cli_calls: z.ZodCatch<z.ZodOptional<z.ZodNumber>>;
    }, z.core.$strip>>>;
    legacy: z.ZodOptional<z.ZodNullable<z.ZodBoolean>>;
    result: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    runs: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    row: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    position: z.ZodOptional<z.ZodNullable<z.ZodNumber>>;
    sort_date: z.ZodOptional<z.ZodNullable<z.ZodString>>;
}, z.core.$strip>;

/**
 * Grades the behavior trials in a run's folder again, with today's checks and judge, and runs no agent. The run's own
 * files stay as they are. Rejects with `SetupError` on bad input or set-up.
 */
export declare function regrade(run: string, options?: RegradeOptions): Promise<Regrading>;

export declare interface RegradeOptions extends Omit<ExperimentOptions, 'only' | 'tag'> {
    /** The file of marks that was exported from the run's report. The default is a `marks.json` in the run's folder. */
    marks?: string;
}

/** A kept run, graded again. */
export declare interface Regrading extends Spending {
    /** The run's id. */
    run: string;
    verdict: {
        before: Verdict;
        after: Verdict;
    };
    /** How many trials were graded again. */
    regraded: number;
    changes: Change[];
    /** The behavior trials that keep their old result. `errored`: grading them again went wrong. */
    skipped: {
        suite: string;
        id: string;
        trials: number;
        why: string;
        errored: boolean;
    }[];
    agreement?: Agreement;
    /** `regraded.html`, which lies beside the run's own report, as `regraded.json` does. */
    report: string;
}

/** The text of `report.html`, with the transcripts that the run's output folder holds. Throws `SetupError`. */
export declare function renderHtml(record: RunRecord, folder: string): string;

/** The text of `junit.xml`. Throws `SetupError` for what is not a run record. */
export declare function renderJUnit(record: RunRecord): string;

/** The text of `report.md`. Throws `SetupError` for what is not a run record. */
export declare function renderMarkdown(record: RunRecord, options?: RenderMarkdownOptions): string;

export declare interface RenderMarkdownOptions {
    /** Lists are shortened until the text fits. The default is 1,000,000, which suits a step summary. */
    maxBytes?: number;
    /** The address of the full report, to link to. */
    reportUrl?: string;
}

/** The agent's side of one turn. `usage` and `model` are its own account, used where no gateway counted. */
export declare interface Reply extends Transcript {
    usage?: Usage;
    model?: string;
    stderrTail?: string;
    /** It has asked a question with a tool, and takes the next prompt as the answer. */
    awaitsAnswer?: boolean;
}

/** Called with every event, in order. If it throws, the run goes on. */
export declare type Reporter = (event: RunEvent) => void;

/** Follows one request to a model, through all its attempts. */
declare interface RequestWatch {
    sent(): void;
    /** More of the reply has come. */
    heard(): void;
    /** All its time so far is lost, and so is the time until it is sent again. */
    failed(): void;
    /** Ends it, and tells whether the model was failing or had long been silent. */
    end(clientLeft?: boolean): boolean;
}

/** `stop` refuses the call and ends the turn: the decision has been made. */
export declare type Ruling = 'allow' | 'deny' | 'stop';

/** What a run tells its reporters. `case` is an index into the `planned` event's cases. */
export declare type RunEvent = {
    type: 'planned';
    cases: CaseFacts[];
    forecast: Forecast;
    problems: Problem[];
} | {
    type: 'trial-started';
    case: number;
    arm: Arm;
    stage: Stage;
    index: number;
}
/** `variant` says what an experiment changed for this trial. */
| {
    type: 'trial-finished';
    case: number;
    trial: Trial;
    spent: Usage;
    variant?: string;
}
/** `conversation` follows a conversation line by line, under `--verbose`. */
| {
    type: 'message';
    level: 'debug' | 'info' | 'warning' | 'conversation';
    text: string;
} | {
    type: 'finished';
    record: RunRecord;
    output: string;
};

/** What `plan --json` prints. */
export declare interface RunPlan extends Forecast {
    gate: Policy['gate'];
    /** Each case in each column. `fault` says why one cannot be run. */
    selected: (Pick<CaseFacts, 'skill' | 'suite' | 'id' | 'mode' | 'column' | 'implied'> & {
        trials: number;
        fault?: string;
    })[];
    /** For each agent and model, a few sentences on what these cases would catch. */
    catches?: string[];
    notes: Note[];
    problems: Problem[];
}

export declare type RunRecord = z.infer<typeof runRecordSchema>;

declare const runRecordSchema: z.ZodObject<{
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
        unselectedRouting: z.ZodOptional<z.ZodNumber>;
        protectCases: z.ZodOptional<z.ZodBoolean>;
        requireEvals: z.ZodOptional<z.ZodBoolean>;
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
    baseBranch: z.ZodOptional<z.ZodString>;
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
        digests: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodString>>;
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
        fault: z.ZodOptional<z.ZodEnum<{
            "set-up": "set-up";
            unavailable: "unavailable";
        }>>;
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
        severity: z.ZodOptional<z.ZodEnum<{
            P0: "P0";
            P1: "P1";
            P2: "P2";
        }>>;
        purpose: z.ZodOptional<z.ZodEnum<{
            capability: "capability";
            regression: "regression";
        }>>;
        skill: z.ZodNullable<z.ZodString>;
        skillPath: z.ZodNullable<z.ZodString>;
        suite: z.ZodString;
        file: z.ZodString;
        line: z.ZodOptional<z.ZodNumber>;
        id: z.ZodString;
        name: z.ZodOptional<z.ZodString>;
        mode: z.ZodEnum<{
            behavior: "behavior";
            routing: "routing";
        }>;
        column: z.ZodNumber;
        position: z.ZodOptional<z.ZodNumber>;
        digest: z.ZodOptional<z.ZodString>;
        caseDigest: z.ZodOptional<z.ZodString>;
        system: z.ZodOptional<z.ZodString>;
        optionsDigest: z.ZodOptional<z.ZodString>;
        baseDigest: z.ZodOptional<z.ZodString>;
        past: z.ZodOptional<z.ZodObject<{
            runs: z.ZodArray<z.ZodObject<{
                passed: z.ZodNumber;
                failed: z.ZodNumber;
                date: z.ZodString;
                planned: z.ZodOptional<z.ZodObject<{
                    passed: z.ZodNumber;
                    failed: z.ZodNumber;
                }, z.core.$strip>>;
                digest: z.ZodOptional<z.ZodString>;
                model: z.ZodOptional<z.ZodString>;
                agentVersion: z.ZodOptional<z.ZodString>;
                judge: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
            steers: z.ZodBoolean;
        }, z.core.$strip>>;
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
        proposed: z.ZodOptional<z.ZodObject<{
            severity: z.ZodOptional<z.ZodEnum<{
                P0: "P0";
                P1: "P1";
                P2: "P2";
            }>>;
            purpose: z.ZodOptional<z.ZodEnum<{
                capability: "capability";
                regression: "regression";
            }>>;
        }, z.core.$strip>>;
        former: z.ZodOptional<z.ZodEnum<{
            edited: "edited";
            removed: "removed";
        }>>;
        inOtherPlugin: z.ZodOptional<z.ZodBoolean>;
        sameArms: z.ZodOptional<z.ZodBoolean>;
        fault: z.ZodOptional<z.ZodObject<{
            message: z.ZodString;
            onBase: z.ZodBoolean;
            dropped: z.ZodOptional<z.ZodBoolean>;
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
                alsoFired: z.ZodOptional<z.ZodArray<z.ZodString>>;
                unknown: z.ZodOptional<z.ZodArray<z.ZodString>>;
                cap: z.ZodOptional<z.ZodEnum<{
                    "max-inspection-calls": "max-inspection-calls";
                    "max-tool-calls": "max-tool-calls";
                }>>;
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
                late: z.ZodOptional<z.ZodObject<{
                    limitMs: z.ZodNumber;
                    byMs: z.ZodNumber;
                }, z.core.$strip>>;
                informational: z.ZodOptional<z.ZodBoolean>;
                turn: z.ZodOptional<z.ZodNumber>;
                failure: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
            skillLoaded: z.ZodOptional<z.ZodBoolean>;
            alsoLoaded: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
            deleted: z.ZodOptional<z.ZodArray<z.ZodString>>;
            removed: z.ZodOptional<z.ZodArray<z.ZodString>>;
            namesWorkspace: z.ZodOptional<z.ZodBoolean>;
            sinceSetup: z.ZodOptional<z.ZodObject<{
                paths: z.ZodString;
                diff: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
            checkDigests: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
            key: z.ZodOptional<z.ZodString>;
            shared: z.ZodOptional<z.ZodBoolean>;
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
        trialsBefore: z.ZodOptional<z.ZodArray<z.ZodObject<{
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
                alsoFired: z.ZodOptional<z.ZodArray<z.ZodString>>;
                unknown: z.ZodOptional<z.ZodArray<z.ZodString>>;
                cap: z.ZodOptional<z.ZodEnum<{
                    "max-inspection-calls": "max-inspection-calls";
                    "max-tool-calls": "max-tool-calls";
                }>>;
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
                late: z.ZodOptional<z.ZodObject<{
                    limitMs: z.ZodNumber;
                    byMs: z.ZodNumber;
                }, z.core.$strip>>;
                informational: z.ZodOptional<z.ZodBoolean>;
                turn: z.ZodOptional<z.ZodNumber>;
                failure: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
            skillLoaded: z.ZodOptional<z.ZodBoolean>;
            alsoLoaded: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
            deleted: z.ZodOptional<z.ZodArray<z.ZodString>>;
            removed: z.ZodOptional<z.ZodArray<z.ZodString>>;
            namesWorkspace: z.ZodOptional<z.ZodBoolean>;
            sinceSetup: z.ZodOptional<z.ZodObject<{
                paths: z.ZodString;
                diff: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
            checkDigests: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
            key: z.ZodOptional<z.ZodString>;
            shared: z.ZodOptional<z.ZodBoolean>;
            folder: z.ZodOptional<z.ZodString>;
            review: z.ZodOptional<z.ZodObject<{
                mistake: z.ZodOptional<z.ZodEnum<{
                    agent: "agent";
                    case: "case";
                    grader: "grader";
                }>>;
                note: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
        }, z.core.$strip>>>;
    }, z.core.$strip>>;
    suggestions: z.ZodOptional<z.ZodArray<z.ZodObject<{
        skillPath: z.ZodString;
        description: z.ZodString;
        reason: z.ZodString;
    }, z.core.$strip>>>;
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
        column: z.ZodOptional<z.ZodNumber>;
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

declare interface Score {
    passed: number;
    trials: number;
}

/** One conversation. A later `send` continues it. */
export declare interface Session {
    /** Rejects with `TrialError` where this turn failed, and with `SetupError` where every turn would. */
    send(turn: Turn): Promise<Reply>;
    /** Forgets the conversation, so that the process can serve another trial. Called before each, the first included. */
    reset?(signal: AbortSignal): Promise<void>;
    /** Whether the next `reset` starts a new process, whose start hooks then run again. */
    readonly restarts?: boolean;
    /** Leaves as a user does, so that the hooks for a session's end run. An abort cuts that short. Never rejects. */
    finish?(signal: AbortSignal): Promise<void>;
    /** The hooks that have failed in this conversation or before it began, each as a sentence. */
    failedHooks?(): string[];
    /** Ends its processes. Never rejects. */
    close(): Promise<void>;
}

/** A plugin's copy, outside the workspace. */
declare interface SessionPlugin {
    name: string;
    folder: string;
    /** Its skills, which are among `SessionSetting.skills`. */
    skills: string[];
    /** Its slash commands, without its name before them. */
    commands: string[];
    /** Those of them that the model is not offered. */
    userCommands?: string[];
    /** The other names that their frontmatter gives some of them, each with the name in `commands`. */
    commandAliases?: ReadonlyMap<string, string>;
    hasHooks: boolean;
    /** The values of the settings under its `userConfig`, by name. Some may be secrets. */
    settings?: Record<string, unknown>;
}

/** An MCP server that is already running, and speaks Streamable HTTP on loopback with no sign-in. */
declare interface SessionServer {
    name: string;
    url: string;
    /** The plugin that declares it. The agent must not also start the plugin's own. */
    plugin?: string;
    /** As its declaration has them: whether its tools are never deferred, and the limit on a call in milliseconds. */
    alwaysLoad?: boolean;
    timeout?: number;
}

export declare interface SessionSetting {
    /**
     * `routing`: it may read and search its workspace, and nothing is written or executed.
     * `behavior`: every tool is allowed. `answer`: no tools and no skills, with `system` as the system prompt.
     */
    mode: 'routing' | 'behavior' | 'answer';
    workspace: string;
    /** A fresh, empty folder. */
    home: string;
    /** The names of the skills that are installed, under `skillsFolder` or in a plugin. */
    skills: string[];
    /** Those names, by the other name that a skill's frontmatter gives it. */
    aliases?: ReadonlyMap<string, string>;
    plugins?: SessionPlugin[];
    servers?: SessionServer[];
    /** The home folder of the servers that run beside it. They can write there, so put no file or secret in it. */
    serversHome?: string;
    /** Whether mocks of programs are first on its `PATH`. */
    hasMockedPrograms?: boolean;
    system?: string;
    model?: string;
    effort?: string;
    /** Whether the agent's own skills stay on. */
    bundledSkills: boolean;
    /** The cap on one trial. The gateway enforces it, so it matters to an agent only with direct access. */
    maxCostUsd?: number;
    /** What the suite's hooks have set. `launch` already applies it. */
    variables?: Record<string, string>;
    /** Present if the agent has `vendors`. */
    access?: ModelAccess;
    /** Resolves once the gateway has passed on the rest of the reply that the model is writing, or that has broken off. */
    replyEnded?(): Promise<void>;
    /** Present where the model is on the user's own server, which may take many minutes over a request. */
    selfHosted?: {
        contextTokens?: number;
        replyTokens: number;
    };
    /**
     * Starts a process in the sandbox, in the workspace, with `HOME`, `TMPDIR`, `PATH` and `command.env` and no more.
     * `readable` names the folders of the agent's own installation. `home` may be `serversHome`.
     */
    launch(command: Command & {
        readable?: string[];
        home?: string;
    }): Child;
}

/** What a caller may give. Only the file names a `checks` module: the library's option of that name takes functions. */
declare type SettingsInput = Omit<FileSettings, 'checks'>;

/** The one list of options. Flags, Action inputs and the keys of `skill-evals.yaml` are its keys in kebab case. */
declare const settingsSchema: z.ZodObject<{
    root: z.ZodDefault<z.ZodString>;
    paths: z.ZodDefault<z.ZodArray<z.ZodString>>;
    base: z.ZodOptional<z.ZodString>;
    mode: z.ZodDefault<z.ZodEnum<{
        behavior: "behavior";
        both: "both";
        routing: "routing";
    }>>;
    skill: z.ZodDefault<z.ZodArray<z.ZodString>>;
    only: z.ZodDefault<z.ZodArray<z.ZodString>>;
    tag: z.ZodDefault<z.ZodArray<z.ZodString>>;
    evals: z.ZodOptional<z.ZodString>;
    routingScope: z.ZodDefault<z.ZodEnum<{
        all: "all";
        nearest: "nearest";
    }>>;
    shard: z.ZodOptional<z.ZodString>;
    agent: z.ZodDefault<z.ZodArray<z.ZodString>>;
    agentVersion: z.ZodOptional<z.ZodString>;
    model: z.ZodDefault<z.ZodArray<z.ZodString>>;
    effort: z.ZodOptional<z.ZodString>;
    cli: z.ZodOptional<z.ZodString>;
    bundledSkills: z.ZodDefault<z.ZodBoolean>;
    install: z.ZodDefault<z.ZodEnum<{
        alone: "alone";
        plugin: "plugin";
    }>>;
    companion: z.ZodDefault<z.ZodArray<z.ZodString>>;
    maxToolCalls: z.ZodDefault<z.ZodInt>;
    maxInspectionCalls: z.ZodDefault<z.ZodInt>;
    cold: z.ZodDefault<z.ZodBoolean>;
    useLogin: z.ZodDefault<z.ZodBoolean>;
    skipPreflight: z.ZodDefault<z.ZodBoolean>;
    judgeModel: z.ZodOptional<z.ZodString>;
    judgeUrl: z.ZodOptional<z.ZodString>;
    judgeVotes: z.ZodDefault<z.ZodInt>;
    graderCli: z.ZodOptional<z.ZodString>;
    exact: z.ZodDefault<z.ZodBoolean>;
    checks: z.ZodOptional<z.ZodString>;
    gate: z.ZodOptional<z.ZodEnum<{
        off: "off";
        regression: "regression";
        strict: "strict";
    }>>;
    trials: z.ZodOptional<z.ZodInt>;
    minAccuracy: z.ZodOptional<z.ZodNumber>;
    protectCases: z.ZodDefault<z.ZodBoolean>;
    requireEvals: z.ZodDefault<z.ZodBoolean>;
    baseline: z.ZodDefault<z.ZodBoolean>;
    jobs: z.ZodOptional<z.ZodInt>;
    timeout: z.ZodOptional<z.ZodNumber>;
    maxCost: z.ZodOptional<z.ZodNumber>;
    maxBudgetUsd: z.ZodOptional<z.ZodNumber>;
    maxTokens: z.ZodOptional<z.ZodNumber>;
    yes: z.ZodDefault<z.ZodBoolean>;
    cache: z.ZodDefault<z.ZodBoolean>;
    prices: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        input: z.ZodNumber;
        output: z.ZodNumber;
        'cache-read': z.ZodOptional<z.ZodNumber>;
        'cache-write': z.ZodOptional<z.ZodNumber>;
    }, z.core.$strict>>>;
    sandbox: z.ZodDefault<z.ZodEnum<{
        auto: "auto";
        bubblewrap: "bubblewrap";
        docker: "docker";
        none: "none";
    }>>;
    sandboxImage: z.ZodOptional<z.ZodString>;
    network: z.ZodDefault<z.ZodEnum<{
        none: "none";
        open: "open";
    }>>;
    mount: z.ZodDefault<z.ZodArray<z.ZodString>>;
    device: z.ZodDefault<z.ZodArray<z.ZodString>>;
    passEnv: z.ZodDefault<z.ZodArray<z.ZodString>>;
    hostCommands: z.ZodDefault<z.ZodBoolean>;
    botUrl: z.ZodOptional<z.ZodString>;
    stopBot: z.ZodDefault<z.ZodBoolean>;
    triggerDisconnect: z.ZodDefault<z.ZodBoolean>;
    pattern: z.ZodOptional<z.ZodString>;
    scenario: z.ZodDefault<z.ZodArray<z.ZodString>>;
    kind: z.ZodOptional<z.ZodEnum<{
        scripted: "scripted";
        simulated: "simulated";
    }>>;
    repeat: z.ZodOptional<z.ZodInt>;
    audio: z.ZodDefault<z.ZodBoolean>;
    botsDir: z.ZodOptional<z.ZodString>;
    scenariosDir: z.ZodOptional<z.ZodString>;
    basePort: z.ZodOptional<z.ZodInt>;
    python: z.ZodOptional<z.ZodString>;
    spawn: z.ZodOptional<z.ZodString>;
    speech: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        url: z.ZodOptional<z.ZodString>;
        'key-env': z.ZodOptional<z.ZodString>;
        model: z.ZodOptional<z.ZodString>;
        voice: z.ZodOptional<z.ZodString>;
        command: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>>;
    transcription: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        url: z.ZodOptional<z.ZodString>;
        'key-env': z.ZodOptional<z.ZodString>;
        model: z.ZodOptional<z.ZodString>;
        voice: z.ZodOptional<z.ZodString>;
        command: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>>;
    output: z.ZodOptional<z.ZodString>;
    summary: z.ZodOptional<z.ZodString>;
    journal: z.ZodDefault<z.ZodUnion<readonly [z.ZodBoolean, z.ZodString]>>;
    journalModel: z.ZodOptional<z.ZodString>;
    journalNote: z.ZodOptional<z.ZodString>;
    quiet: z.ZodDefault<z.ZodBoolean>;
    verbose: z.ZodDefault<z.ZodBoolean>;
    debug: z.ZodDefault<z.ZodBoolean>;
    include: z.ZodDefault<z.ZodArray<z.ZodString>>;
    exclude: z.ZodDefault<z.ZodArray<z.ZodString>>;
    link: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
    keys: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodEnum<{
        assertions: "assertions";
        context: "context";
        evals: "evals";
        expected_output: "expected_output";
        expected_skill: "expected_skill";
        files: "files";
        id: "id";
        must_contain: "must_contain";
        must_match: "must_match";
        must_not: "must_not";
        must_not_contain: "must_not_contain";
        must_not_match: "must_not_match";
        note: "note";
        prompt: "prompt";
        setup: "setup";
        should_not_trigger: "should_not_trigger";
        should_trigger: "should_trigger";
        skill: "skill";
        timeout: "timeout";
        workspace: "workspace";
    }>>>;
    shared: z.ZodDefault<z.ZodArray<z.ZodString>>;
    projectWorkspace: z.ZodOptional<z.ZodBoolean>;
    silence: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>>;
    minimums: z.ZodDefault<z.ZodObject<{
        positive: z.ZodOptional<z.ZodInt>;
        negative: z.ZodOptional<z.ZodInt>;
    }, z.core.$strict>>;
    runners: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        labels: z.ZodArray<z.ZodString>;
        os: z.ZodOptional<z.ZodArray<z.ZodString>>;
        'pull-request-label': z.ZodOptional<z.ZodString>;
        environment: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>>;
}, z.core.$strict>;

/** Bad input or set-up, which is exit status 2. It holds every fault that was found, not only the first. */
export declare class SetupError extends Error {
    readonly problems: Problem[];
    constructor(problems: Problem[]);
    static of(code: string, message: string, remedy: string): SetupError;
}

/** How an experiment went, whatever it found. */
declare interface Spending {
    /** `cached` of the `trials` cost nothing. */
    trials: number;
    cached: number;
    usage: Usage;
    /** Why it ended early. */
    stopped?: RunRecord['stopped'];
    notes: Note[];
    /** The folder with its result and its trials' files. */
    output: string;
}

declare type Stage = z.infer<typeof stageSchema>;

/** A `follow-up` trial was added because a planned one failed, so it stays out of every rate. */
declare const stageSchema: z.ZodEnum<{
    "follow-up": "follow-up";
    planned: "planned";
}>;

export declare type Step = {
    kind: 'user';
    text: string;
} | {
    kind: 'assistant';
    text: string;
}
/** A skill fires as a call of `skill`, however the agent spells that. Its body is never in `output`. */
| (ToolCall & {
    kind: 'tool';
    output?: string;
    failed?: boolean;
});

/**
 * Tools go by these names whichever agent called them, and carry these arguments beside the agent's own:
 * `shell {command}`, `read {path}`, `write {path, content}`, `edit {path}`, `search {pattern, path}`,
 * `fetch {url}`, `web-search {query}`, `agent {prompt}`, `skill {name}`, `ask {question}`.
 * An MCP server's tool is `mcp__SERVER__TOOL`, with its own arguments. Any other keeps the agent's name.
 */
export declare interface ToolCall {
    name: string;
    /** The agent's own name for it, such as `Bash`. */
    nativeName: string;
    input: Record<string, unknown>;
    /** A subagent made it, not the agent that the user talks to. */
    bySubagent?: boolean;
}

/** What an agent said and did, the same for every agent. */
export declare interface Transcript {
    steps: Step[];
    /** The last thing that it said. */
    answer: string;
}

export declare type Trial = z.infer<typeof trialSchema>;

declare const trialSchema: z.ZodObject<{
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
        alsoFired: z.ZodOptional<z.ZodArray<z.ZodString>>;
        unknown: z.ZodOptional<z.ZodArray<z.ZodString>>;
        cap: z.ZodOptional<z.ZodEnum<{
            "max-inspection-calls": "max-inspection-calls";
            "max-tool-calls": "max-tool-calls";
        }>>;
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
        late: z.ZodOptional<z.ZodObject<{
            limitMs: z.ZodNumber;
            byMs: z.ZodNumber;
        }, z.core.$strip>>;
        informational: z.ZodOptional<z.ZodBoolean>;
        turn: z.ZodOptional<z.ZodNumber>;
        failure: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>>;
    skillLoaded: z.ZodOptional<z.ZodBoolean>;
    alsoLoaded: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
    deleted: z.ZodOptional<z.ZodArray<z.ZodString>>;
    removed: z.ZodOptional<z.ZodArray<z.ZodString>>;
    namesWorkspace: z.ZodOptional<z.ZodBoolean>;
    sinceSetup: z.ZodOptional<z.ZodObject<{
        paths: z.ZodString;
        diff: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>>;
    checkDigests: z.ZodOptional<z.ZodArray<z.ZodString>>;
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
    key: z.ZodOptional<z.ZodString>;
    shared: z.ZodOptional<z.ZodBoolean>;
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

export declare interface Turn {
    prompt: string;
    /** On abort, `send` ends its processes and rejects. */
    signal: AbortSignal;
    /** In routing, told of every tool call once, before it runs where the agent allows that. */
    supervise?(call: ToolCall): Ruling;
    /**
     * Gives the user's answer to a question that the agent asks with a tool. `steps` are the turn's so far: the same
     * objects that its reply will hold. Never rejects.
     */
    answer?(question: string, steps?: Step[]): Promise<string>;
    /** Takes a function that gives the turn's steps so far. They are all that is known of a turn that ends in an error. */
    follow?(stepsSoFar: () => Step[]): void;
    /** Takes each line of the agent's own output, for the raw transcript. */
    log(line: string): void;
    /** Where an agent with direct access counts the time that it loses to its model's faults. */
    delays?: ModelDelays;
}

declare type Usage = z.infer<typeof usageSchema>;

declare const usageSchema: z.ZodObject<{
    requests: z.ZodNumber;
    input: z.ZodNumber;
    output: z.ZodNumber;
    cacheRead: z.ZodNumber;
    cacheWrite: z.ZodNumber;
    costUsd: z.ZodNullable<z.ZodNumber>;
}, z.core.$strip>;

/** What is wrong with the skills and their eval files. Bad options and configuration are among the problems. */
export declare function validate(options?: InspectOptions): Promise<Validation>;

/** What `validate --json` prints. */
export declare interface Validation {
    /** Whether there is no error. */
    valid: boolean;
    errors: number;
    warnings: number;
    problems: Problem[];
}

/** Whose API a model is asked over. A self-hosted server speaks one of these too. */
declare type Vendor = 'anthropic' | 'openai' | 'google';

export declare type Verdict = z.infer<typeof verdictSchema>;

declare const verdictSchema: z.ZodEnum<{
    fail: "fail";
    inconclusive: "inconclusive";
    pass: "pass";
    skipped: "skipped";
}>;

export { }
