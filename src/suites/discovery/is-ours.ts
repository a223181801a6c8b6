import { posix } from 'node:path';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { matchingGlobs } from '../../files/globs.js';
import type { Settings } from '../../options/schema.js';
import { goesBy, type Skill } from '../../skills/skill.js';
import { givenPaths } from './by-hand.js';
import type { CandidateFile } from './candidates.js';
import { SHARED_NEGATIVES } from './link.js';
import type { Recognised } from './recognise.js';

const AMONG_EVALS = /^(?:_*tests?_*\/)?(?:evals?|evaluations)\//;
const AT_TOP = /^(?:_*tests?_*\/)?[^/]+$/;

/** Whether a file from which no case could be read is a broken suite, and not some other tool's file. */
export function isOurs(candidate: CandidateFile, recognised: Recognised, linked: Skill[], settings: Settings): boolean {
  const { path } = candidate;
  if (candidate.named || candidate.files || recognised.standsAlone || SHARED_NEGATIVES.test(path)) return true;
  if (linked.some((skill) => isOfSkill(path, recognised, skill))) return true;
  if (recognised.unsupported && linked.length === 0) return false;
  // An agent that is given as a command needs no skill.
  if (settings.cli && recognised.hasCases && AMONG_EVALS.test(path)) return true;
  const given = givenPaths(settings).filter((each) => each !== '.' && !linked.some((skill) => skill.path === each));
  const isAskedFor = matchingGlobs([...settings.include, ...Object.keys(settings.link)]);
  return lineOfFolders(path).some((each) => given.includes(each) || isAskedFor(each));
}

/** A skill at the root holds every file, and any skill may hold data of its own, so lying inside is not enough. */
function isOfSkill(path: string, { declaredName, hasCases }: Recognised, skill: Skill): boolean {
  if (declaredName !== undefined && goesBy(skill, declaredName)) return true;
  if (!isUnder(path, skill.path)) {
    const isNamesake = path.split('/').includes(skill.name) || posix.basename(path).startsWith(`${skill.name}.`);
    return isNamesake || AMONG_EVALS.test(path) || hasCases === true;
  }
  const below = posix.relative(skill.path, path);
  if (AMONG_EVALS.test(below) || /^evals\.\w+$/.test(below)) return true;
  return skill.path === '.' ? hasCases === true && AT_TOP.test(below) : hasCases === true;
}
