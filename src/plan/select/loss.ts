import type { Problem } from '../../basics/problem.js';
import type { Skill } from '../../skills/skill.js';
import type { SuiteCase } from '../../suites/suite-case.js';

/** Something that the base evaluated, that is still in the tree, and that the head would not evaluate. */
export interface Dropped {
  /** Where it is on the head. */
  file: string;
  line?: number;
  /** Why, and what to do in the same change. */
  message: string;
  /** Its skill on the base. */
  skill?: Skill;
  /** The base's cases that it takes with it. */
  cases: SuiteCase[];
}

export const MANIFEST = /(?:^|\/)(?:marketplace|plugin)\.json$/;

export const sentenceOf = ({ message, remedy }: Problem): string => [message, remedy].filter(Boolean).join(' ');

/** The start of a prompt, as far as no format would escape it. */
export const plainStartOf = (prompt: string): string => prompt.split(/[\n"'\\]/)[0] ?? '';
