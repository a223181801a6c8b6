import type { CaseResult } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import { type Block, type Line, type Tone } from './blocks.js';
/** The cases of each skill, and of each suite that has none, with the worst off first. */
export declare function bySkill(cases: CaseResult[]): {
    name: Line;
    results: CaseResult[];
    tone: Tone;
}[];
export declare function skillsTable(cases: CaseResult[], record: RunRecord): Block[];
/** Skills by agent and model. */
export declare function sideBySide(record: RunRecord): Block[];
