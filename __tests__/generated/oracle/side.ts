// Reads one checkout whole, and finds its skills, catalogs and suites by the rules of the manual.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parse } from 'yaml';
import { type File, readHeader } from '../agent.js';

export interface Settings {
  model?: string;
  effort?: string;
  gate?: string;
  link?: Record<string, string>;
  exclude?: string[];
  shared?: string[];
  'project-workspace'?: boolean;
  'protect-cases'?: boolean;
}

export interface Checkout {
  /** Symlinks are followed, and those that lead nowhere are absent. */
  files: Map<string, File>;
  /** Undefined if they do not parse. */
  settings?: Settings;
}

export interface Skill {
  mark: string;
  name: string;
  folder: string;
  /** The name of the catalog that has it. */
  catalog?: string;
}

export interface WrittenCase {
  id: string;
  prompt: string;
  should_trigger?: boolean;
  files?: (string | { path: string; content: string })[];
  assertions?: { contains?: string; matches?: string; file?: string; manual?: string }[];
  severity?: string;
  purpose?: string;
}

export interface Suite {
  mark: string;
  path: string;
  /** Shared negatives have none. */
  skill?: Skill;
  cases: WrittenCase[];
}

export interface Side extends Checkout {
  skills: Skill[];
  suites: Suite[];
  /** The paths of suites that cannot be read. */
  unreadable: string[];
  /** Those of them that load, and have a case with a key that is not read. */
  misspelt: string[];
  manifestFaults: string[];
}

/** What the settings say, once it is decided whose count. */
export interface Rules {
  isExcluded(path: string): boolean;
  /** The folder of the skill that `link` gives a suite. */
  linkOf(suite: string, skills: Skill[]): string | undefined;
}

/** The catalog of skills that are in no plugin. */
export const LOOSE = 'all';

const CASE_KEYS = ['id', 'prompt', 'should_trigger', 'files', 'assertions', 'severity', 'purpose'];
const TEST_DATA = /(^|\/)(templates|fixtures)\//;
/** `.claude/skills` may be a second name for `skills`. */
const isAlias = (files: Checkout['files'], path: string) =>
  path.startsWith('.claude/skills/') && files.has(path.slice('.claude/'.length));

export const isUnder = (path: string, folder: string) =>
  folder === '.' || path === folder || path.startsWith(`${folder}/`);

/** The generator writes a word into each skill and suite, so that it can be known wherever it has gone. */
export const markOf = (file: File | undefined) =>
  /(skill|suite)mark[a-z]{6}/.exec(file?.bytes.toString('latin1').replaceAll('\0', '') ?? '')?.[0];

/** It has comments at most, so only its name and place can show that it is a suite. */
export const isBlank = (file: File | undefined) => !/^[^#\n]/m.test(String(file?.bytes));

function parsed(path: string, file: File | undefined) {
  try {
    return (path.endsWith('.json') ? JSON.parse : parse)(file?.bytes.toString() ?? '') ?? {};
  } catch {
    return undefined;
  }
}

export function readCheckout(root: string): Checkout {
  const files = new Map<string, File>();
  const walk = (path: string) => {
    const found = statSync(join(root, path), { throwIfNoEntry: false });
    if (found?.isFile()) files.set(path, { bytes: readFileSync(join(root, path)), executable: !!(found.mode & 0o100) });
    if (!found?.isDirectory()) return;
    for (const name of readdirSync(join(root, path)).sort()) if (name !== '.git') walk(posix.join(path, name));
  };
  walk('.');
  for (const path of files.keys()) if (isAlias(files, path)) files.delete(path);
  return { files, settings: parsed('skill-evals.yaml', files.get('skill-evals.yaml')) };
}

/** Gives each skill its catalog, and returns what is wrong with the manifests. */
function readManifests({ files }: Checkout, skills: Skill[]) {
  const faults: string[] = [];
  const manifests = [...files.keys()].filter((path) => /\.claude-plugin\/\w+\.json$/.test(path));
  for (const path of manifests) {
    const manifest = parsed(path, files.get(path));
    if (!manifest) faults.push(path);
    for (const plugin of manifest?.plugins ?? (manifest ? [manifest] : [])) {
      const home = posix.join(path, '../..', plugin.source ?? '.', '.');
      const folders = (plugin.skills ?? ['skills']).map((entry: string) => posix.join(home, entry));
      // Any other list adds to the folders right under `skills/`.
      const isWhole = manifest.plugins && home === '.';
      for (const skill of skills) {
        const isListed = folders.some((folder: string) => isUnder(skill.folder, folder));
        if (isListed || (!isWhole && posix.dirname(skill.folder) === posix.join(home, 'skills'))) {
          skill.catalog = plugin.name;
        }
      }
      if (plugin.skills) faults.push(...folders.filter((folder: string) => !files.has(`${folder}/SKILL.md`)));
    }
  }
  const isPublished = manifests.some((path) => path.startsWith('.claude-plugin/'));
  if (!isPublished || !skills.some(({ catalog }) => catalog)) for (const skill of skills) skill.catalog ??= LOOSE;
  return faults;
}

function skillFor(path: string, declared: string | undefined, skills: Skill[], rules: Rules) {
  const linked = rules.linkOf(path, skills);
  return (
    skills.find(({ folder }) => folder === linked) ??
    skills.find(({ folder }) => isUnder(path, folder)) ??
    skills.find(({ name }) => name === declared || path.split('/').includes(name))
  );
}

export function readSide(checkout: Checkout, rules: Rules): Side {
  const skills: Skill[] = [];
  const suites: Suite[] = [];
  const unreadable: string[] = [];
  const misspelt: string[] = [];
  const visible = [...checkout.files].filter(([path]) => !TEST_DATA.test(path) && !rules.isExcluded(path));
  for (const [path, file] of visible.filter(([each]) => posix.basename(each) === 'SKILL.md')) {
    const folder = posix.dirname(path);
    const name = folder === '.' ? (readHeader(file.bytes)?.name ?? 'repository') : posix.basename(folder);
    skills.push({ mark: markOf(file) ?? path, name, folder });
  }
  for (const [path, file] of visible.filter(([each]) => /\.(json|ya?ml)$/.test(each))) {
    const mark = markOf(file);
    if (!mark || !(/eval|cases|negatives/.test(path) || rules.linkOf(path, skills))) continue;
    const isSuiteByName = /(^|\/)(evals|negatives)\.\w+$/.test(path) || rules.linkOf(path, skills);
    if (isBlank(file) && !isSuiteByName) continue;
    const { evals, skill_name } = parsed(path, file) ?? {};
    const isNegatives = /^evals\/negatives\./.test(path);
    const skill = isNegatives ? undefined : skillFor(path, skill_name, skills, rules);
    const hasKnownKeys = (each: object) => Object.keys(each).every((key) => CASE_KEYS.includes(key));
    if (evals && !evals.every(hasKnownKeys)) misspelt.push(path);
    if (!evals?.every(hasKnownKeys)) unreadable.push(path);
    else if (skill || isNegatives) suites.push({ mark, path, skill, cases: evals });
  }
  return { ...checkout, skills, suites, unreadable, misspelt, manifestFaults: readManifests(checkout, skills) };
}
