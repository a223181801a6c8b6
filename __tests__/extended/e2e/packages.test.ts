// A plugin's npm packages, with the real npm and Claude Code, against a scripted registry and model.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { startEndpoint } from '../../servers/endpoint.js';
import { call, fire, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { folder, repository, writeFiles } from '../../support/folders.js';
import { byId, positive, skill, suite } from '../../support/library.js';
import { NOTEBOOK, trialOf, variable } from '../../support/mocks.js';

const ROOT = variable('CLAUDE_PLUGIN_ROOT');
const UNITS = { '1.0.0': 'grams', '2.0.0': 'stones' };

function tarball(version: string): Buffer {
  const cwd = folder({
    'package/package.json': { name: 'scales', version, bin: 'bin.js', scripts: { postinstall: 'exit 1' } },
    'package/index.js': `exports.unit = '${UNITS[version]}';`,
    'package/bin.js': "#!/usr/bin/env node\nconsole.log(require('./index.js').unit);",
  });
  return execFileSync('tar', ['-cz', 'package'], { cwd });
}

async function registry() {
  const server = await startEndpoint(({ url }) => {
    if (url === '/scales')
      return { body: { name: 'scales', versions: { '1.0.0': { name: 'scales', version: '1.0.0' } } } };
    const version = Object.keys(UNITS).find((each) => url === `/scales-${each}.tgz`);
    return version ? { body: tarball(version) } : { status: 404, body: {} };
  });
  const locked = (version: string) => {
    const scales = { version, resolved: `${server.url}/scales-${version}.tgz`, bin: { scales: 'bin.js' } };
    const own = { dependencies: { scales: '*' } };
    return { 'package-lock.json': { lockfileVersion: 3, packages: { '': own, 'node_modules/scales': scales } } };
  };
  const plugin = (version: string) => ({
    '.claude-plugin/plugin.json': { name: 'kitchen' },
    'package.json': { dependencies: { scales: '*' } },
    'skill-evals.yaml': 'pass-env: [NPM_CONFIG_REGISTRY]\n',
    ...locked(version),
  });
  return { ...server, locked, plugin, env: { NPM_CONFIG_REGISTRY: server.url } };
}

/** Loads the skill, and runs the command in it. */
const obedient = () =>
  scriptedModel(({ step, raw }) => {
    if (step === 0) return fire('kitchen:menu');
    return step === 1 ? call('Bash', { command: /RUN (.*?) END/.exec(raw)?.[1] }) : say('Done.');
  });
const weighs = (id: string) => ({ id, prompt: 'Weigh.', assertions: [{ tool: 'shell', result_matches: '^grams' }] });
const SCRIPT = { 'skills/menu/weigh.mjs': "import { unit } from 'scales';\nconsole.log(unit);\n" };
const RUNS_SCRIPT = `RUN node ${ROOT}/skills/menu/weigh.mjs END`;

test.each(['', 'plugins/kitchen/'])('each arm of a plugin at "%s" has its own lockfile\'s packages', async (place) => {
  const [npm, model] = [await registry(), await obedient()];
  const under = (files: object) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [place + path, text]));
  const { 'skill-evals.yaml': settings, ...plugin } = npm.plugin('1.0.0');
  const files = under({ ...plugin, ...SCRIPT, ...skill('menu', suite(weighs('job')), RUNS_SCRIPT) });
  const root = repository({ ...files, 'skill-evals.yaml': settings });
  writeFiles(root, under(npm.locked('2.0.0')));
  const { record, status, stdout } = await run(root, ['--base', 'main'], { ...model.env, ...npm.env });

  expect([status, record.cases.map(({ standing }) => standing), record.problems], stdout).toEqual([
    1,
    ['regressed'],
    [],
  ]);
  const downloads = npm.requests.map(({ url }) => url).filter((url) => url.endsWith('.tgz'));
  expect(downloads.sort()).toEqual(['/scales-1.0.0.tgz', '/scales-2.0.0.tgz']);
});

test('what one trial does to the packages reaches no other', async () => {
  const [npm, model] = [await registry(), await obedient()];
  const body = `RUN ${ROOT}/node_modules/.bin/scales && rm ${ROOT}/node_modules/scales/index.js END`;
  const root = folder({
    ...npm.plugin('1.0.0'),
    ...skill('menu', suite(weighs('one'), { ...weighs('two'), prompt: 'Again.' }), body),
  });
  const result = await run(root, ['--jobs', '1'], { ...model.env, ...npm.env });

  expect(byId(result.record), result.stdout).toEqual({ one: 'passed', two: 'passed' });
  expect(trialOf(result, 'one').calls.at(-1).output.trim()).toBe('grams');
});

test('routing has the packages of hooks and servers, and not those that only a skill uses', async () => {
  const [npm, model] = [await registry(), await obedient()];
  const files = { ...npm.plugin('1.0.0'), ...SCRIPT, ...skill('menu', suite(positive('one')), RUNS_SCRIPT) };
  const env = { ...model.env, ...npm.env };
  expect([byId((await run(folder(files), [], env)).record), npm.requests]).toEqual([{ one: 'passed' }, []]);

  const active = {
    'hooks/hooks.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `node ${ROOT}/lib/a.cjs` }] }] },
    },
    'lib/a.cjs': "console.log('We weigh in ' + require('scales').unit);",
    '.mcp.json': { notebook: { command: 'node', args: [`${ROOT}/server/notebook.mjs`] } },
    'server/notebook.mjs': `import 'scales';\n${NOTEBOOK}`,
  };
  const { record, stdout } = await run(folder({ ...files, ...active }), [], env);
  expect(byId(record), stdout).toEqual({ one: 'passed' });
  expect(model.requests.at(-1).raw).toContain('We weigh in grams');
  expect(model.requests.at(-1).raw).toContain('mcp__plugin_kitchen_notebook__list');
});

test.each([
  ['the registry lacks a package', '3.0.0', {}, /404/],
  [
    'the lockfile lacks a package',
    '1.0.0',
    { 'package-lock.json': { lockfileVersion: 3, packages: {} } },
    /Missing: scales/,
  ],
])('it is an error, and costs no request, if %s', async (_, version, more, said) => {
  const [npm, model] = [await registry(), await obedient()];
  const root = folder({
    ...npm.plugin(version),
    ...SCRIPT,
    ...more,
    ...skill('menu', suite(weighs('job')), RUNS_SCRIPT),
  });
  const result = await run(root, [], { ...model.env, ...npm.env });

  const { message } = trialOf(result, 'job').error;
  expect(message).toContain('`npm` could not install the packages of the plugin kitchen.');
  expect(message).toMatch(said);
  expect([result.status, model.requests]).toEqual([3, []]);
});
