import type { Source } from '../source.js';
import { type Target } from '../target.js';
export interface ReadTarget {
    target: Target;
    timeoutSeconds: number;
}
export declare function readTarget(source: Source): ReadTarget | undefined;
