import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../../basics/json.js';
import { nearest } from '../../../basics/suggest.js';
import { cleanPath } from '../../../files/location.js';
import { listOf, text } from '../../../files/values.js';
import type { Skill } from '../../../skills/skill.js';
import type { Case, Seed } from '../../case.js';
import type { Source } from '../../source.js';
import { copyOf, folderOf, shellWord } from '../peers/files.js';
import { later, readKeys, refuseKey, sourceAt, variables } from '../peers/reading.js';
import { readCopilotServers } from '../peers/servers.js';
import { skillNamed, skillsAt } from '../peers/skills.js';
import type { Configuration } from './configuration.js';

export interface Environment extends Required<Pick<Case, 'overlays' | 'setup' | 'env' | 'servers' | 'serverFiles'>> {
  skills: Skill[];
}

const environmentSchema = z.object({
  skills: listOf(text).optional(),
  files: later,
  commands: listOf(text).optional(),
  env: variables.optional(),
  git: later,
  mcpServers: later,
});
const fileSchema = z.object({ src: text, dest: text, dest_root: z.literal('workspace').optional() });
const gitSchema = z.object({
  type: z.enum(['worktree', 'clone']),
  source: text.optional(),
  url: text.optional(),
  ref: text.optional(),
});

/** `under` is put before each file's place. Paths start at the first of `folders` that has them. */
export function readFiles(list: Source, folders: string[], under = '.'): Seed[] {
  return list.items().flatMap((item) => {
    const file = readKeys(item, fileSchema, [], true);
    const seeds = file ? copyOf(item, file.src, file.dest, folders) : [];
    return seeds.map((seed) => ('to' in seed ? { ...seed, to: posix.join(under, seed.to) } : seed));
  });
}

/** The case's own files are staged first here, so a clone fills in only the others. */
function readGit(source: Source, folder: string): Pick<Environment, 'overlays' | 'setup'> {
  const git = source.value ? readKeys(source, gitSchema, ['shallow', 'depth', 'sparse', 'timeout'], true) : undefined;
  const { type, url, ref = 'HEAD', source: path = '.' } = git ?? {};
  if (type === 'clone' && url) {
    const fetch = `git fetch -q --depth 1 -- ${shellWord(url)} ${shellWord(ref)} && git reset -q FETCH_HEAD`;
    return { overlays: [], setup: [`${fetch} && git ls-files -dz | git checkout-index -z --stdin`] };
  }
  const isOurs = ref === 'HEAD' && (path === '.' || posix.join(folder, cleanPath(path)) === '.');
  if (type && (type === 'clone' || !isOurs)) refuseKey(source, 'asks for a checkout other than this one');
  return { overlays: type === 'worktree' && isOurs ? [{ kind: 'project' }] : [], setup: [] };
}

function readSkills(source: Source, paths: string[], folders: string[]): Skill[] {
  return paths.flatMap((path) => {
    const found = folders.map((folder) => skillsAt(source.context, folder, path)).find((skills) => skills.length > 0);
    // The path may be that of a build's copy.
    const skills = found ?? skillNamed(source.context, posix.basename(cleanPath(path))) ?? [];
    if ([skills].flat().length === 0)
      source.error('unknown-skill', `There is no skill at ${path}.`, 'Correct the path.');
    return skills;
  });
}

function resolve(written: Source, { project }: Configuration): Source | undefined {
  if (typeof written.value !== 'string') return written.value ? written : undefined;
  const named = project === undefined ? undefined : sourceAt(written, project).at('environments');
  if (named?.at(written.value).value !== undefined)
    return named.at(written.value).value ? named.at(written.value) : undefined;
  const meant = nearest(written.value, Object.keys(isObject(named?.value) ? named.value : {}));
  const remedy = meant ? `Did you mean "${meant}"?` : 'Add it under "environments" in .vally.yaml.';
  return void written.error('unknown-environment', `There is no environment "${written.value}".`, remedy);
}

/** Reads the environment of a file or a stimulus, and adds it to what came `before`. */
export function readEnvironment(owner: Source, configuration: Configuration, before?: Environment): Environment {
  const start = before ?? { overlays: [], setup: [], env: {}, servers: {}, serverFiles: [], skills: [] };
  const source = resolve(
    owner.at(owner.at('agent_environment').value ? 'agent_environment' : 'environment'),
    configuration,
  );
  const entry = source && readKeys(source, environmentSchema, ['commandTimeout'], true);
  if (!source || !entry) return start;
  const folders = [...new Set([folderOf(owner), folderOf(source)])];
  const git = readGit(source.at('git'), folderOf(owner));
  const { servers, serverFiles = [] } = readCopilotServers(source.at('mcpServers'));
  return {
    overlays: [...git.overlays, ...start.overlays, ...readFiles(source.at('files'), folders)],
    setup: [...git.setup, ...start.setup, ...(entry.commands ?? [])],
    env: { ...start.env, ...entry.env },
    servers: { ...start.servers, ...servers },
    serverFiles: [...start.serverFiles, ...serverFiles],
    skills: [...start.skills, ...readSkills(source.at('skills'), entry.skills ?? [], folders)],
  };
}
