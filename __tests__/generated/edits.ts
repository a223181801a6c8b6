// What a pull request may do. An edit does not say whether it is harmless: the oracle finds that out.
import { posix } from 'node:path';
import { addCase, addSkill, addSuite } from './base.js';
import type { Random } from './random.js';
import {
  type Case,
  type Files,
  folderOf,
  HEADERS,
  pathOf,
  type Repository,
  RIGHT,
  type Skill,
  type Suite,
  skillOf,
  WRONG,
} from './repository.js';

/** Gives false, having changed nothing, where the repository has nothing to do it to. Text says more of what it did. */
type Edit = (repository: Repository, random: Random) => unknown;
type Change<T> = (target: T, repository: Repository, random: Random) => unknown;

function on<T>(targets: (repository: Repository) => T[], change: Change<T>): Edit {
  return (repository, random) => {
    const target = random.pick(targets(repository));
    return target !== undefined && change(target, repository, random);
  };
}

const onSkill = (change: Change<Skill>) => on(({ skills }) => skills, change);
const onFolder = (change: Change<Skill>) => on(({ skills }) => skills.filter(({ parent }) => parent), change);
const onSuite = (change: Change<Suite>) => on(({ suites }) => suites, change);
const onHooks = (change: Change<Suite>) => on(({ suites }) => suites.filter(({ hooks }) => hooks), change);
const onManifest = (change: Change<Skill>) =>
  on(({ skills, manifest }) => (['none', 'plugin-without-list'].includes(manifest) ? [] : skills), change);

function onCase(fits: (each: Case) => unknown, change: Change<{ each: Case; suite: Suite }>) {
  return on(
    ({ suites }) => suites.flatMap((suite) => suite.cases.filter(fits).map((each) => ({ each, suite }))),
    change,
  );
}

function onFile(pattern: RegExp, change: Change<{ files: Files; path: string }>) {
  const targets = (repository: Repository) =>
    [repository, ...repository.skills, ...repository.suites].flatMap(({ files }) =>
      Object.keys(files).flatMap((path) => (pattern.test(path) ? [{ files, path }] : [])),
    );
  return on(targets, change);
}

function rewrite({ files, path }: { files: Files; path: string }, edit: (text: string) => string) {
  const entry = files[path];
  if (!('text' in entry) || edit(String(entry.text)) === entry.text) return false;
  files[path] = { ...entry, text: edit(String(entry.text)) };
  return true;
}

function set<T extends object>(target: T, values: Partial<T>) {
  const differs = Object.entries(values).some(([key, value]) => target[key] !== value);
  Object.assign(target, values);
  return differs;
}

const anyCase = () => true;
const spoil = (text: string) => text.replace(RIGHT, WRONG);
const remove = <T>(list: T[], item: T) => list.splice(list.indexOf(item), 1);
const outsideSuites = ({ suites }: Repository, { mark }: Skill) =>
  suites.filter(({ of, inside }) => of === mark && !inside);

function exclude({ settings }: Repository, path: string) {
  settings.exclude = [...(settings.exclude ?? []), path];
}

/** A touch, a break and a deletion of each kind of file that holds an answer. */
function fileEdits(kinds: Record<string, RegExp>) {
  return Object.entries(kinds).flatMap(([kind, pattern]): [string, number, Edit][] => [
    [`touch ${kind}`, 6, onFile(pattern, (file) => rewrite(file, (text) => `${text}\n`))],
    [`break ${kind}`, 6, onFile(pattern, (file) => rewrite(file, spoil))],
    [`delete ${kind}`, 2, onFile(pattern, ({ files, path }) => delete files[path])],
  ]);
}

/** Renames or moves a skill, and brings what refers to it up to date unless that is `forgotten`. */
function relocate(skill: Skill, repository: Repository, to: Partial<Skill>, forgotten?: 'suites' | 'manifest') {
  const before = folderOf(skill);
  if (!set(skill, to)) return false;
  if (forgotten === 'manifest') skill.listed &&= before;
  if (forgotten === 'suites') return true;
  const { link = {} } = repository.settings;
  for (const path of Object.keys(link)) if (link[path] === before) link[path] = folderOf(skill);
  for (const suite of repository.suites.filter(({ of, skillName }) => of === skill.mark && skillName)) {
    suite.skillName = skill.name;
    if (!suite.inside) suite.folder = `evals/${skill.name}`;
  }
  return true;
}

function deleteSkill(skill: Skill, repository: Repository, kept: Suite[] = []) {
  remove(repository.skills, skill);
  repository.suites = repository.suites.filter((suite) => suite.of !== skill.mark || kept.includes(suite));
  const { link = {} } = repository.settings;
  for (const path of Object.keys(link)) if (link[path] === folderOf(skill)) delete link[path];
}

function moveSuite(suite: Suite, repository: Repository, to: Partial<Suite>) {
  const before = pathOf(repository, suite);
  const after = pathOf(repository, { ...suite, ...to });
  if (repository.suites.some((other) => pathOf(repository, other) === after)) return false;
  Object.assign(suite, to);
  const { link = {} } = repository.settings;
  if (link[before]) link[after] = link[before];
  return delete link[before];
}

function deleteCase({ each, suite }: { each: Case; suite: Suite }, repository: Repository) {
  remove(suite.cases, each);
  if (suite.cases.length === 0) remove(repository.suites, suite);
}

/** Changes what the skill does for a case's task, wherever that comes from. */
function breakTask({ each, suite }: { each: Case; suite: Suite }, repository: Repository) {
  const skill = skillOf(repository, suite);
  return skill !== undefined && set(skill.tasks, { [each.task ?? '']: `say ${WRONG}` });
}

function newCase(fails: boolean, values: Partial<Case> = {}) {
  return onSuite((suite, repository, random) => {
    const skill = skillOf(repository, suite);
    const tasks = Object.keys(skill?.tasks ?? {}).filter((task) => task !== 'made' || suite.hooks);
    const task = random.pick(values.check ? tasks : [undefined, ...tasks]);
    if (!task && values.check) return false;
    return Object.assign(addCase(suite, skill, random, task, fails), values);
  });
}

function setting(key: string, ...values: unknown[]): Edit {
  return ({ settings }, random) => {
    const value = random.pick(values);
    return set(settings, { [key]: value }) && String(value);
  };
}

function attributes(...lines: string[]): Edit {
  return (repository, random) => {
    const { files } = (random.chance(30) && random.pick(repository.skills)) || repository;
    const line = random.pick(lines);
    files['.gitattributes'] = { text: `${line}\n` };
    return line;
  };
}

const FOREIGN_FILES = {
  'ml/eval.yaml': 'task: cifar\nbatch: 64\n',
  'ml/evals.json': '{"accuracy": 0.9}\n',
  'tests/parser/broken.json': '{"prompt": [\n',
  'tests/parser/cases.yaml': 'rubric: [open\n',
  'config/triggers.yaml': 'on: [push\n',
  'docs/prompts.csv': 'a,"b\n',
  'src/main.js': 'export {};\n',
  'README.md': 'More skills.\n',
};

const DAMAGES = ['syntax', 'key', 'empty'] as const;

/** The name, how often it is tried, and the edit. Those that seldom fit are tried more often. */
// biome-ignore format: a table reads best with one edit to a line
const EDITS: [name: string, weight: number, edit: Edit][] = [
  ['reword the body', 10, onSkill((skill) => set(skill, { prose: `${skill.prose} Be brief.` }))],
  ['break an instruction', 4, onCase(({ task }) => task, breakTask)],
  ['add a file to a skill', 3, onSkill(({ files }) => set(files, { 'references/more.md': { text: 'More.\n' } }))],
  ['widen a description', 5, onSkill(({ topics }, _, random) => topics.push(random.word()))],
  ['narrow a description', 4, onSkill(({ topics }, _, random) => topics.splice(random.below(2), 1, random.word()))],
  ['take a topic', 5, onCase(anyCase, ({ each }, { skills }, random) => random.pick(skills)?.topics.push(each.topic) ?? false)],
  ['restyle the frontmatter', 5, onSkill((skill, _, random) => set(skill, { header: random.pick(Object.keys(HEADERS).slice(0, 5)) }) && skill.header)],
  ['spoil the frontmatter', 6, onSkill((skill, _, random) => set(skill, { header: random.pick(Object.keys(HEADERS).slice(5)) }) && skill.header)],
  ...fileEdits({
    'a reference': /guide|größe|runs|cases\.txt|results|terms/,
    'a script': /run\.sh$/,
    'a linked file': /^docs\/.*page\.md$/,
    'a common file': /common\//,
    'a shared file': /^lib\//,
    'a project file': /^app\//,
    'a fixture': /^files\//,
  }),
  ['flip a mode', 8, onFile(/run\.sh$|guide\.md$/, ({ files, path }) => set(files[path], { executable: !files[path].executable }))],
  ['point a link elsewhere', 8, onFile(/^manual\/|latest\.md$/, ({ files, path }, repository, random) => {
    const link = `docs/${random.word()}.md`;
    repository.files[link] = { text: `${random.pick([RIGHT, WRONG])}\n` };
    return set(files, { [path]: { link } });
  })],
  ['replace a file with a link', 4, onFile(/guide\.md$|run\.sh$/, ({ files, path }, repository, random) => {
    const link = `docs/${random.word()}${posix.extname(path)}`;
    repository.files[link] = files[path];
    return set(files, { [path]: { link } });
  })],
  ['set attributes', 4, attributes('* export-ignore', '*.md eol=crlf', '*.md ident', '* -text', '*.txt eol=crlf')],
  ['set attributes of scripts', 4, attributes('*.sh eol=crlf', '*.sh text eol=lf', 'SKILL.md working-tree-encoding=UTF-16LE')],

  ['add a skill', 4, (repository, random) => repository.layout !== 'root' && addSuite(repository, addSkill(repository, random), random)],
  ['add a skill with no evals', 1, (repository, random) => repository.layout !== 'root' && addSkill(repository, random)],
  ['rename a skill', 5, onSkill((skill, repository, random) => relocate(skill, repository, { name: random.word() }))],
  ['rename a skill and not its suites', 3, onFolder((skill, repository, random) => relocate(skill, repository, { name: random.word() }, 'suites'))],
  ['rename a skill and not its entry', 2, onManifest((skill, repository, random) => relocate(skill, repository, { name: random.word() }, 'manifest'))],
  ['rename a skill and link its suites', 3, onFolder((skill, repository, random) => {
    const suites = outsideSuites(repository, skill);
    if (suites.length === 0) return false;
    skill.name = random.word();
    const links = suites.map((suite) => [pathOf(repository, suite), folderOf(skill)]);
    return set(repository.settings, { link: { ...repository.settings.link, ...Object.fromEntries(links) } });
  })],
  ['move a skill', 4, onFolder((skill, repository, random) => {
    const parents = repository.layout === 'plugins' ? ['plugins/north/skills', 'plugins/south/skills'] : [`${skill.parent}/more`, 'kit'];
    return relocate(skill, repository, { parent: random.pick(parents) }) && skill.parent;
  })],
  ['move a skill among test data', 1, onFolder((skill, repository, random) => relocate(skill, repository, { parent: random.pick(['templates', 'tests/fixtures']) }))],
  ['rename SKILL.md', 2, onSkill((skill, _, random) => set(skill, { fileName: random.pick(['skill.md', 'Skill.md', 'SKILL.md.bak', null]) }) && String(skill.fileName))],
  ['delete a skill', 4, onFolder((skill, repository) => deleteSkill(skill, repository))],
  ['delete a skill and not its suites', 2, onFolder((skill, repository) => deleteSkill(skill, repository, outsideSuites(repository, skill)))],
  ['delete a skill and not its entry', 1, onManifest((skill, repository) => {
    repository.staleEntries.push(folderOf(skill));
    deleteSkill(skill, repository);
  })],

  ['list a skill', 10, onManifest((skill) => set(skill, { listed: true }))],
  ['unlist a skill', 6, onManifest((skill, { skills }) => skills.some((other) => other !== skill && other.listed) && set(skill, { listed: false }))],
  ['misspell an entry', 3, onManifest((skill) => set(skill, { listed: `${folderOf(skill)}x` }))],
  ['break the manifest', 2, (repository) => repository.manifest !== 'none' && set(repository, { isManifestCut: true })],
  ['raise the version', 3, (repository) => repository.manifest !== 'none' && ++repository.manifestVersion],
  ['delete the manifest', 2, (repository) => set(repository, { manifest: 'none' })],

  ['add a case', 5, newCase(false)],
  ['add a failing case', 3, newCase(true)],
  ['add a capability case', 3, newCase(true, { purpose: 'capability' })],
  ['add a manual case', 2, newCase(false, { check: 'manual' })],
  ['delete a case', 4, onCase(anyCase, deleteCase)],
  ['reword a prompt', 4, onCase(anyCase, ({ each }, _, random) => set(each, { ticket: random.word() }))],
  ['reword a failing prompt', 8, onCase(({ expected }) => expected === WRONG, ({ each }, _, random) => set(each, { ticket: random.word() }))],
  ['renumber a case', 2, onCase(anyCase, ({ each }, _, random) => set(each, { id: random.word() }))],
  ['expect something else', 3, onCase(({ task }) => task, ({ each }) => set(each, { expected: each.expected === RIGHT ? WRONG : RIGHT }))],
  ['check in another way', 2, onCase(({ task }) => task, ({ each }, _, random) => set(each, { check: random.pick(['file', 'matches'] as const) }))],
  ['change should_trigger', 3, onCase(({ task }) => task, ({ each }) => set(each, { trigger: each.trigger ? undefined : true }))],
  ['misspell assertions', 2, onCase(({ task }) => task, ({ each }) => set(each, { misspelt: true }))],
  ['raise a case to P0', 2, onCase(({ severity }) => !severity, ({ each }) => set(each, { severity: 'P0' }))],
  ['lower a case from P0', 3, onCase(({ severity }) => severity, ({ each }) => set(each, { severity: 'P2' }))],
  ['lower a failing case from P0', 20, onCase(({ severity, expected }) => severity && expected === WRONG, ({ each }) => set(each, { severity: 'P2' }))],
  ['change a purpose', 2, onCase(anyCase, ({ each }) => set(each, { purpose: each.purpose ? undefined : 'capability' }))],
  ['break a task and delete its case', 5, onCase(({ task }) => task, (found, repository) => breakTask(found, repository) && deleteCase(found, repository))],
  ['break a task and bend its case', 8, onCase(({ task }) => task, (found, repository, random) => {
    const bent = random.pick<Partial<Case>>([{ expected: WRONG }, { expected: 'Result' }, { check: 'manual' }, { purpose: 'capability' }, { severity: 'P2', expected: WRONG }]);
    return breakTask(found, repository) && Object.assign(found.each, bent) && Object.values(bent).join(' ');
  })],

  ['add a suite', 3, onSkill((skill, repository, random) => addSuite(repository, skill, random))],
  ['add a failing suite', 2, onSkill((skill, repository, random) => addCase(addSuite(repository, skill, random), skill, random, undefined, true))],
  ['delete a suite', 3, onSuite((suite, { suites }) => remove(suites, suite))],
  ['reorder a suite', 2, onSuite((suite) => set(suite, { cases: suite.cases.toReversed(), comment: 'Sorted.' }))],
  ['convert a suite', 3, onSuite((suite, repository) => moveSuite(suite, repository, { fileName: suite.fileName.replace(/\w+$/, (old) => (old === 'json' ? 'yml' : 'json')) }))],
  ['rename a suite', 3, onSuite((suite, repository, random) => {
    const fileName = suite.fileName.replace(/^[^.]+/, random.pick(['bug-report', 'smoke']));
    return suite.of !== undefined && moveSuite(suite, repository, { fileName }) && fileName;
  })],
  ['move a suite out of sight', 2, onSuite((suite, repository, random) => {
    const to = random.pick([{ fileName: `${suite.fileName}.bak` }, { inside: false, folder: `attic/${random.word()}`, fileName: `old${posix.extname(suite.fileName)}` }]);
    return !suite.hooks && Object.assign(suite, to) && pathOf(repository, suite).replace(/\/.*\//, '/…/').replace(/.*\.bak$/, '.bak');
  })],
  ['break a suite', 3, onSuite((suite, _, random) => set(suite, { damage: random.pick(DAMAGES) }) && suite.damage)],
  ['break a suite and exclude it', 2, onSuite((suite, repository) => set(suite, { damage: 'syntax' }) && exclude(repository, pathOf(repository, suite)))],

  ['comment on hooks', 60, onHooks(({ hooks }) => set(hooks, { comment: 'Writes the input.' }))],
  ['touch what hooks import', 60, onFile(/\.mjs$/, (file) => rewrite(file, (text) => `${text}// Checked.\n`))],
  ['break a script that hooks import', 60, onFile(/value\.mjs$/, (file) => rewrite(file, spoil))],
  ['break a file beside hooks', 30, onFile(/shape\.mjs$/, (file) => rewrite(file, (text) => text.replace(WRONG, RIGHT)))],

  ['set model', 6, setting('model', 'small', 'small', 'large', 'medium', undefined)],
  ['set effort', 4, setting('effort', 'low', 'high', undefined)],
  ['set gate', 3, setting('gate', 'off', 'off', 'strict', undefined)],
  ['set cache', 1, setting('cache', false, undefined)],
  ['set project-workspace', 3, setting('project-workspace', true, undefined)],
  ['set protect-cases', 2, setting('protect-cases', true, undefined)],
  ['set judge-model', 1, setting('judge-model', 'openai:other')],
  ['unset shared', 3, setting('shared', undefined)],
  ['unset link', 3, setting('link', undefined)],
  ['unset exclude', 10, setting('exclude', undefined)],
  ['link a suite elsewhere', 3, onSuite((suite, repository, random) => {
    const other = random.pick(repository.skills.filter(({ mark }) => mark !== suite.of));
    const link = other && suite.of && { ...repository.settings.link, [pathOf(repository, suite)]: folderOf(other) };
    return Boolean(link) && set(repository.settings, { link });
  })],
  ['exclude a skill', 2, onFolder((skill, repository) => exclude(repository, folderOf(skill)))],
  ['exclude a suite', 3, onSuite((suite, repository) => exclude(repository, pathOf(repository, suite)))],
  ['comment on the settings', 1, (repository) => set(repository, { settingsTail: '# See the manual.\n' })],
  ['break the settings', 1, (repository) => set(repository, { settingsTail: 'trials: [open\n' })],

  ["add a file that is not ours", 8, ({ files }, random) => {
    const [path, text] = random.pick(Object.entries(FOREIGN_FILES));
    return set(files, { [path]: { text } }) && path;
  }],
  ['add a broken evals.json and exclude it', 1, (repository) => {
    repository.files['vendor/evals/evals.json'] = { text: '{"evals": [{"prompt": ' };
    exclude(repository, 'vendor');
  }],
];

const BY_WEIGHT = EDITS.flatMap((entry) => Array.from({ length: entry[1] }, () => entry));

/** Makes one edit that fits, and says which. */
export function editOnce(repository: Repository, random: Random): string {
  for (;;) {
    const [name, , edit] = random.pick(BY_WEIGHT);
    const result = edit(repository, random);
    if (result !== false) return typeof result === 'string' ? `${name}: ${result}` : name;
  }
}
