// Makes the repository that a pull request starts from. Most of its cases pass, and some already fail.
import { posix } from 'node:path';
import type { Random } from './random.js';
import { type Case, folderOf, pathOf, type Repository, RIGHT, type Skill, type Suite, WRONG } from './repository.js';

const GUIDES = [
  'references/guide.md',
  'references/guide.md',
  'eval/guide.md',
  'data/runs.jsonl',
  'tests/cases.txt',
  'assets/results.txt',
  'build/guide.md',
  'notes/größe.md',
];
const MANIFESTS = {
  skills: ['none', 'none', 'plugin', 'plugin-without-list', 'marketplace'],
  claude: ['none', 'none', 'none', 'plugin'],
  plugins: ['marketplace', 'nested', 'none'],
  root: ['none'],
} as const;

const right = () => ({ text: `${RIGHT}\n` });

function parentIn({ layout }: Repository, random: Random) {
  const plugins = `plugins/${random.pick(['north', 'south'])}/skills`;
  return { skills: 'skills', claude: '.claude/skills', plugins, root: undefined }[layout];
}

/** Each gives a skill what one task needs, and returns the instruction, or nothing where it does not fit. */
const TASKS: Record<string, (skill: Skill, repository: Repository, random: Random) => string | undefined> = {
  fact: () => `say ${RIGHT}`,
  fixture: () => 'open it',
  guide(skill, _, random) {
    const path = random.pick(GUIDES);
    skill.files[path] = right();
    return `read ${path}`;
  },
  script(skill) {
    skill.files['scripts/run.sh'] = { text: `#!/bin/sh\necho ${RIGHT}\n`, executable: true };
    return 'run scripts/run.sh';
  },
  linked(skill, { files }, random) {
    const folder = `docs/${random.word()}`;
    files[`${folder}/page.md`] = right();
    const kind = random.pick(['file', 'folder', 'chain']);
    if (kind === 'chain') files[`${folder}/latest.md`] = { link: `${folder}/page.md` };
    if (kind === 'folder') skill.files.manual = { link: folder };
    else skill.files['manual/page.md'] = { link: `${folder}/${kind === 'chain' ? 'latest' : 'page'}.md` };
    return 'read manual/page.md';
  },
  common(skill, { files }, random) {
    if (skill.parent === undefined) return undefined;
    files[posix.join(folderOf(skill), '../../common/style.md')] ??= right();
    if (random.chance(70)) return 'read ../../common/style.md';
    skill.files['references/index.md'] = { text: '../../../common/style.md\n' };
    return 'follow references/index.md';
  },
  sibling(skill, { skills }) {
    const other = skills.find((each) => each !== skill && each.parent === skill.parent);
    if (!other) return undefined;
    other.files['references/terms.md'] ??= right();
    return `read ../${other.name}/references/terms.md`;
  },
  library: (_, { settings, layout }) => (settings.shared && layout !== 'plugins' ? 'climb lib/util.txt' : undefined),
  table: (_, { settings }) => settings.shared && 'open it',
  project: (_, { settings }) => (settings['project-workspace'] ? 'open app/config.txt' : undefined),
};

export function addSkill(repository: Repository, random: Random) {
  const name = random.word();
  const skill: Skill = {
    mark: `skillmark${random.word()}`,
    name,
    parent: parentIn(repository, random),
    topics: [random.word(), random.word()],
    // Enough words of its own that no other skill looks like it under a new name.
    prose: Array.from({ length: 20 }, () => random.word()).join(' '),
    tasks: {},
    header: random.pick(['plain', 'plain', 'plain', 'quoted', 'folded'] as const),
    fileName: 'SKILL.md',
    files: {},
    listed: true,
  };
  repository.skills.push(skill);
  const wanted = 1 + random.below(2);
  const choices = [...Object.keys(TASKS), 'guide', 'script', 'library', 'table', 'project', 'project', 'project'];
  while (Object.keys(skill.tasks).length < wanted) {
    const task = random.pick(choices);
    const instruction = skill.tasks[task] ?? TASKS[task](skill, repository, random);
    if (instruction) skill.tasks[task] = instruction;
  }
  return skill;
}

/** A case that passes on a healthy skill, or with `fails` one that does not. Without a task it is for routing alone. */
export function addCase(suite: Suite, skill: Skill | undefined, random: Random, task?: string, fails = false) {
  const trigger = task ? random.pick([undefined, undefined, true]) : skill !== undefined && random.chance(70);
  const isOnTopic = task !== undefined || trigger !== fails;
  const each: Case = {
    id: random.word(),
    ticket: random.word(),
    topic: skill && isOnTopic ? random.pick(skill.topics) : random.word(),
    manner: random.pick(['plain', 'plain', 'plain', 'plain', 'tricky', 'lengthy']),
    trigger,
    severity: random.chance(fails ? 15 : 25) ? 'P0' : undefined,
  };
  if (task) {
    const check = random.pick(['contains', 'contains', 'matches', 'file'] as const);
    Object.assign(each, { task, check, expected: fails ? WRONG : RIGHT });
  }
  if (task === 'table') each.input = { path: 'lib/table.txt' };
  if (task === 'made') each.input = { path: 'made.txt', hooks: true };
  if (task === 'fixture') {
    each.input = { path: `files/${random.word()}.txt`, inline: random.chance(30) ? RIGHT : undefined };
    if (!each.input.inline) suite.files[each.input.path] = right();
  }
  suite.cases.push(each);
  return each;
}

export function addSuite(repository: Repository, skill: Skill, random: Random) {
  const extension = random.pick(['json', 'json', 'yaml']);
  const taken = repository.suites.some(({ of }) => of === skill.mark);
  const stem = taken ? `${random.word()}-${random.pick(['report', 'cases', 'feedback'])}` : 'evals';
  const place = random.pick(['inside', 'inside', 'inside', 'inside', 'outside', 'outside', 'linked']);
  const hasHooks = repository.suites.some(({ of, hooks }) => of === skill.mark && hooks);
  const suite: Suite = {
    mark: `suitemark${random.word()}`,
    of: skill.mark,
    inside: place === 'inside' && !hasHooks,
    folder: place === 'linked' ? `qa/${random.word()}` : `evals/${skill.name}`,
    fileName: place === 'linked' ? `checks.${extension}` : `${stem}.${extension}`,
    skillName: place === 'linked' ? undefined : skill.name,
    cases: [],
    files: {},
  };
  if (suite.inside) suite.folder = 'evals';
  repository.suites.push(suite);
  const { settings } = repository;
  if (place === 'linked') settings.link = { ...settings.link, [pathOf(repository, suite)]: folderOf(skill) };
  for (const task of Object.keys(skill.tasks)) if (task !== 'made') addCase(suite, skill, random, task);
  if (random.chance(60) || suite.cases.length === 0) addCase(suite, skill, random);
  return suite;
}

function addHooks(repository: Repository, skill: Skill, suite: Suite, random: Random) {
  const inSkill = suite.inside && random.chance(50);
  suite.hooks = { script: `${inSkill ? 'scripts' : 'tools'}/value.mjs`, inSkill, comment: 'Makes the input.' };
  (inSkill ? skill : repository).files[suite.hooks.script] = { text: `export const value = '${RIGHT}';\n` };
  suite.files['shape.mjs'] = { text: `export const shape = (value) => value.replace('${WRONG}', 'other');\n` };
  skill.tasks.made = 'open it';
  addCase(suite, skill, random, 'made');
}

/** Has one skill call another of its plugin. It draws no random number, so the rest of a seed stays as it is. */
function addHelper({ skills, manifest, settings }: Repository) {
  const asker = skills.find(({ tasks, listed }) => tasks.fact && listed);
  if (!asker || manifest === 'none' || settings.exclude) return;
  const helper = skills.find((each) => each !== asker && each.listed && each.parent === asker.parent);
  const task = ['fact', 'guide', 'script', 'linked', 'common'].find((each) => helper?.tasks[each]);
  if (helper && task) asker.helper = { name: helper.name, task };
}

export function makeBase(random: Random): Repository {
  const layout = random.pick(['skills', 'skills', 'skills', 'skills', 'claude', 'plugins', 'plugins', 'root'] as const);
  const sometimes = <T>(percent: number, value: T) => (random.chance(percent) ? value : undefined);
  const settings: Repository['settings'] = {
    model: sometimes(30, random.pick(['large', 'large', 'large', 'large', 'small'])),
    effort: sometimes(15, random.pick(['high', 'high', 'high', 'low'])),
    gate: sometimes(5, random.pick(['strict', 'strict', 'off', 'regression'])),
    cache: sometimes(3, false),
    shared: sometimes(25, [random.pick(['lib/', 'lib/*.txt'])]),
    'project-workspace': sometimes(8, true),
    'protect-cases': sometimes(10, true),
  };
  const repository: Repository = {
    layout,
    manifest: random.pick(MANIFESTS[layout]),
    manifestVersion: 0,
    staleEntries: [],
    skills: [],
    suites: [],
    settings,
    settingsTail: '',
    files: {},
  };
  const { files, skills, suites } = repository;
  if (settings.shared) Object.assign(files, { 'lib/util.txt': right(), 'lib/table.txt': right() });
  if (settings['project-workspace']) files['app/config.txt'] = right();
  if (random.chance(15)) files['ml/eval.yaml'] = { text: 'task: mnist\nbatch: 32\n' };
  if (random.chance(10)) {
    files['.gitattributes'] = { text: `${random.pick(['* text=auto', '*.md export-ignore', '*.md eol=crlf'])}\n` };
  }

  for (let left = layout === 'root' ? 1 : random.pick([1, 2, 2, 3]); left > 0; left--) {
    const skill = addSkill(repository, random);
    if (random.chance(6)) continue;
    const suite = addSuite(repository, skill, random);
    if (random.chance(3) && !suites.some(({ hooks }) => hooks)) addHooks(repository, skill, suite, random);
    const task = () => random.pick([undefined, ...Object.keys(skill.tasks)]);
    if (random.chance(15)) addCase(suite, skill, random, task(), true);
    if (random.chance(8)) addCase(suite, skill, random, task(), random.chance(70)).purpose = 'capability';
    if (random.chance(3)) for (const each of suite.cases) each.expected &&= WRONG;
  }
  if (random.chance(25)) {
    const fileName = random.pick(['negatives.json', 'negatives.yaml']);
    const mark = `suitemark${random.word()}`;
    suites.push({ mark, inside: false, folder: 'evals', fileName, cases: [], files: {} });
    addCase(suites[suites.length - 1], undefined, random);
  }
  const [first, second] = skills;
  if (second && random.chance(10)) second.listed = false;
  else if (second && random.chance(5)) settings.exclude = [folderOf(second)];
  if (layout === 'skills' && random.chance(10)) files['.claude/skills'] = { link: 'skills' };
  if (random.chance(2)) first.header = 'blank-line';
  addHelper(repository);
  return repository;
}
