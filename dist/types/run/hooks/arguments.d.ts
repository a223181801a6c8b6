import type { Evidence } from '../../grade/evidence.js';
import type { Case, Suite } from '../../suites/case.js';
/** The `case` that hooks get: its keys as written, with the defaults and the derived keys that AMD's hooks rely on. */
export declare function caseArgument(testCase: Case, suite: Suite): Record<string, unknown>;
/** The data of the `run` that `check` gets. */
export declare function runArgument({ transcript, files }: Evidence, judge: string | undefined): Record<string, unknown>;
