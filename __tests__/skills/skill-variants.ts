// Ways to write one skill, well and badly. `NAME` stands for the name of its folder.

type SkillFiles = Record<string, Buffer>;
type Text = string | ((text: string) => Buffer);

const keys = (...lines: string[]) => `---\n${lines.join('\n')}\n---\n`;
const also = (...lines: string[]) => keys('name: NAME', 'description: Tides.', ...lines);
const described = (value: string) => keys('name: NAME', `description: ${value}`);
const CLEAN = also();
const HIDDEN = 'disable-model-invocation: true';

/** The start of the file, or how a clean file is saved. */
const STARTS: Record<string, Text> = {
  clean: CLEAN,
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  BOM: `\uFEFF${CLEAN}`,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'Latin-1': (text) => Buffer.from(text.replace('Tides', 'Marées'), 'latin1'),
  'a blank line first': `\n${CLEAN}`,
  'a space first': ` ${CLEAN}`,
  'spaces after the dashes': CLEAN.replaceAll('---', '--- '),
  'no frontmatter': '',
  'no closing dashes': CLEAN.slice(0, -4),
  'closing dots': `${CLEAN.slice(0, -4)}...\n`,
  'four closing dashes': `${CLEAN.slice(0, -1)}-\n`,
  'dashes before the description': keys('name: NAME', '# --- what it does', 'description: Tides.'),
  'dashes in the description': described('"Tides --- and more."'),
  'no name': keys('description: Tides.'),
  'another name': keys('name: NAME-other', 'description: Tides.'),
  'no description': keys('name: NAME'),
  'an empty description': described('""'),
  'a blank description': described('" "'),
  'a list as description': described('[Tides]'),
  'a number as description': described('12'),
  'a folded description': described('>\n  Tides,\n  high and low.'),
  'a description on the next line': described('\n  Tides.'),
  'a long description': described('Tides. '.repeat(160)),
  'an open quote': described('"Tides.'),
  'an unquoted colon': described('Use when: tides.'),
  'a comment': described('Tides # and more'),
  'a control character': described('Tides\x07.'),
  'a line separator': described('Tides\u2028high: low'),
  'an escape': described('"Tides\\/\\e\\ud83d."'),
  'usual escapes': described('"Tides \\"high\\"\\nand \\\\ low."'),
  'a backslash': described('Tides in C:\\sea.'),
  'quotes over two lines': described('"Tides,\n  high and low."'),
  'single quotes over two lines': described("'Tides,\n\n  it''s: low.'"),
  'plain text over two lines': described('Tides,\n  - "high" and [low].'),
  'a literal description': described('|-\n  Tides:\n\n    # high\n  ...'),
  'dots in the description': described('Tides... and ... more ...'),
  'signs in the description': described('Tides & *all* {that} <is> `here` @ 5% | é 😀\u00A0!'),
  'a list over indented lines': also('allowed-tools:', '  [', '    Read,', '  ]'),
  'a list with no indentation': also('allowed-tools:', '- Read', '', '# More', '- Bash(git:*)'),
  'JSON as metadata': also('metadata: {"a": {"b": [1, "c"]}, d: e}'),
  'a tag': described('!text Tides.'),
  'an alias': keys('name: NAME', 'title: &it Tides.', 'description: *it'),
  'a merge key': keys('name: NAME', '<<: { description: Tides. }'),
  'a tab after the colon': keys('name: NAME', 'description:\tTides.'),
  'tabs as indentation': also('metadata:', '\tauthor: us'),
  'a duplicate key': also('description: Knots.'),
  'a key that breaks the YAML': also('argument-hint: [a] [b]'),
  'an argument hint': also('argument-hint: "[port]"'),
  'a list over several lines': also('allowed-tools: [', 'Read', ']'),
  'tools as a number': also('allowed-tools: 3'),
  'metadata as text': also('metadata: none'),
  'a short description': also('metadata:', '  short-description: Sea.'),
  when_to_use: also('when_to_use: At sea.'),
  paths: also('paths: "*.tide"'),
  'not for users': also('user-invocable: false'),
  hidden: also(HIDDEN),
  'hidden by "true"': also('disable-model-invocation: "true"'),
  'hidden by yes': also('disable-model-invocation: yes'),
  'hidden by On': also('disable-model-invocation: On'),
  'hidden by TRUE': also('disable-model-invocation: TRUE'),
  'hidden by y': also('disable-model-invocation: y'),
  'hidden by 1': also('disable-model-invocation: 1'),
  'hidden, with no name': keys('description: Tides.', HIDDEN),
  'hidden, after a blank line': `\n${also(HIDDEN)}`,
  'hidden, after an open quote': also('license: "MIT', HIDDEN),
  'hidden, after dashes': also('# ---', HIDDEN),
};

/** What follows a clean start. */
const BODIES: Record<string, Text> = {
  'no body': '',
  'a blank body': '\n \n',
  'a rule in the body': 'One.\n\n---\n\nTwo.\n',
  'more frontmatter in the body': keys('description: Knots.'),
  'a command in the body': 'Today is !`date`. $ARGUMENTS\n',
  'CRLF in the body': 'One.\r\nTwo.\r\n',
  'NUL in the body': 'One.\0\n',
  'Latin-1 in the body': (text) => Buffer.from(`${text}Marées.\n`, 'latin1'),
  ...Object.fromEntries([240, 1100].map((size) => [`${size} kB`, 'One line.\n'.repeat(size * 100)])),
};

const inner = (description: string) => `${keys('name: NAME-inner', `description: ${description}`)}Body.\n`;
const PLUGIN = { '.claude-plugin/plugin.json': '{ "name": "NAME-kit" }' };

/** The files beside a clean `SKILL.md`. */
const NEIGHBOURS: Record<string, Record<string, string>> = {
  'a reference': { 'references/more.md': inner('Knots.'), 'scripts/run.sh': 'true\n' },
  'ignore files': { '.ignore': '*\n', '.geminiignore': '*\n' },
  'commands and no plugin': { 'commands/NAME-go.md': inner('Knots.'), 'agents/NAME-aide.md': inner('Knots.') },
  "Codex's policy": { 'agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n' },
  "Codex's interface": { 'agents/openai.yaml': 'interface:\n  short_description: Sea.\n' },
  "Codex's file, broken": { 'agents/openai.yaml': 'policy: [\n' },
  'an inner skill': { 'assets/starter/SKILL.md': inner('Knots.') },
  'another inner skill': { 'assets/starter/SKILL.md': inner('Ropes.') },
  'an inner skill in lower case': { 'assets/skill.md': inner('Ropes.') },
  "Cursor's plugin": { '.cursor-plugin/plugin.json': '{ "name": "NAME-kit" }' },
  'a plugin at the top': { 'plugin.json': '{ "name": "NAME-kit" }' },
  "Codex's plugin": { '.codex-plugin/plugin.json': '{ "name": "NAME-kit" }' },
  'a plugin': PLUGIN,
  'a plugin with a command': { ...PLUGIN, 'commands/NAME-go.md': inner('Knots.') },
};

const BODY_EDITS = ['# First\n\nOne way.\n', 'Second way.\n\n---\n'];

/** By label, the files of a skill in a folder of a given name. */
export const VARIANTS = new Map<string, (name: string) => SkillFiles>();

function add(label: string, start: Text, body: Text, others: Record<string, string> = {}) {
  VARIANTS.set(label, (name) => {
    const named = (text: string) => text.replaceAll('NAME', name);
    const text = named((typeof start === 'string' ? start : CLEAN) + (typeof body === 'string' ? body : ''));
    const save = [start, body].find((each) => typeof each === 'function') ?? Buffer.from;
    const files = Object.entries(others).map(([path, content]) => [named(path), Buffer.from(named(content))]);
    return { 'SKILL.md': save(text), ...Object.fromEntries(files) };
  });
}

for (const [label, start] of Object.entries(STARTS)) {
  add(label, start, BODY_EDITS[0]);
  add(`${label}, edited`, start, BODY_EDITS[1]);
}
for (const [label, body] of Object.entries(BODIES)) add(label, CLEAN, body);
for (const [label, others] of Object.entries(NEIGHBOURS)) add(label, CLEAN, BODY_EDITS[0], others);

export const inFolder = (folder: string, files: SkillFiles) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));
