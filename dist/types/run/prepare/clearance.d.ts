import type { EvaluateOptions } from '../../request.js';
import type { Preparation } from './prepare.js';
/** Throws `SetupError` for whatever would waste the run: a missing key or variable, or a journal that cannot be written. */
export declare function requireSetup({ plan, settings, env, keyless }: Preparation): Promise<void>;
export declare function requireConsent({ forecast, settings }: Preparation, confirm: EvaluateOptions['confirm']): Promise<void>;
