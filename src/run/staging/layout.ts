import { posix } from 'node:path';
import type { Files, StagedFile } from '../../plan/inputs/fingerprints.js';
import type { TrialInputs } from '../../plan/inputs/trial-inputs.js';

/** Where a trial's inputs lie in its workspace. */
export interface Layout {
  /** In staging order. */
  files: StagedFile[];
  /** The skills' files, and those that go with them. */
  installed: StagedFile[];
}

/**
 * What a skill names outside its folder keeps its place relative to the installed skill. A file that would then lie
 * outside the workspace cannot be given.
 */
export function layOut({ skills, filesOf, overlays, fixtures }: TrialInputs, skillsFolder?: string): Layout {
  const placed = (kind: 'own' | 'around'): StagedFile[] =>
    skills.flatMap((skill) => {
      const files: Files = skillsFolder === undefined ? [] : filesOf(skill)[kind];
      return files.map((file) => ({ ...file, to: posix.join(skillsFolder ?? '.', skill.name, file.to) }));
    });
  const [own, around] = [placed('own'), placed('around').filter(({ to }) => !to.startsWith('../'))];
  return { files: [...around, ...overlays.flat(), ...own, ...fixtures.flat()], installed: [...around, ...own] };
}
