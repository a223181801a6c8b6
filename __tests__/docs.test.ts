import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { parse as words } from 'shell-quote';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { optionsPage } from '../scripts/options-page.js';
import { COMMANDS } from '../src/cli/commands/index.js';
import { loadSettings, mergeSettings } from '../src/options/load.js';
import { OPTIONS } from '../src/options/option-list.js';
import { folder } from './support/folders.js';
import { PROJECT } from './support/paths.js';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const pages = globSync(['*.md', 'docs/*.md', 'skills/*/{SKILL,references/*}.md'], { cwd: PROJECT }).map((path) => ({
  path,
  text: read(path),
}));
const blocks = (text, language) =>
  [...text.matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map((hit) => hit[1]);
const prose = (text) => text.replace(/```[\s\S]*?```/g, '');

/** The real commands, with their work taken out. */
function program(onParsed = (_options) => {}) {
  const root = new Command().exitOverride().configureOutput({ writeErr() {}, writeOut() {} });
  for (const register of COMMANDS) register(root);
  const all = root.commands.flatMap((command) => (command.commands.length > 0 ? command.commands : [command]));
  for (const command of all) command.action(() => onParsed(command.opts()));
  return { root, all };
}

function helpOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help;
}

const inBlocks = pages.flatMap(({ text }) =>
  blocks(text, 'sh').flatMap((block) => block.replaceAll('\\\n', '').split('\n')),
);
const inProse = pages.flatMap(({ text }) => [...prose(text).matchAll(/`([^`\n]+)`/g)].map((hit) => hit[1]));
const commands = [...inBlocks, ...inProse];
const examples = program().all.flatMap((command) =>
  [...helpOf(command).matchAll(/^ {2}(skill-evals .*?)(?: {2}.*)?$/gm)].map((hit) => hit[1]),
);

/** Prose may give a command's bare name. All else, and every line of a block or of `--help`, must run as it stands. */
const names = program().root.commands.map((command) => `skill-evals ${command.name()}`);
const runnable = [...inBlocks, ...examples, ...inProse.filter((line) => !names.includes(line))];

/** Throws unless the CLI takes the line. */
function parseCommand(line) {
  const args = words(line.replace(/\b(?:DOLLARS|N)\b/g, '1'), (name) => `$${name}`).filter(
    (word) => typeof word === 'string',
  );
  const parsed = [];
  const parse = () => program((options) => parsed.push(options)).root.parse(args.slice(1), { from: 'user' });
  if (args.includes('--help')) return expect(parse).toThrow('outputHelp');
  parse();
  const settings = Object.entries(parsed[0]).filter(([key]) => OPTIONS.some((option) => option.key === key));
  mergeSettings(Object.fromEntries(settings));
}

test.each([...new Set(runnable)].filter((line) => /^skill-evals [a-z]/.test(line) && !line.includes('…')))(
  '`%s` is a command that the CLI takes',
  (line) => expect(() => parseCommand(line)).not.toThrow(),
);

test.each([
  ['merge', 'missing required argument'],
  ['journal', 'outputHelp'],
  ['marge', 'unknown command'],
  ['run --trial 3', 'unknown option'],
  ['run --mode all', '`mode` cannot be'],
])('`skill-evals %s` would be refused', (line, why) => {
  expect(() => parseCommand(`skill-evals ${line}`)).toThrow(why);
});

test('every script that the docs name exists', () => {
  const { scripts } = JSON.parse(read('package.json'));
  const named = (pattern) => commands.flatMap((line) => pattern.exec(line)?.[1] ?? []);
  expect(named(/^npm run ([\w:]+)/)).toContain('demo');
  expect(named(/^npm run ([\w:]+)/).filter((name) => !(name in scripts))).toEqual([]);
  const files = [...named(/^npx tsx (\S+)/), ...named(/^npm run bench -- (\w+)/).map((name) => `bench/${name}.ts`)];
  expect(files.filter((file) => !existsSync(join(PROJECT, file)))).toEqual([]);
});

test('every configuration in the docs loads', async () => {
  const isSetting = (key) => OPTIONS.some(({ name, places }) => name === key && places.includes('file'));
  const samples = pages
    .flatMap(({ text }) => blocks(text, 'yaml'))
    .filter((block) => isSetting(Object.keys(parseYaml(block, { logLevel: 'silent' }))[0]));
  expect(samples.length).toBeGreaterThan(2);
  for (const sample of samples)
    await loadSettings({ root: folder({ 'skill-evals.yaml': sample, 'checks/index.mjs': '' }) });
});

test('every link leads to a file and a heading, and the README lists every page', () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)$/gm)].map((hit) =>
      hit[1]
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap(({ path, text }) =>
    [
      ...prose(text)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(path), file) : path;
      return existsSync(join(PROJECT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${path}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(pages.filter(({ path }) => path.startsWith('docs/') && !read('README.md').includes(`(${path})`))).toEqual([]);
});

test('the page of options is current (npm run generate writes it)', () => {
  expect(read('docs/options.md')).toBe(optionsPage());
});

test("the architecture's layout is that of src/", () => {
  const listed = [...read('docs/architecture.md').matchAll(/^\| `(\w+)\/` \|/gm)].map((hit) => hit[1]);
  const folders = readdirSync(join(PROJECT, 'src'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(listed).toEqual(folders.map(({ name }) => name).sort());
});

test('the package exports just what the library page lists', () => {
  const listed = [
    ...read('docs/library.md')
      .split('## Exports')[1]
      .matchAll(/`(\w+)`/g),
  ].map((hit) => hit[1]);
  const exported = [...read('dist/types/index.d.ts').matchAll(/^export declare \w+ (\w+)/gm)].map((hit) => hit[1]);
  expect(exported.sort()).toEqual(listed.sort());
  expect(readdirSync(join(PROJECT, 'dist/types'))).toEqual(['index.d.ts']);
});
