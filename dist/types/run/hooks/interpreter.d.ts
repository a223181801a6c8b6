import type { Command, Sandbox } from '../../sandbox/sandbox.js';
/** What runs a hooks file: a program, the script that it is given, and what a sandbox must let it read. */
export interface Interpreter extends Command {
    host: {
        name: string;
        text: string;
    };
    readable: string[];
}
export declare function interpreterFor(file: string, kind: Sandbox['kind'], env: NodeJS.ProcessEnv): Promise<Interpreter>;
