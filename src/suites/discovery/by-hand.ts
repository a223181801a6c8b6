import { existsSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { fromRoot } from '../../basics/paths.js';
import type { Problem } from '../../basics/problem.js';
import { nearest } from '../../basics/suggest.js';
import { cleanPath, leaves, realPath } from '../../files/location.js';
import type { Settings } from '../../options/schema.js';
import { goesBy, type Skill } from '../../skills/skill.js';
import type { Project } from '../case.js';
import { skillsCalled } from './link.js';

/** A path from the command line, relative to the root. It is tried from the root, then from the working folder. */
export function givenPath(settings: Settings, written: string): string {
  const path = cleanPath(written);
  const absolute = [resolve(settings.root, path), resolve(path)].find(existsSync) ?? resolve(settings.root, path);
  const relative = fromRoot(resolve(settings.root), absolute);
  const real = realPath(settings.root, absolute) ?? relative;
  // A symlink that leaves the repository keeps its own name, so that reading it is refused.
  const named = leaves(real) && !leaves(relative) ? relative : real;
  return posix.basename(named) === 'SKILL.md' ? posix.dirname(named) : named;
}

export function givenPaths(settings: Settings): string[] {
  return [...settings.paths, ...(settings.evals ? [settings.evals] : [])].map((path) => givenPath(settings, path));
}

type Found = Pick<Project, 'skills' | 'catalogs'>;

/** Tells a skill by what a user typed: its folder, either of its names, or one of them after its plugin's. */
export function meantBy(settings: Settings, typed: string, { catalogs }: Found): (skill: Skill) => boolean {
  const given = givenPath(settings, typed);
  const [, prefix, bare] = /^([^:]+):(.+)$/.exec(typed) ?? [];
  return (skill) => {
    if (skill.path === given || goesBy(skill, typed)) return true;
    return !!bare && goesBy(skill, bare) && catalogs.some(({ plugins }) => plugins?.get(skill.path)?.name === prefix);
  };
}

/** The skills that it may mean. A path from the root, and then a folder's name, come before any other reading. */
export function skillsMeantBy(settings: Settings, typed: string, found: Found): Skill[] {
  const plain = skillsCalled(found.skills, typed);
  return plain.length > 0 ? plain : found.skills.filter(meantBy(settings, typed, found));
}

/** The skill of each suite or folder that `link` or `--evals` pairs with one. */
export function linksByHand(settings: Settings, found: Found, report: (problem: Problem) => void): Map<string, Skill> {
  const { skills } = found;
  const links = new Map<string, Skill>();
  for (const [suite, written] of Object.entries(settings.link)) {
    const [skill, other] = skillsCalled(skills, written);
    if (skill && !other) links.set(cleanPath(suite), skill);
    else report(badLink(suite, written, skills));
  }
  if (settings.evals === undefined) return links;
  const given = [...settings.skill, ...settings.paths.map((path) => givenPath(settings, path))];
  const [skill, other] = new Set(
    given.length > 0 ? given.flatMap((each) => skillsMeantBy(settings, each, found)) : skills,
  );
  if (skill && !other) return links.set(givenPath(settings, settings.evals), skill);
  const message = `--evals pairs ${settings.evals} with one skill, and ${skill ? 'several match' : 'none matches'}.`;
  report({ level: 'error', code: 'evals-needs-skill', message, remedy: "Give the skill's folder, or --skill." });
  return links;
}

function badLink(suite: string, written: string, skills: Skill[]): Problem {
  const paths = skills.map((skill) => skill.path);
  const meant = nearest(written, paths);
  return {
    level: 'warning',
    code: 'bad-link',
    message: `"link" pairs ${suite} with ${written}, which is not one skill.`,
    remedy: meant ? `Did you mean ${meant}?` : "Give the skill's folder.",
    file: 'skill-evals.yaml',
  };
}
