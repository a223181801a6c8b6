// Puts one side's question to one side's world, in a workspace that is held in memory.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type File, readHeader, route, SKILLS_FOLDER, work } from '../agent.js';
import { isUnder, LOOSE, markOf, type Side, type Skill, type Suite, type WrittenCase } from './side.js';

/** A case in one mode, as one side has it. */
export interface Question {
  side: Side;
  suite: Suite;
  written: WrittenCase;
  mode: 'routing' | 'behavior';
  implied: boolean;
}

/** `absent`: the world lacks the skill, or for routing does not list it. */
export type Outcome = 'passed' | 'failed' | 'errored' | 'ungraded' | 'absent';

/** What is the same for both worlds. */
export interface Terms {
  isShared(path: string): boolean;
  hasProjectWorkspace: boolean;
  scratch: string;
}

type Files = Map<string, File>;

export const digest = (files: Iterable<[string, File | undefined]>) =>
  JSON.stringify([...files].map(([path, file]) => [path, file?.executable, file?.bytes.toString('latin1')]).sort());

export const skillIn = (world: Side, { suite }: Question) =>
  world.skills.find(({ mark }) => mark === suite.skill?.mark);

/** A suite, or what lies in the `evals` or `qa` folder of one. */
function isEval({ files }: Side, path: string) {
  return /(^|\/)(evals|qa)\//.test(path) || !!markOf(files.get(path))?.startsWith('suite');
}

/** By their paths in the skill. */
export function ownFiles(world: Side, { folder }: Skill): Files {
  const own = [...world.files].filter(([path]) => isUnder(path, folder) && !isEval(world, path));
  return new Map(
    own.flatMap(([path, file]) => (path === 'skill-evals.yaml' ? [] : [[posix.relative(folder, path), file]])),
  );
}

/** The skill, the files that it names and the shared ones, by their paths from the skill. */
export function surroundings(world: Side, skill: Skill, { isShared }: Terms): Files {
  const files = ownFiles(world, skill);
  const named = [...files].flatMap(([path, { bytes }]) =>
    (bytes.toString().match(/(\.\.\/)+[\w./-]+/g) ?? []).map((each) => posix.join(skill.folder, path, '..', each)),
  );
  for (const [path, file] of world.files) {
    if (named.includes(path) || isShared(path)) files.set(posix.relative(skill.folder, path), file);
  }
  return new Map([...files].filter(([path]) => !posix.join(SKILLS_FOLDER, skill.name, path).startsWith('..')));
}

/** What is installed for a routing question. */
export function catalogFor(world: Side, question: Question) {
  const own = skillIn(world, question);
  return world.skills.filter(({ catalog }) => catalog && (!question.suite.skill || catalog === own?.catalog));
}

/** The other skills of its plugin, which its users have too. */
export function siblingsOf(world: Side, skill: Skill) {
  const isInPlugin = skill.catalog !== undefined && skill.catalog !== LOOSE;
  return world.skills.filter((other) => isInPlugin && other !== skill && other.catalog === skill.catalog);
}

export const skillFile = (world: Side, { folder }: Skill) => world.files.get(posix.join(folder, 'SKILL.md'));

/** What the agent makes of a catalog. */
export function listing(world: Side, question: Question) {
  const entries = catalogFor(world, question).map((skill) => {
    const header = readHeader(skillFile(world, skill)?.bytes);
    return [skill.name, header?.description, header?.['disable-model-invocation']];
  });
  return JSON.stringify(entries.sort());
}

/** The case's fixtures by their place in the workspace. Shared ones are the world's. */
export function fixtures({ side, suite, written }: Question, world: Side, { isShared }: Terms) {
  return (written.files ?? []).map((entry): [string, File | undefined] => {
    if (typeof entry !== 'string') return [entry.path, { bytes: Buffer.from(entry.content), executable: false }];
    if (isShared(entry)) return [entry, world.files.get(entry)];
    const folders = [suite.skill?.folder ?? '.', posix.dirname(suite.path), '.'];
    return [entry, folders.map((folder) => side.files.get(posix.join(folder, entry))).find(Boolean)];
  });
}

/** The hooks and the modules beside them, by their paths from the suite's folder. */
export function hookFiles({ side, suite }: Question): [string, File][] {
  const folder = posix.dirname(suite.path);
  if (!side.files.has(`${folder}/hooks.mjs`)) return [];
  const beside = [...side.files].filter(([path]) => posix.dirname(path) === folder && path.endsWith('.mjs'));
  return beside.map(([path, file]) => [posix.basename(path), file]);
}

/** The world's copy of what the hooks import from outside their folder, by the same paths. */
export function hookImports(question: Question, world: Side): [string, File | undefined][] {
  const { path, skill } = question.suite;
  const imports = hookFiles(question).flatMap(([, { bytes }]) => bytes.toString().match(/(\.\.\/)+[\w./-]+/g) ?? []);
  return imports.map((written) => {
    const target = posix.join(path, '..', written);
    const moved = skill && isUnder(target, skill.folder) && skillIn(world, question)?.folder;
    return [written, world.files.get(moved ? posix.join(moved, posix.relative(skill.folder, target)) : target)];
  });
}

/** Runs `setup` for real, and gives the file that it makes. */
async function runHooks(question: Question, world: Side, scratch: string): Promise<File | undefined> {
  const root = mkdtempSync(join(scratch, 'hooks-'));
  const folder = join(root, posix.dirname(question.suite.path));
  for (const [path, file] of [...hookFiles(question), ...hookImports(question, world)]) {
    if (!file) return undefined;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), file.bytes);
  }
  (await import(pathToFileURL(join(folder, 'hooks.mjs')).href)).setup(root);
  return { bytes: readFileSync(join(root, 'made.txt')), executable: false };
}

function deskOf(files: Map<string, File | undefined>, skills: Skill[], { settings }: Side) {
  const installed = skills.map(({ name }) => name);
  return { installed, file: (path: string) => files.get(path), model: settings?.model, effort: settings?.effort };
}

function runRouting(question: Question, world: Side, terms: Terms): Outcome {
  const own = skillIn(world, question);
  if (question.suite.skill && !own?.catalog) return 'absent';
  const skills = catalogFor(world, question);
  const files = new Map(skills.map((skill) => [`${SKILLS_FOLDER}/${skill.name}/SKILL.md`, skillFile(world, skill)]));
  for (const [path, file] of fixtures(question, world, terms)) {
    if (!file) return 'errored';
    files.set(path, file);
  }
  const fired = route(deskOf(files, skills, world), question.written.prompt);
  const hasFired = own ? fired === own.name : fired !== undefined;
  return hasFired === (question.written.should_trigger ?? true) ? 'passed' : 'failed';
}

async function runBehavior(question: Question, world: Side, terms: Terms): Promise<Outcome> {
  const skill = skillIn(world, question);
  if (!skill) return 'absent';
  const isProject = (path: string) =>
    !isEval(world, path) && !world.skills.some(({ folder }) => folder !== '.' && isUnder(path, folder));
  const files = new Map<string, File | undefined>(
    terms.hasProjectWorkspace ? [...world.files].filter(([path]) => isProject(path)) : [],
  );
  const installed = [...siblingsOf(world, skill), skill];
  for (const each of installed) {
    for (const [path, file] of surroundings(world, each, terms)) {
      files.set(posix.join(SKILLS_FOLDER, each.name, path), file);
    }
  }
  for (const [path, file] of fixtures(question, world, terms)) files.set(path, file);
  if (hookFiles(question).length > 0) files.set('made.txt', await runHooks(question, world, terms.scratch));
  if ([...files.values()].includes(undefined)) return 'errored';

  // The skill is named where the case leaves triggering aside, or where only a user can call it.
  const { prompt, should_trigger } = question.written;
  const isNamed =
    should_trigger === undefined || readHeader(skillFile(world, skill)?.bytes)?.['disable-model-invocation'];
  // The agent writes its answer to the file that `file` checks read.
  const answer = work(deskOf(files, installed, world), isNamed ? `${prompt}\nUse the ${skill.name} skill.` : prompt);
  const [{ contains, matches, manual }] = question.written.assertions ?? [];
  if (manual) return 'ungraded';
  return (matches ? new RegExp(matches).test(answer) : answer.includes(contains)) ? 'passed' : 'failed';
}

export async function run(question: Question, world: Side, terms: Terms): Promise<Outcome> {
  return question.mode === 'routing' ? runRouting(question, world, terms) : runBehavior(question, world, terms);
}
