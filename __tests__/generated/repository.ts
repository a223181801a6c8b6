// A repository as the generator thinks of it, and its files. The oracle sees only the files, once git has them.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { OUTPUT_FILE } from './agent.js';

/** What a healthy skill answers, and what a changed one does. */
export const RIGHT = 'alpha';
export const WRONG = 'omega';

/** `link` is a path from the repository's root, so that a symlink stays whole when its skill moves. */
export type Entry = { text: string | Buffer; executable?: boolean } | { link: string };
export type Files = Record<string, Entry>;

export interface Skill {
  /** A word in its `SKILL.md` by which the oracle knows it wherever it goes. */
  mark: string;
  name: string;
  /** The folder that holds its folder. A skill at the root has none. */
  parent?: string;
  topics: string[];
  prose: string;
  /** The agent's instruction for each task. */
  tasks: Record<string, string>;
  /** While its `fact` is healthy, it leaves that to this task of another skill. */
  helper?: { name: string; task: string };
  header: keyof typeof HEADERS;
  /** Null if it is deleted. */
  fileName: string | null;
  files: Files;
  /** True lists it in the manifest where it is. A path lists that in its place. */
  listed: boolean | string;
}

export interface Case {
  id: string;
  ticket: string;
  topic: string;
  manner: string;
  trigger?: boolean;
  task?: string;
  check?: 'contains' | 'matches' | 'file' | 'manual';
  expected?: string;
  /** The file that the prompt names. `inline` is its text in the suite, and a `hooks` file is not among the fixtures. */
  input?: { path: string; inline?: string; hooks?: boolean };
  severity?: string;
  purpose?: string;
  misspelt?: boolean;
}

export interface Suite {
  mark: string;
  /** Its skill's mark. Shared negatives have none. */
  of?: string;
  /** With `inside`, `folder` is from its skill's folder. */
  inside: boolean;
  folder: string;
  fileName: string;
  skillName?: string;
  cases: Case[];
  /** Fixtures, and what hooks use, from its folder. */
  files: Files;
  /** The script outside the suite's folder that its hooks import, from the skill's folder or else the root. */
  hooks?: { script: string; inSkill: boolean; comment: string };
  comment?: string;
  damage?: 'syntax' | 'key' | 'empty';
}

export interface Repository {
  layout: 'skills' | 'claude' | 'plugins' | 'root';
  manifest: 'none' | 'plugin' | 'plugin-without-list' | 'marketplace' | 'nested';
  manifestVersion: number;
  isManifestCut?: boolean;
  /** What the manifest still lists of deleted skills. */
  staleEntries: string[];
  skills: Skill[];
  suites: Suite[];
  settings: { link?: Record<string, string>; exclude?: string[]; shared?: string[]; [key: string]: unknown };
  settingsTail: string;
  files: Files;
}

const header = (name: string, ...lines: string[]) => ['---', `name: ${name}`, ...lines, '---', ''].join('\n');
const plain = (name: string, text: string) => header(name, `description: ${text}`);

export const HEADERS = {
  plain,
  quoted: (name: string, text: string) => header(name, `description: "${text}"`),
  folded: (name: string, text: string) => header(name, 'description: >-', `  ${text}`),
  licensed: (name: string, text: string) => header(name, '# Reviewed.', `description: ${text}`, 'license: MIT'),
  crlf: plain,
  'blank-line': (name: string, text: string) => `\n${plain(name, text)}`,
  'open-quote': (name: string, text: string) => header(name, `description: "${text}`),
  'bad-other-key': (name: string, text: string) => header(name, `description: ${text}`, 'license: see: LICENSE'),
  'twice-named': (name: string, text: string) => header(name, `name: ${name}`, `description: ${text}`),
  'byte-order-mark': (name: string, text: string) => `\uFEFF${plain(name, text)}`,
  'utf-16': plain,
  'no-description': (name: string) => header(name),
  'user-only': (name: string, text: string) => header(name, `description: ${text}`, 'disable-model-invocation: true'),
};

export const folderOf = ({ parent, name }: Skill) => (parent === undefined ? '.' : posix.join(parent, name));
export const skillOf = ({ skills }: Repository, { of }: Suite) => skills.find(({ mark }) => mark === of);

export function pathOf(repository: Repository, suite: Suite) {
  const skill = suite.inside && skillOf(repository, suite);
  return posix.join(skill ? folderOf(skill) : '.', suite.folder, suite.fileName);
}

function skillText({ name, topics, prose, mark, tasks, helper, header }: Skill) {
  const passedOn = helper &&
    tasks.fact === `say ${RIGHT}` && { fact: `use the ${helper.name} skill for ${helper.task}` };
  const lines = Object.entries({ ...tasks, ...passedOn }).map(([task, instruction]) => `- ${task}: ${instruction}\n`);
  const text = `${HEADERS[header](name, `Use for ${topics.join(' and ')}.`)}\n${prose} ${mark}\n\n${lines.join('')}`;
  if (header === 'utf-16') return Buffer.from(`\uFEFF${text}`, 'utf16le');
  return header === 'crlf' ? text.replaceAll('\n', '\r\n') : text;
}

function caseValue({ id, ticket, topic, manner, trigger, task, check, expected, input, ...rest }: Case) {
  const job = task ? `, do ${task}${input ? ` on ${input.path}` : ''}` : '';
  const assertion = {
    contains: { contains: expected },
    matches: { matches: `\\b${expected}\\b` },
    file: { file: OUTPUT_FILE, contains: expected },
    manual: { manual: 'It reads well.' },
  };
  const fixture = input?.inline === undefined ? input?.path : { path: input.path, content: input.inline };
  return {
    id,
    prompt: `A ${manner} request about ${topic}${job} (${ticket})`,
    should_trigger: trigger,
    files: input && !input.hooks ? [fixture] : undefined,
    [rest.misspelt ? 'asertions' : 'assertions']: check && [assertion[check]],
    severity: rest.severity,
    purpose: rest.purpose,
  };
}

function suiteText({ mark, skillName, cases, fileName, comment, damage }: Suite) {
  if (damage === 'empty') return `# ${mark}\n`;
  const list = { [damage === 'key' ? 'evls' : 'evals']: cases.map(caseValue) };
  const value = { _mark: mark, _comment: comment, skill_name: skillName, ...list };
  if (/\.ya?ml/.test(fileName)) return `${stringify(value)}${damage === 'syntax' ? '  - [open\n' : ''}`;
  return JSON.stringify(value, null, 1).slice(0, damage === 'syntax' ? -4 : undefined);
}

const hooksText = (script: string, comment: string) => `// ${comment}
import { writeFileSync } from 'node:fs';
import { value } from '${script}';
import { shape } from './shape.mjs';
export function setup(workspace) {
  writeFileSync(workspace + '/made.txt', shape(value));
}
`;

function manifests({ manifest, manifestVersion, skills, staleEntries, layout }: Repository): Record<string, object> {
  const version = `1.0.${manifestVersion}`;
  const entries = skills.flatMap((skill) => (skill.listed === true ? folderOf(skill) : skill.listed || []));
  const listOf = (folder: string) =>
    [...entries, ...staleEntries]
      .filter((path) => folder === '.' || path.startsWith(`${folder}/`))
      .map((path) => `./${posix.relative(folder, path)}`);
  const plugins = (layout === 'plugins' ? ['plugins/north', 'plugins/south'] : ['.'])
    .map((folder) => ({ folder, name: folder === '.' ? 'kit' : posix.basename(folder), skills: listOf(folder) }))
    .filter((plugin) => plugin.skills.length > 0);
  if (manifest === 'none' || plugins.length === 0) return {};
  if (manifest === 'plugin-without-list') return { '.claude-plugin/plugin.json': { name: 'kit', version } };
  if (manifest === 'marketplace') {
    const listed = plugins.map(({ folder, ...plugin }) => ({ ...plugin, source: `./${folder === '.' ? '' : folder}` }));
    return { '.claude-plugin/marketplace.json': { name: 'market', version, plugins: listed } };
  }
  return Object.fromEntries(
    plugins.map(({ folder, ...plugin }) => [posix.join(folder, '.claude-plugin/plugin.json'), { ...plugin, version }]),
  );
}

export function filesOf(repository: Repository): Files {
  const files: Files = { 'README.md': { text: 'Skills.\n' }, ...repository.files };
  const put = (folder: string, entries: Files) => {
    for (const [path, entry] of Object.entries(entries)) files[posix.join(folder, path)] = entry;
  };
  for (const skill of repository.skills) {
    put(folderOf(skill), skill.files);
    if (skill.fileName) put(folderOf(skill), { [skill.fileName]: { text: skillText(skill) } });
  }
  for (const suite of repository.suites) {
    const folder = posix.dirname(pathOf(repository, suite));
    put(folder, { ...suite.files, [suite.fileName]: { text: suiteText(suite) } });
    const skill = skillOf(repository, suite);
    if (!suite.hooks || !skill) continue;
    const script = posix.join(suite.hooks.inSkill ? folderOf(skill) : '.', suite.hooks.script);
    put(folder, { 'hooks.mjs': { text: hooksText(posix.relative(folder, script), suite.hooks.comment) } });
  }
  for (const [path, value] of Object.entries(manifests(repository))) {
    files[path] = { text: JSON.stringify(value, null, 1).slice(0, repository.isManifestCut ? -3 : undefined) };
  }
  const { settings, settingsTail } = repository;
  const text = Object.values(settings).some((value) => value !== undefined) ? stringify(settings) : '';
  if (text + settingsTail) files['skill-evals.yaml'] = { text: text + settingsTail };
  return files;
}
