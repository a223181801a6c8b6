import * as z from 'zod';
export declare const ownFileSchema: z.ZodObject<{
    trials: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    success_metric: z.ZodOptional<z.ZodEnum<{
        "pass@k": "pass@k";
        "pass^k": "pass^k";
    }>>;
    timeout: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    severity: z.ZodOptional<z.ZodEnum<{
        P0: "P0";
        P1: "P1";
        P2: "P2";
    }>>;
    purpose: z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>;
    tags: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    workspace: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    skill_name: z.ZodOptional<z.ZodString>;
    concurrency: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    evals: z.ZodOptional<z.ZodUnknown>;
}, z.core.$strip>;
export declare const ownCaseSchema: z.ZodObject<{
    trials: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    success_metric: z.ZodOptional<z.ZodEnum<{
        "pass@k": "pass@k";
        "pass^k": "pass^k";
    }>>;
    timeout: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    severity: z.ZodOptional<z.ZodEnum<{
        P0: "P0";
        P1: "P1";
        P2: "P2";
    }>>;
    purpose: z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>;
    tags: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    workspace: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    id: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    prompt: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    should_trigger: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    expected_output: z.ZodOptional<z.ZodString>;
    files: z.ZodOptional<z.ZodUnknown>;
    assertions: z.ZodOptional<z.ZodUnknown>;
}, z.core.$strip>;
/** Our own keys, and the spellings of the standard's relatives. */
export declare const fileSchema: z.ZodObject<{
    trials: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    success_metric: z.ZodOptional<z.ZodEnum<{
        "pass@k": "pass@k";
        "pass^k": "pass^k";
    }>>;
    timeout: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    severity: z.ZodOptional<z.ZodEnum<{
        P0: "P0";
        P1: "P1";
        P2: "P2";
    }>>;
    tags: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    workspace: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    skill_name: z.ZodOptional<z.ZodString>;
    concurrency: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    evals: z.ZodOptional<z.ZodUnknown>;
    purpose: z.ZodOptional<z.ZodPreprocess<z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>, unknown>>;
    cases: z.ZodOptional<z.ZodUnknown>;
    expects: z.ZodOptional<z.ZodUnknown>;
}, z.core.$strip>;
export declare const caseSchema: z.ZodObject<{
    expected_behavior: z.ZodOptional<z.ZodUnknown>;
    unexpected_behavior: z.ZodOptional<z.ZodUnknown>;
    logs_contain: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    files_exist: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    trials: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    success_metric: z.ZodOptional<z.ZodEnum<{
        "pass@k": "pass@k";
        "pass^k": "pass^k";
    }>>;
    timeout: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    tags: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    workspace: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    id: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    prompt: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    should_trigger: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    files: z.ZodOptional<z.ZodUnknown>;
    assertions: z.ZodOptional<z.ZodUnknown>;
    question: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    query: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    task: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    input: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    purpose: z.ZodOptional<z.ZodPreprocess<z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>, unknown>>;
    expectations: z.ZodOptional<z.ZodUnknown>;
    rubric: z.ZodOptional<z.ZodUnknown>;
    checks: z.ZodOptional<z.ZodUnknown>;
    must_not: z.ZodOptional<z.ZodUnknown>;
    expected_output: z.ZodOptional<z.ZodPipe<z.ZodUnknown, z.ZodTransform<string, unknown>>>;
    ground_truth: z.ZodOptional<z.ZodPipe<z.ZodUnknown, z.ZodTransform<string, unknown>>>;
    severity: z.ZodOptional<z.ZodUnknown>;
    expected_skill: z.ZodOptional<z.ZodString>;
    expected_script: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    expected_references: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    state_prefix: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export declare const conversationCaseSchema: z.ZodObject<{
    persona: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    goal: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    success: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
    metrics: z.ZodOptional<z.ZodArray<z.ZodObject<{
        name: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
        criterion: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
        min_score: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        measure: z.ZodOptional<z.ZodEnum<{
            duration: "duration";
            function_calls: "function_calls";
            latency: "latency";
            turns: "turns";
            words: "words";
        }>>;
        min_value: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        max_value: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        calls: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
            name: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
            args: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        }, z.core.$strict>]>>>;
    }, z.core.$strict>>>;
    max_turns: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    max_duration_s: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    max_silence_s: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    runs: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    turns: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
        user: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
        expect: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
            text_contains: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
            eval: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
            calls: z.ZodOptional<z.ZodArray<z.ZodUnion<readonly [z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>, z.ZodObject<{
                name: z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>;
                args: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            }, z.core.$strict>]>>>;
            file_exists: z.ZodOptional<z.ZodPreprocess<z.ZodPreprocess<z.ZodString, unknown>, unknown>>;
            absent: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
            within_ms: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
        }, z.core.$strict>]>>, unknown>>;
    }, z.core.$strict>]>>>;
    stop_on_failure: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    expected_behavior: z.ZodOptional<z.ZodUnknown>;
    unexpected_behavior: z.ZodOptional<z.ZodUnknown>;
    logs_contain: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    files_exist: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    trials: z.ZodOptional<z.ZodPreprocess<z.ZodInt, unknown>>;
    success_metric: z.ZodOptional<z.ZodEnum<{
        "pass@k": "pass@k";
        "pass^k": "pass^k";
    }>>;
    timeout: z.ZodOptional<z.ZodPreprocess<z.ZodNumber, unknown>>;
    tags: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodPreprocess<z.ZodString, unknown>>, unknown>>;
    workspace: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    id: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    prompt: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    should_trigger: z.ZodOptional<z.ZodPreprocess<z.ZodBoolean, unknown>>;
    files: z.ZodOptional<z.ZodUnknown>;
    assertions: z.ZodOptional<z.ZodUnknown>;
    question: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    query: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    task: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    input: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
    purpose: z.ZodOptional<z.ZodPreprocess<z.ZodOptional<z.ZodEnum<{
        capability: "capability";
        regression: "regression";
    }>>, unknown>>;
    expectations: z.ZodOptional<z.ZodUnknown>;
    rubric: z.ZodOptional<z.ZodUnknown>;
    checks: z.ZodOptional<z.ZodUnknown>;
    must_not: z.ZodOptional<z.ZodUnknown>;
    expected_output: z.ZodOptional<z.ZodPipe<z.ZodUnknown, z.ZodTransform<string, unknown>>>;
    ground_truth: z.ZodOptional<z.ZodPipe<z.ZodUnknown, z.ZodTransform<string, unknown>>>;
    severity: z.ZodOptional<z.ZodUnknown>;
    expected_skill: z.ZodOptional<z.ZodString>;
    expected_script: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    expected_references: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    state_prefix: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export type FileEntry = z.output<typeof fileSchema>;
export type CaseEntry = z.output<typeof conversationCaseSchema>;
export declare const FILE_NOTES: string[];
export declare const CASE_NOTES: string[];
export declare const PROMPT_KEYS: readonly ['prompt', 'question', 'query', 'task', 'input'];
export declare const ASSERTION_KEYS: readonly ['assertions', 'expectations', 'rubric', 'checks'];
