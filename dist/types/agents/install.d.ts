/** An agent's CLI as npm has it. */
export interface AgentPackage {
    name: string;
    version: string;
    /** What it is called on `PATH`. */
    command: string;
    /** Its executable or script, given the `node_modules` folder that holds the package. */
    locate(modules: string): string;
}
export interface Installation {
    file: string;
    /** What a sandbox must let it read. */
    folder: string;
}
/** The pinned version from our cache folder, else from `PATH`. */
export declare function findAgent(agent: AgentPackage, env: NodeJS.ProcessEnv): Promise<Installation | undefined>;
/** Installs it into our cache folder unless it is there. Several processes may do so at once. */
export declare function installAgent(agent: AgentPackage, env: NodeJS.ProcessEnv, progress: (text: string) => void, signal?: AbortSignal): Promise<Installation>;
/** Which copy of an agent to run. Without `version` it is the pinned one. */
export interface AgentChoice {
    version?: string;
    env: NodeJS.ProcessEnv;
}
interface OnDemand {
    version: string;
    prepare(progress: (text: string) => void, signal: AbortSignal): Promise<void>;
    installation(): Promise<Installation>;
}
/** An agent that is found or installed once, when it is first needed. */
export declare function onDemand(pinned: AgentPackage, { version, env }: AgentChoice): OnDemand;
export {};
