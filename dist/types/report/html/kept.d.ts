import type { Trial } from '../../record/trial.js';
interface ShownStep {
    kind: string;
    text?: string;
    name?: string;
    input?: string;
    output?: string;
    failed?: boolean;
}
interface ShownFile {
    path: string;
    text?: string;
    /** A data URL. */
    image?: string;
    note?: string;
}
/** What the page shows of a trial's folder. */
export interface Kept {
    steps: ShownStep[];
    files: ShownFile[];
    logs: ShownFile[];
}
/** Reads trials' folders until the page's allowance is spent, so ask for the ones that matter first. */
export declare class KeptReader {
    private readonly folder;
    private readonly left;
    constructor(runFolder: string);
    read({ folder, files, conversation }: Trial): Kept;
    private steps;
    private file;
}
export {};
