import { type Check } from '../check.js';
import type { Source } from '../source.js';
/** By name. A metric with a fault has been reported, and has no check. */
export declare function readMetrics(list: Source): Map<string, Check | undefined>;
