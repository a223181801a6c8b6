import type { Case } from '../../suites/case.js';
type Values = Record<string, string>;
/** Puts hooks' values in place of `{name}` in what the user says and the mechanical checks. Other braces stay. */
export declare function substitute(testCase: Case, values: Values): Case;
export {};
