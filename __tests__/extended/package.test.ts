import { execFile, execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { CLAUDE_CODE } from '../../src/agents/claude-code/package.js';
import { cleanEnv, scriptedModel } from '../support/cli.js';
import { commit, folder, git, writeFiles } from '../support/folders.js';
import { AGENTS, PROJECT } from '../support/paths.js';
import { RELEASE } from '../support/release.js';

const JOURNAL = 'skills/tides/evals/runs.jsonl';
const LONG = { timeout: 600_000 };
const exec = (file, args, cwd, env = cleanEnv()) =>
  execFileSync(file, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
/** npm needs this machine's registry settings. */
const npm = (cwd, ...args) => exec('npm', [...args, '--no-audit', '--no-fund'], cwd, process.env as never);
const versionOf = (name) =>
  JSON.parse(readFileSync(join(PROJECT, 'node_modules', name, 'package.json'), 'utf8')).version;

/** What a clone would hold if everything were committed. */
function checkout() {
  const root = folder();
  const files = git(PROJECT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
    .split('\0')
    .filter(Boolean);
  for (const path of [...files.filter((file) => !/^(dist|__tests__)\//.test(file)), 'dist']) {
    cpSync(join(PROJECT, path), join(root, path), { recursive: true });
  }
  return root;
}

const SOURCES = {
  'npm pack': () => {
    const root = checkout();
    return join(root, npm(root, 'pack', '--silent').trim());
  },
  'a git URL': () => {
    const root = checkout();
    git(root, 'init', '-qb', 'main');
    commit(root);
    return `git+${pathToFileURL(root)}`;
  },
};

const EXAMPLES = [...readFileSync(join(PROJECT, 'docs/library.md'), 'utf8').matchAll(/```ts\n([\s\S]*?)```/g)];
const CUSTOM_CHECK = readFileSync(join(PROJECT, 'docs/writing-evals.md'), 'utf8').match(/```ts\n([\s\S]*?)```/)[1];
/** What each example prints, in the page's order. */
const PRINTED = [
  /^(passed\n){15}pass /,
  /^45 trials of 15 cases\n/,
  /^write-skill-evals is valid\nNo skill is called no-such-skill\.$/m,
  /^fail: 1 case failed\.\n$/,
  /^### .*\[Full report\]\(https:\/\/example\.com\/skills\.html\)/s,
  /^[\d-]{10}: 2 passed, 1 failed\n/,
];

test.each(Object.keys(SOURCES))(
  "installed from %s, the CLI runs the demo and the docs' programs type-check and run",
  LONG,
  (source) => {
    const strict = {
      strict: true,
      skipLibCheck: false,
      exactOptionalPropertyTypes: true,
      noUncheckedIndexedAccess: true,
    };
    const consumer = folder({
      'package.json': { type: 'module', private: true },
      'tsconfig.json': {
        compilerOptions: { ...strict, module: 'nodenext', target: 'es2023', types: ['node'], noEmitOnError: true },
        include: ['*.ts'],
      },
      'check.ts': CUSTOM_CHECK,
      ...Object.fromEntries(EXAMPLES.map(([, program], index) => [`example-${index}.ts`, program])),
    });
    npm(consumer, 'install', SOURCES[source](), `@types/node@${versionOf('@types/node')}`);
    const tsc = () => exec(process.execPath, [join(PROJECT, 'node_modules/typescript/bin/tsc')], consumer);

    expect(exec(join(consumer, 'node_modules/.bin/skill-evals'), ['demo', '--output', folder()], consumer)).toContain(
      'Regressed',
    );

    tsc();
    cpSync(join(consumer, 'node_modules/skill-evals/skills'), join(consumer, 'skills'), { recursive: true });
    cpSync(join(RELEASE, 'shards'), join(consumer, 'shards'), { recursive: true });
    cpSync(join(RELEASE, 'repository', JOURNAL), join(consumer, JOURNAL));
    const printed = EXAMPLES.map((_, index) => exec(process.execPath, [`example-${index}.js`], consumer));
    expect(printed).toEqual(PRINTED.map((pattern) => expect.stringMatching(pattern)));
    expect(readFileSync(join(consumer, 'skills.html'), 'utf8')).toMatch(/^<!doctype html>/);
    expect(readFileSync(join(consumer, 'skills.xml'), 'utf8')).toContain('<testsuites name="skill-evals" tests="16"');

    writeFiles(consumer, { 'main.ts': "import { evaluate } from 'skill-evals';\nawait evaluate({ mode: 'all' });\n" });
    expect(tsc).toThrow();
  },
);

test.each(Object.keys(SOURCES))('installed globally from %s, the CLI runs the demo anywhere', LONG, (source) => {
  const prefix = folder();
  npm(folder(), 'install', '--global', '--prefix', prefix, SOURCES[source]());
  expect(exec(join(prefix, 'bin/skill-evals'), ['demo', '--output', folder()], folder())).toContain('Regressed');
});

test('`npm run demo` works in a clone with no node_modules', LONG, () => {
  expect(exec('npm', ['run', 'demo', '--', '--output', folder()], checkout())).toContain(
    'base 6 of 6, this change 0 of 6',
  );
});

test('the bundles run on Node 24', (context) => {
  const node = process.env.NODE_24 ?? context.skip('NODE_24 does not name a Node 24 executable.');
  const root = checkout();
  expect(exec(node, ['--version'], root)).toMatch(/^v24\./);
  expect(exec(node, ['dist/cli.js', 'demo', '--output', folder()], root)).toContain('Regressed');
  const program = "import('./dist/index.js').then((library) => console.log(Object.keys(library).sort().join()))";
  expect(exec(node, ['-e', program], root)).toBe(
    'SetupError,coverage,evaluate,improve,list,merge,plan,readJournal,readRunRecord,regrade,renderHtml,renderJUnit,renderMarkdown,validate\n',
  );
});

test("the product's skills install as a Claude Code plugin", async () => {
  const claude = CLAUDE_CODE.locate(join(AGENTS, `claude-${CLAUDE_CODE.version}`, 'node_modules'));
  const model = await scriptedModel(() => ({ text: 'Done.' }));
  const env = cleanEnv({ ...model.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' });
  const [root, work] = [folder(), folder()];
  for (const name of ['skills', '.claude-plugin']) cpSync(join(PROJECT, name), join(root, name), { recursive: true });
  exec(claude, ['plugin', 'marketplace', 'add', root], work, env);
  exec(claude, ['plugin', 'install', 'skill-evals@skill-evals'], work, env);
  await new Promise((resolve) => execFile(claude, ['-p'], { cwd: work, env }, resolve).stdin.end('Hello'));
  expect(
    Object.keys(model.requests[0].skills)
      .filter((name) => name.startsWith('skill-evals:'))
      .sort(),
  ).toEqual(['skill-evals:review-eval-failures', 'skill-evals:run-skill-evals', 'skill-evals:write-skill-evals']);
});
