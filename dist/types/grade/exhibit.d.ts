import type { Image } from '../models/model.js';
import type { Evidence } from './evidence.js';
/** What the judge is shown of a trial. */
export interface Exhibit {
    text: string;
    images: Image[];
    shortened: boolean;
}
/** JSON on one line, so that nothing in the value can pass for a line of ours. */
export declare function jsonLine(value: unknown): string;
export declare function buildExhibit(evidence: Evidence, redact: (text: string) => string): Promise<Exhibit>;
