import * as z from 'zod';
/** Where an option can be given, beside the library. */
export type Place = 'flag' | 'input' | 'file';
export interface OptionMeta {
    description: string;
    /** The placeholder of its value in `--help`. A switch has none. */
    value?: string;
    places: Place[];
    group: string;
}
export declare const optionMeta: z.core.$ZodRegistry<OptionMeta, z.core.$ZodType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>>>;
/** The one list of options. Flags, Action inputs and the keys of `skill-evals.yaml` are its keys in kebab case. */
export declare const settingsSchema: z.ZodObject<{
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
    gate: z.ZodOptional<z.ZodEnum<{
        off: "off";
        regression: "regression";
        strict: "strict";
    }>>;
    trials: z.ZodOptional<z.ZodInt>;
    minAccuracy: z.ZodOptional<z.ZodNumber>;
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
    shared: z.ZodDefault<z.ZodArray<z.ZodString>>;
    projectWorkspace: z.ZodOptional<z.ZodBoolean>;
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
/** Every option, checked and with its default. `root` is absolute. */
export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;
