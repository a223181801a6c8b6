import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { setUpBubblewrap } from '../../src/github/hosted-runner.js';
import { rootOnlyPaths } from '../../src/sandbox/bubblewrap/system.js';
import { say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { BWRAP, install, NO_BUBBLEWRAP, open, outputOf, programs, shell, standInEngine } from './setting.js';

const BROKEN = {
  bwrap: 'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1',
  docker: 'echo "no daemon" >&2; exit 1',
};

beforeEach(({ skip }) => skip(NO_BUBBLEWRAP !== undefined, NO_BUBBLEWRAP));

describe('choosing a sandbox', () => {
  test('auto takes bubblewrap where it starts, and asks no engine', async () => {
    const engine = standInEngine();
    const PATH = [programs({}, ['bwrap']), engine.env.PATH].join(delimiter);
    expect((await open({}, { env: { PATH } })).kind).toBe('bubblewrap');
    expect(engine.calls()).toEqual([]);
  });

  test('auto passes over what is installed and does not start', async () => {
    const { env } = standInEngine('podman');
    expect((await open({}, { env: { ...env, PATH: [programs(BROKEN), env.PATH].join(delimiter) } })).kind).toBe(
      'docker',
    );
  });

  const own = `${process.getuid?.()}:${process.getgid?.()}`;
  test.each([
    ['docker', 'Security Options:\n  seccomp', `--user ${own} --cap-drop`],
    ['docker', 'Security Options:\n  rootless', '--user 0:0 --cap-drop'],
    ['podman', 'host:\n  buildahVersion: 1.33\n  security:\n    rootless: true', `--user ${own} --userns keep-id`],
    ['docker', 'host:\n  buildahVersion: 1.33\n  security:\n    rootless: false', `--user ${own} --http-proxy=false`],
  ])("the user's id is mapped for %s that reports %j", async (name, info, flags) => {
    const engine = standInEngine(name, info);
    await open({ sandbox: 'docker' }, { env: engine.env });
    expect(engine.calls().find((call) => call.startsWith('run '))).toContain(flags);
  });

  test("an image's name cannot add a line to the recipe", async () => {
    const opening = open({ sandbox: 'docker', sandboxImage: 'node\nRUN true' }, { env: standInEngine().env });
    await expect(opening).rejects.toThrow('is not the name of an image');
  });

  test('auto falls back to none, says why, and leaves no folder', async () => {
    const progress = vi.fn();
    const [PATH, root, HOME, temporary] = [programs(BROKEN), folder(), folder(), folder()];
    const scratch = () => readdirSync(temporary).filter((name) => !name.startsWith('test-'));
    vi.stubEnv('TMPDIR', temporary);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await open({ root }, { env: { PATH, HOME }, progress })).kind).toBe('none');
    expect(progress.mock.calls.join()).toMatch(/no sandbox.*uid map.*no daemon.*`podman` is not on PATH/);
    expect(scratch()).toEqual([]);
  });

  test.each([
    ['bubblewrap', /uid map: Permission denied.*apparmor_restrict_unprivileged_userns=0/],
    ['docker', /no daemon.*Install Docker or Podman/],
  ] as const)('%s, asked for by name, fails with the reason and the remedy', async (sandbox, message) => {
    const opening = open({ sandbox }, { env: { PATH: programs(BROKEN) } });
    await expect(opening).rejects.toMatchObject({ name: 'SetupError', message: expect.stringMatching(message) });
  });

  test.each(['auto', 'none'] as const)(
    'a closed network is never left open for want of a sandbox: %s',
    async (sandbox) => {
      await expect(open({ sandbox, network: 'none' }, { env: { PATH: programs(BROKEN) } })).rejects.toThrow(
        'needs a sandbox',
      );
    },
  );

  test('every missing mount and device is named', async () => {
    const opening = open({ sandbox: 'bubblewrap', mount: ['data:rw', '~/models'], device: ['/dev/no-such-device'] });
    await expect(opening).rejects.toThrow(/\/data does not exist.*\/models does not.*no-such-device does not/s);
  });

  test('a `bwrap` in the checkout is not run through a relative entry of PATH', async () => {
    const PATH = join('../'.repeat(20), programs({ bwrap: 'exit 0' }));
    await expect(open({ sandbox: 'bubblewrap' }, { env: { PATH } })).rejects.toThrow('`bwrap` is not on PATH');
  });
});

describe('bubblewrap', () => {
  const sandbox = 'bubblewrap';

  test('a tool on PATH works with its libraries, and the rest of its folder and tools in the home stay hidden', async () => {
    const [prefix, HOME] = [
      folder({ 'lib/data': 'tool\n', 'lib/checkout/answers': 'answer\n', notes: 'notes\n' }),
      folder(),
    ];
    install(prefix, 'bin/tool', `cd ${prefix}; cat lib/data lib/checkout/answers notes`);
    install(HOME, 'bin/personal', 'echo personal');
    const PATH = [join(prefix, 'bin'), join(HOME, 'bin'), process.env.PATH].join(delimiter);
    const opened = await open({ sandbox, root: join(prefix, 'lib/checkout') }, { env: { PATH, HOME } });
    expect(await outputOf(shell(opened, 'tool; personal'))).toBe('tool');
  });

  test('a Node under the home works, and shows nothing else of the home', async () => {
    const HOME = folder({
      '.nvm/v22/lib/node_modules/npm/name': 'npm\n',
      '.nvm/secret': 'secret\n',
      '.npmrc': 'secret\n',
    });
    install(HOME, '.nvm/v22/bin/node', `cd ${HOME}; cat .nvm/v22/lib/node_modules/npm/name .nvm/secret .npmrc`);
    const { execPath } = process;
    onTestFinished(() => void Object.assign(process, { execPath }));
    process.execPath = join(HOME, '.nvm/v22/bin/node');
    const PATH = [join(HOME, '.nvm/v22/bin'), process.env.PATH].join(delimiter);
    expect(await outputOf(shell(await open({ sandbox }, { env: { PATH, HOME } }), 'node'))).toBe('npm');
  });

  test("the whole checkout and a runner's installation are hidden, and the runner's tools are not", async () => {
    const opt = folder({
      'repository/.git/config': 'token\n',
      'repository/answers': 'answer\n',
      'repository/part/SKILL.md': '',
      'runner/.runner': '',
      'runner/.credentials': 'token\n',
      'runner/_work/_temp/file': 'token\n',
      'runner/_work/_tool/python': 'tool\n',
    });
    const env = { RUNNER_TEMP: join(opt, 'runner/_work/_temp'), RUNNER_TOOL_CACHE: join(opt, 'runner/_work/_tool') };
    const opened = await open({ sandbox, root: join(opt, 'repository/part'), mount: [opt] }, { env });
    const script = `find ${opt} -type f | sort | xargs cat`;
    expect(await outputOf(shell(opened, script))).toBe('tool');
    expect(await outputOf(shell(opened, script, { readable: [join(opt, 'repository')] }))).toBe('answer\ntool');
  });

  test('a hidden folder under a system folder is empty', async () => {
    expect(readdirSync('/usr/share')).not.toEqual([]);
    const script = 'ls /usr/share; [ -w /usr/share ] || echo read-only';
    expect(await outputOf(shell(await open({ sandbox }, { hidden: ['/usr/share'] }), script))).toBe('read-only');
  });

  test('for root, what a system folder keeps from other users is hidden', () => {
    const etc = folder({ hosts: 'x', shadow: 'x', 'ssl/private/key': 'x', 'ssl/cert': 'x' });
    chmodSync(join(etc, 'shadow'), 0o640);
    chmodSync(join(etc, 'ssl/private'), 0o700);
    const uid = vi.spyOn(process, 'getuid').mockReturnValue(0);
    onTestFinished(() => uid.mockRestore());
    expect(rootOnlyPaths(etc)).toEqual([join(etc, 'shadow'), join(etc, 'ssl/private')]);
  });

  test('a workspace that is swapped for a link while the sandbox starts is not followed', async ({ skip }) => {
    skip(!execFileSync(BWRAP, ['--help']).includes('--bind-fd'), 'this bubblewrap cannot mount an open folder');
    const [scratch, outside] = [folder({ 'workspace/file': 'own' }), folder({ file: 'made-up-secret' })];
    const cwd = join(scratch, 'workspace');
    const swap = `case "$*" in *${cwd}*) mv ${cwd} ${scratch}/moved; ln -s ${outside} ${cwd};; esac`;
    const PATH = [programs({ bwrap: `${swap}; exec ${BWRAP} "$@"` }), process.env.PATH].join(delimiter);
    const opened = await open({ sandbox }, { env: { PATH } });
    await outputOf(shell(opened, 'true', { cwd: scratch }));
    expect(await outputOf(shell(opened, 'cat file', { cwd }))).toBe('own');
    expect(existsSync(join(scratch, 'moved'))).toBe(true);
  });

  test('the network is open by default', async () => {
    const { url } = await scriptedModel(() => say(''));
    const script = `node -e 'fetch("${url}").then((reply) => console.log(reply.status))'`;
    expect(await outputOf(shell(await open({ sandbox }), script))).toBe('404');
  });

  test('a device is there only when asked for', async () => {
    const device = join(folder({ gpu: '' }), 'gpu');
    const script = `[ -w ${device} ] && [ -d /sys/class ] && echo there`;
    expect(await outputOf(shell(await open({ sandbox }), script))).toBe('');
    expect(await outputOf(shell(await open({ sandbox, device: [device] }), script))).toBe('there');
  });

  test("a loader's variable reaches the command and not bubblewrap, and no other is on its command line", async () => {
    const log = join(folder(), 'log');
    const real = join(programs({}, ['bwrap']), 'bwrap');
    const spy = programs({ bwrap: `echo "[$LD_LIBRARY_PATH] $*" > ${log}; exec ${real} "$@"` });
    const opened = await open({ sandbox }, { env: { PATH: [spy, process.env.PATH].join(delimiter) } });
    const env = { LD_LIBRARY_PATH: '/libraries', TOKEN: 'made-up-token' };
    expect(await outputOf(shell(opened, 'echo $LD_LIBRARY_PATH $TOKEN', { env }))).toBe('/libraries made-up-token');
    expect(readFileSync(log, 'utf8')).toMatch(/^\[\] (?!.*made-up-token)/);
  });

  test('a process that is given a proxy still goes straight to the gateway', async () => {
    const env = { HTTPS_PROXY: 'http://proxy.invalid', NO_PROXY: 'inside.invalid' };
    const opened = await open({ sandbox, passEnv: Object.keys(env) }, { env });
    expect(await outputOf(shell(opened, 'echo $NO_PROXY'))).toBe('inside.invalid,127.0.0.1,localhost');
  });
});

describe('setting bubblewrap up on a runner', () => {
  const HOSTED = { RUNNER_ENVIRONMENT: 'github-hosted', RUNNER_OS: 'Linux' };

  async function setUp(runner: object, scripts: Record<string, string>, sudo = '') {
    const log = join(folder(), 'log');
    const PATH = programs({ ...scripts, sudo: `echo "$*" >> ${log}; ${sudo}` }, ['cp']);
    const progress = vi.fn();
    await setUpBubblewrap({ ...runner, PATH }, progress);
    return { commands: existsSync(log) ? readFileSync(log, 'utf8') : '', said: progress.mock.calls.join('\n') };
  }

  test('it is installed, after an update if the lists are stale, and then allowed its namespaces', async () => {
    const sudo = 'cd "$PATH"; case "$*" in *update) cp blocked package;; *install*) cp package bwrap;; esac';
    const { commands } = await setUp(HOSTED, { blocked: 'exit 1' }, sudo);
    expect(commands).toMatch(/^.*install.*bubblewrap\n.*update\n.*install.*bubblewrap\n.*sysctl -w .*userns=0\n$/);
  });

  test.each([
    ['it already works', HOSTED, { bwrap: 'exit 0' }],
    ['the runner is self-hosted', { ...HOSTED, RUNNER_ENVIRONMENT: 'self-hosted' }, {}],
    ['the runner is a Mac', { ...HOSTED, RUNNER_OS: 'macOS' }, {}],
  ])('nothing is changed where %s', async (_, runner, scripts) => {
    expect(await setUp(runner, scripts)).toEqual({ commands: '', said: '' });
  });

  test('a failure is told and not thrown', async () => {
    expect((await setUp(HOSTED, {}, 'echo no mirror >&2; exit 1')).said).toMatch(
      /Could not set bubblewrap up.*no mirror/s,
    );
  });
});
