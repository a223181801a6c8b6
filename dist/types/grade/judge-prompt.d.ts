import type { Question } from '../models/model.js';
import type { Claim, Finding } from './decision.js';
import { type Exhibit } from './exhibit.js';
/** A second `attempt` gets more room, in case the first was cut off. */
export declare function questionFor(claims: Claim[], exhibit: Exhibit, reference: string | undefined, attempt: number): Question;
/**
 * The claims that a reply decides. It may be wrapped in prose, or cut off after some whole findings.
 * A claim that it decides both ways is undecided: one of the two may be a quotation of the agent.
 */
export declare function readFindings(reply: string, claims: Claim[]): Map<Claim, Finding>;
