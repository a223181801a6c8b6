import type { Settings } from '../options/schema.js';
import type { Forecast } from '../record/events.js';
import { type Plan } from './plan.js';
import type { Selection } from './selection.js';
/** `counts` has, for each case, its planned trials and how many of them the cache holds. */
export declare function forecastOf(plan: Plan, counts: {
    trials: number;
    cached: number;
}[], selection: Selection, settings: Settings): Promise<Forecast>;
