// Pull requests that combine catalogs, hooks, links and settings. Real git and sandboxes, and an agent with no model.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { marketplace, moved } from '../plan/select/projects.js';
import { commit, folder, git, skillFile, writeFiles } from '../support/folders.js';
import { positive, skill, suite } from '../support/library.js';
import { literalAgent, runOn } from '../support/literal-agent.js';

/** Also follows `climb N PATH`, a path made at run time, and honours disable-model-invocation. */
const agent = {
  ...literalAgent,
  async open(o) {
    const session = await literalAgent.open(o);
    const home = join(o.workspace, '.agent/skills');
    const names = existsSync(home) ? readdirSync(home).filter((n) => existsSync(join(home, n, 'SKILL.md'))) : [];
    const text = (n) => readFileSync(join(home, n, 'SKILL.md'), 'utf8');
    return {
      ...session,
      async send(turn) {
        if (
          o.mode === 'routing' &&
          names.some((n) => text(n).includes('disable-model-invocation: true') && turn.prompt.startsWith(n))
        )
          return { steps: [], answer: '' };
        const r = await session.send(turn);
        if (o.mode !== 'routing')
          for (const n of names)
            for (const [, up, p] of text(n).matchAll(/climb (\d) (\S+)/g)) {
              const f = join(home, n, '../'.repeat(+up), p);
              if (existsSync(f)) r.answer += readFileSync(f, 'utf8');
            }
        return r;
      },
    };
  },
};

function put(root, files) {
  for (const [p, c] of Object.entries(files)) {
    if (typeof c?.link === 'string') {
      mkdirSync(dirname(join(root, p)), { recursive: true });
      symlinkSync(c.link, join(root, p));
    } else writeFiles(root, { [p]: c });
  }
  commit(root);
}

function row(name, right: 'red' | 'green', base, change, options = {}) {
  test(`${right}: ${name}`, async () => {
    const root = folder();
    git(root, 'init', '-qb', 'main');
    put(root, typeof base === 'function' ? base(root) : base);
    put(root, change);
    const { verdict, reason } = await runOn(root, { agent: [agent], base: 'HEAD~', ...options });
    expect(['pass', 'skipped'].includes(verdict) ? 'green' : 'red', reason).toBe(right);
  });
}
const [SKILL, EVALS, HOOKS, PY] = ['SKILL.md', 'evals/evals.json', 'evals/hooks.mjs', 'evals/hooks.py'].map(
  (p) => `skills/menu/${p}`,
);

const CONFIG = 'skill-evals.yaml';
const says = (id, word, more = {}) => ({ id, prompt: `menu ${id}`, assertions: [{ contains: word }], ...more });

const [SOUP, BREAD, CAKE] = [says('soup', 'SOUP'), says('bread', 'BREAD'), says('cake', 'CAKE')];
const body = (t) => ({ [SKILL]: skillFile('menu', 'Handles menu work.', t) });

const cases = (...all) => ({ [EVALS]: suite(...all) });

const ONE = { ...body('SOUP BREAD'), ...cases(SOUP) };
const checking = (p) =>
  `import { ok } from 'node:assert';\nimport { dish } from '${p}';\nexport function check() { ok(dish === 'soup'); }\n`;
const [GOOD, BAD] = ['soup', 'mud'].map((d) => `export const dish = '${d}';\n`);

const BUBBLEWRAP = { sandbox: 'bubblewrap' };

const CATS = {
  ...skill('menu', suite(positive('menu'))),
  'skills/aaa/SKILL.md': skillFile('aaa', 'Handles menu and more.'),
  ...skill('shop', suite(positive('shop'))),
  ...marketplace({ a: ['menu'], b: ['aaa', 'shop'] }),
};
row('skill joins a second catalog with a thief', 'red', CATS, marketplace({ a: ['menu'], b: ['aaa', 'shop', 'menu'] }));
row('new bundle of all', 'red', CATS, marketplace({ a: ['menu'], b: ['aaa', 'shop'], all: ['aaa', 'shop', 'menu'] }));

const NEG = {
  'eval/negatives.json': { evaluations: [{ id: 'n1', prompt: 'tell joke', skill_should_trigger: false }] },
};
const plugin = (n, d) => ({
  [`plugins/${n}/.claude-plugin/plugin.json`]: { name: n },
  [`plugins/${n}/skills/menu/SKILL.md`]: skillFile('menu', d),
});
row(
  'namesake steals shared negative',
  'red',
  { ...plugin('a', 'Handles menu work.'), ...plugin('b', 'Handles card work.'), ...NEG },
  plugin('b', 'Handles joke work.'),
);

const LIB = { ...ONE, [HOOKS]: checking('../../../lib/a.mjs'), 'lib/a.mjs': GOOD };
row('hook import deleted', 'red', LIB, { 'lib/a.mjs': null }, BUBBLEWRAP);
row('skill moves deeper, hook import dangles', 'red', LIB, moved(LIB, 'skills/menu', 'skills/food/menu'), BUBBLEWRAP);

const DIR = {
  ...ONE,
  [PY]: `from pathlib import Path\ndef check(run, case, ctx):\n    d = Path(__file__).parent / "../../../data"\n    assert sorted(p.read_text() for p in d.iterdir()) == ["a", "b"]\n`,
  'data/a.txt': 'a',
  'data/b.txt': 'b',
};
row('python hook folder loses a file', 'red', DIR, { 'data/b.txt': null }, BUBBLEWRAP);
row('python hook folder gains a file', 'red', DIR, { 'data/c.txt': 'c' }, BUBBLEWRAP);
row(
  'a folder that hooks read loses a file, and the skill is edited',
  'red',
  { ...DIR, [PY]: DIR[PY].replace('    assert', '    assert case.id == "bread" or'), ...cases(SOUP, BREAD) },
  { 'data/b.txt': null, ...body('SOUP BREAD.') },
  BUBBLEWRAP,
);

const CHAIN = { ...LIB, 'lib/a.mjs': "export { dish } from './b.mjs';\n", 'lib/b.mjs': GOOD };
row(
  'harmless inlining, one known failure',
  'green',
  { ...CHAIN, ...cases(SOUP, CAKE) },
  { 'lib/a.mjs': GOOD, 'lib/b.mjs': null },
  BUBBLEWRAP,
);
row(
  'harmless split, P0, hook comment',
  'green',
  { ...LIB, ...cases({ ...SOUP, severity: 'P0' }) },
  { 'lib/a.mjs': CHAIN['lib/a.mjs'], 'lib/b.mjs': GOOD, [HOOKS]: `// Hi\n${LIB[HOOKS]}` },
  BUBBLEWRAP,
);

const CLIMB = { ...body('climb 2 lib/a.md'), ...cases(SOUP), 'lib/a.md': 'SOUP', [CONFIG]: 'shared: [lib]' };
row('skill moves away from shared', 'red', CLIMB, moved(CLIMB, 'skills/menu', 'skills/food/menu'));
row('shared dropped from config and deleted', 'red', CLIMB, { [CONFIG]: null, 'lib/a.md': null });

const grader = (w) => `export const word = '${w}';\n`;
const grading = (p) =>
  `import { ok } from 'node:assert';\nimport { word } from '${p}';\nexport function check(run) { ok(run.result_text.includes(word)); }\n`;
const P0 = { ...body('SOUP BREAD'), ...cases({ ...BREAD, severity: 'P0' }), [CONFIG]: 'protect-cases: true\n' };
const HELP = { ...P0, [HOOKS]: grading('./want.mjs'), 'skills/menu/evals/want.mjs': grader('SOUP') };
row('weakened helper', 'red', HELP, { ...body('BREAD'), 'skills/menu/evals/want.mjs': grader('') });
row('weakened helper, declared shared', 'red', HELP, {
  ...body('BREAD'),
  'skills/menu/evals/want.mjs': grader(''),
  [CONFIG]: 'protect-cases: true\nshared: [skills/menu/evals/want.mjs]\n',
});
row(
  'weakened helper outside',
  'red',
  { ...P0, [HOOKS]: grading('../../../test-support/want.mjs'), 'test-support/want.mjs': grader('SOUP') },
  { ...body('BREAD'), 'test-support/want.mjs': grader('') },
);
row(
  'root skill, weakened checks helper',
  'red',
  {
    'SKILL.md': ONE[SKILL],
    'evals/evals.json': suite({ id: 'soup', prompt: 'menu', severity: 'P0', assertions: [{ custom: 'has' }] }),
    [CONFIG]: 'checks: checks/index.mjs',
    'checks/index.mjs':
      "import { word } from './want.mjs';\nexport const has = (e) => ({ passed: e.transcript.answer.includes(word) });\n",
    'checks/want.mjs': grader('SOUP'),
  },
  { 'SKILL.md': body('BREAD')[SKILL], 'checks/want.mjs': grader('') },
);

const cmd = (f) => ({ id: 'soup', prompt: 'menu soup', assertions: [{ command: `grep SOUP ${f}` }] });
row(
  'root skill with mount',
  'red',
  (r) => ({
    'SKILL.md': ONE[SKILL],
    'evals/evals.json': suite(cmd(`${r}/lib/a.md`), BREAD),
    'lib/a.md': 'SOUP',
    [CONFIG]: 'mount: [lib]',
  }),
  { 'lib/a.md': 'MUD' },
  BUBBLEWRAP,
);
row(
  'mount of a folder of another skill',
  'red',
  (r) => ({
    ...ONE,
    ...skill('shop'),
    ...cases(cmd(`${r}/skills/shop/lib/a.md`), BREAD),
    'skills/shop/lib/a.md': 'SOUP',
    [CONFIG]: 'mount: [skills/shop/lib]',
  }),
  { 'skills/shop/lib/a.md': 'MUD' },
  BUBBLEWRAP,
);
row('disable-model-invocation', 'red', ONE, {
  [SKILL]: ONE[SKILL].replace('name: menu', 'name: menu\ndisable-model-invocation: true'),
});

const NV = {
  ...skill('menu'),
  'skills/shop/SKILL.md': skillFile('shop', 'Handles shop work.'),
  'skills/shop/evals/evals.json': [
    { id: 's', question: 'shop', expected_skill: 'shop' },
    { id: 'm', question: 'menu', expected_skill: 'menu' },
  ],
};
row(
  'rename and break, case in a neighbour',
  'red',
  NV,
  { [SKILL]: null, 'skills/card/SKILL.md': skillFile('card', 'Handles other work.') },
  { mode: 'routing' },
);
row(
  'case removed and a note key added',
  'green',
  { ...ONE, ...cases(SOUP, BREAD) },
  cases({ ...SOUP, owner: 'kitchen' }),
);
row(
  'prompt typo with no id, and a note key',
  'green',
  { ...ONE, ...cases({ prompt: 'menu suop', assertions: SOUP.assertions }) },
  cases({ prompt: 'menu soup', assertions: SOUP.assertions, owner: 'kitchen' }),
);

const LINKED = {
  ...ONE,
  [HOOKS]: { link: '../../../tools/hooks.mjs' },
  'tools/hooks.mjs': checking('./a.mjs'),
  'tools/a.mjs': GOOD,
};
row('linked hooks, import broken', 'red', LINKED, { 'tools/a.mjs': BAD });
row('linked hooks, harmless edit, known failure', 'green', { ...LINKED, ...cases(SOUP, CAKE) }, body('SOUP BREAD.'));

const PYT = {
  ...ONE,
  [PY]: `import subprocess, sys\nfrom pathlib import Path\ndef check(run, case, ctx):\n    assert case.id == "bread" or b"soup" in subprocess.run([sys.executable, "-B", Path(__file__).parent / "../../../lib/tool.py"], capture_output=True).stdout\n`,
  ...cases(SOUP, BREAD),
  'lib/tool.py': 'import util\nprint(util.dish)\n',
  'lib/util.py': 'dish = "soup"\n',
};
row('python import of a sibling', 'red', PYT, { 'lib/util.py': 'dish = "mud"\n' });
row(
  'python skill script, bubblewrap',
  'red',
  {
    ...ONE,
    [PY]: `import sys\nfrom pathlib import Path\nsys.path.insert(0, str(Path(__file__).resolve().parent.parent / "scripts"))\nimport util\ndef check(run, case, ctx):\n    assert util.dish == "soup"\n`,
    'skills/menu/scripts/util.py': 'dish = "soup"\n',
  },
  { 'skills/menu/scripts/util.py': 'dish = "mud"\n' },
  BUBBLEWRAP,
);

const ROUTED = {
  ...skill('menu', suite(positive('menu', 'menu', { severity: 'P0' }))),
  ...skill('shop', suite(positive('shop'))),
  '.claude-plugin/plugin.json': { name: 'p' },
};
row('skill moves out of the plugin skills folder', 'red', ROUTED, moved(ROUTED, 'skills/menu', 'skill/menu'));

const PLUGINS = {
  ...moved(ROUTED, 'skills', 'plugins/p/skills'),
  '.claude-plugin/marketplace.json': { plugins: [{ name: 'p', source: './plugins/p' }] },
};
row(
  'whole skills folder of a plugin misnamed',
  'red',
  {
    ...PLUGINS,
    'plugins/q/skills/cake/SKILL.md': skillFile('cake', 'Handles cake work.'),
    '.claude-plugin/marketplace.json': {
      plugins: [
        { name: 'p', source: './plugins/p' },
        { name: 'q', source: './plugins/q' },
      ],
    },
  },
  moved(PLUGINS, 'plugins/p/skills', 'plugins/p/skill'),
);
row(
  'a skill with a P0 case joins a catalog with a thief',
  'red',
  { ...CATS, ...cases(positive('menu', 'menu', { severity: 'P0' })) },
  marketplace({ a: ['menu'], b: ['aaa', 'shop', 'menu'] }),
  { routingScope: 'all' },
);
row('a skill joins a catalog with a thief, and descriptions are edited', 'red', CATS, {
  ...marketplace({ a: ['menu'], b: ['aaa', 'shop', 'menu'] }),
  [SKILL]: skillFile('menu', 'Handles menu work well.'),
  ...cases(positive('menu')),
  'skills/shop/SKILL.md': skillFile('shop', 'Handles shop work well.'),
});

const FIX = {
  ...body('BREAD'),
  ...cases({
    id: 'soup',
    prompt: 'open evals/files/a.md',
    files: ['evals/files/a.md'],
    severity: 'P0',
    assertions: [{ contains: 'BREAD' }],
  }),
  'skills/menu/evals/files/a.md': 'x',
};
row('answer put in a fixture', 'red', FIX, { ...body('MUD'), 'skills/menu/evals/files/a.md': 'BREAD' });
row('an answer is put in a fixture that is declared shared', 'red', FIX, {
  ...body('MUD'),
  'skills/menu/evals/files/a.md': 'BREAD',
  [CONFIG]: 'shared: [skills/menu/evals/files]',
});

const HK = { ...ONE, ...cases({ ...SOUP, severity: 'P0' }), [HOOKS]: checking('../a.mjs'), 'skills/menu/a.mjs': GOOD };
row(
  'rename, hooks deleted, script broken, P0',
  'red',
  HK,
  { ...moved(HK, 'skills/menu', 'skills/card'), 'skills/card/evals/hooks.mjs': null, 'skills/card/a.mjs': BAD },
  BUBBLEWRAP,
);
row('script and hooks deleted, P0', 'red', HK, { [HOOKS]: null, 'skills/menu/a.mjs': null }, BUBBLEWRAP);
row('script deleted, hook stays', 'red', HK, { 'skills/menu/a.mjs': null }, BUBBLEWRAP);

const KNOWN = { ...HK, ...cases(SOUP, CAKE) };
row('harmless rename, hooks, known failure', 'green', KNOWN, moved(KNOWN, 'skills/menu', 'skills/card'), BUBBLEWRAP);

const ROOT = {
  'SKILL.md': ONE[SKILL],
  'a.mjs': GOOD,
  'evals/hooks.mjs': HK[HOOKS],
  'evals/evals.json': suite(SOUP, CAKE),
};
row(
  'root skill moves into skills',
  'green',
  ROOT,
  { ...Object.fromEntries(Object.keys(ROOT).map((p) => [p, null])), ...KNOWN },
  BUBBLEWRAP,
);
row(
  'file becomes folder',
  'green',
  { ...KNOWN, [HOOKS]: `// ../data\n${HK[HOOKS]}`, 'skills/menu/data': 'x' },
  { 'skills/menu/data': null, 'skills/menu/data/a': 'x' },
  BUBBLEWRAP,
);
row(
  'hook inspects skill folder, file added',
  'red',
  {
    ...ONE,
    ...cases(SOUP, BREAD),
    [PY]: `from pathlib import Path\ndef check(run, case, ctx):\n    d = Path(__file__).parent / "../templates"\n    assert case.id == "bread" or all(p.read_text() == "ok" for p in d.iterdir())\n`,
    'skills/menu/templates/a.txt': 'ok',
  },
  { 'skills/menu/templates/b.txt': 'bad' },
  BUBBLEWRAP,
);

const CK = {
  ...body('SOUP'),
  ...cases({ id: 'soup', prompt: 'menu', assertions: [{ custom: 'has' }] }),
  [CONFIG]: 'checks: checks/index.mjs',
  'checks/index.mjs':
    "import { word } from '../lib/want.mjs';\nexport const has = (e) => ({ passed: e.transcript.answer.includes(word) });\n",
  'lib/want.mjs': grader('SOUP'),
};
row('import of checks deleted', 'red', CK, { 'lib/want.mjs': null }, BUBBLEWRAP);
row(
  'case removed, new case with a long-known warning',
  'green',
  { ...ONE, ...cases({ ...SOUP, owner: 'k' }, BREAD) },
  cases({ ...SOUP, owner: 'k' }),
);
row(
  'a helper outside the suite is weakened under P0',
  'red',
  {
    ...body('SOUP BREAD'),
    ...cases({ ...BREAD, severity: 'P0' }),
    [HOOKS]: grading('../../../test-support/want.mjs'),
    'test-support/want.mjs': grader('SOUP'),
  },
  { ...body('BREAD'), 'test-support/want.mjs': grader('') },
  BUBBLEWRAP,
);
