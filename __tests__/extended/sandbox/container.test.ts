import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { describeContract } from '../../sandbox/contract.js';
import { install, NO_BUBBLEWRAP, open, outputOf, shell, standInEngine } from '../../sandbox/setting.js';
import { folder } from '../../support/folders.js';

describeContract('a stand-in engine', { kind: 'docker', unavailable: NO_BUBBLEWRAP, env: () => standInEngine().env });

describe('a container', () => {
  const sandbox = 'docker';
  const agents = [{ name: '@vendor/agent', version: '1.2.3', command: 'agent' }];
  const own = `${process.getuid?.()}:${process.getgid?.()}`;

  test("its image is built once with the agent, which runs in place of the host's build", async () => {
    const engine = standInEngine();
    install(engine.state, 'installed/agent', 'echo "from the image: $*"');
    const progress = vi.fn();
    await open({ sandbox, sandboxImage: 'example.invalid/base:1' }, { env: engine.env, agents, progress });
    const opened = await open(
      { sandbox, sandboxImage: 'example.invalid/base:1' },
      { env: engine.env, agents, progress },
    );
    expect(readFileSync(join(engine.state, 'Dockerfile'), 'utf8')).toBe(
      'FROM example.invalid/base:1\nUSER root\nRUN ["npm","install","--global","@vendor/agent@1.2.3"]\n',
    );
    expect([progress.mock.calls.length, engine.calls().filter(({ args }) => args[0] === 'build').length]).toEqual([
      1, 1,
    ]);
    const modules = '/cache/agent-1.2.3/node_modules';
    for (const command of [
      { file: `${modules}/agent-darwin-arm64/agent`, args: ['-p'] },
      { file: process.execPath, args: [`${modules}/@vendor/agent/index.js`, '-p'] },
    ]) {
      expect(await outputOf(shell(opened, '', command))).toBe('from the image: -p');
    }
  });

  test.each([
    ['docker', 'Security Options:\n  seccomp', `--user ${own} --cap-drop`],
    ['docker', 'Security Options:\n  rootless', '--user 0:0 --cap-drop'],
    ['podman', 'host:\n  buildahVersion: 1.33\n  security:\n    rootless: true', `--user ${own} --userns keep-id`],
    ['docker', 'host:\n  buildahVersion: 1.33\n  security:\n    rootless: false', `--user ${own} --http-proxy=false`],
  ])("the user's id is mapped for %s that reports %j", async (name, info, flags) => {
    const engine = standInEngine(name, info);
    await open({ sandbox }, { env: engine.env });
    expect(
      engine
        .calls()
        .find(({ args }) => args[0] === 'run')
        .args.join(' '),
    ).toContain(flags);
  });

  test("the engine's client is given neither our key nor the process's token", async () => {
    const engine = standInEngine();
    const opened = await open({ sandbox }, { env: { ...engine.env, ANTHROPIC_API_KEY: 'made-up-key' } });
    expect(await outputOf(shell(opened, 'echo $TOKEN', { env: { TOKEN: 'made-up-token' } }))).toBe('made-up-token');
    expect(JSON.stringify(engine.calls())).not.toContain('made-up');
  });

  test('Podman is told not to copy a hidden folder into its cover', async () => {
    const engine = standInEngine('podman', 'buildahVersion: 1.33');
    const data = folder({ 'checkout/answers': '' });
    await open({ sandbox, root: join(data, 'checkout'), mount: [data] }, { env: engine.env });
    expect(engine.calls().find(({ args }) => args[0] === 'run').args).toContain(
      `type=tmpfs,target=${data}/checkout,notmpcopyup`,
    );
  });

  test("a PATH that a hook has set goes before the image's", async () => {
    const opened = await open({ sandbox }, { env: standInEngine().env });
    expect(await outputOf(shell(opened, 'echo $PATH', { env: { PATH: '/stubs' } }))).toMatch(/^\/stubs:\/installed:/);
  });

  test('its network is closed only when that is asked for', async () => {
    const engine = standInEngine();
    for (const network of ['open', 'none'] as const) await open({ sandbox, network }, { env: engine.env });
    const runs = engine.calls().filter(({ args }) => args[0] === 'run');
    expect(runs.map(({ args }) => args.join(' ').includes('--network none'))).toEqual([false, true]);
  });

  test("an image's name cannot add a line to the recipe", async () => {
    const opening = open({ sandbox, sandboxImage: 'node\nRUN true' }, { env: standInEngine().env });
    await expect(opening).rejects.toThrow('is not the name of an image');
  });
});
