import { readFileSync } from 'node:fs';
import { PROSE } from '../../plan/inputs/references.js';
import type { TrialInputs } from '../../plan/inputs/trial-inputs.js';
import type { Skill } from '../../skills/skill.js';

/** The prose of these skills, which a search of the logs leaves out. */
export function skillTextsOf(skills: readonly Skill[], { filesOf }: TrialInputs): string[] {
  const prose = skills.flatMap((skill) => Object.values(filesOf(skill)).flat()).filter(({ to }) => PROSE.test(to));
  return prose.map((file) => ('from' in file ? readFileSync(file.from, 'utf8') : file.content));
}
