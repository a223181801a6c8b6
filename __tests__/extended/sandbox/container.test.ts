// A real engine, with real agents and a scripted model.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLAUDE_CODE } from '../../../src/agents/claude-code/package.js';
import { findProgram } from '../../../src/sandbox/probe.js';
import { describeContract } from '../../sandbox/contract.js';
import { open, outputOf, programs, shell } from '../../sandbox/setting.js';
import { call, MADE_UP_KEY, say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { ENGINE, engineEnv, IMAGE, NO_ENGINE } from '../../support/containers.js';
import { errands } from '../../support/errands.js';
import { folder, repository } from '../../support/folders.js';
import { byDescription, byId, negative, positive, skill, suite } from '../../support/library.js';
import { trialOf } from '../../support/mocks.js';
import { install, REAL_AGENTS } from '../agents/real-agents.js';

const SETTINGS = { sandbox: 'docker', sandboxImage: IMAGE } as const;
const BUILD_MS = 600_000;
const DOCKER = findProgram('docker', process.env);

describeContract('a real engine', { kind: 'docker', unavailable: NO_ENGINE, env: engineEnv, sandboxImage: IMAGE });

/** The engine's variables, with these programs first on `PATH`. */
function envWith(scripts: Record<string, string>) {
  const env = engineEnv();
  return { ...env, PATH: [programs(scripts), env.PATH].join(delimiter) };
}

describe('a container', () => {
  beforeEach(({ skip }) => skip(NO_ENGINE !== undefined, NO_ENGINE));

  test("its image is built once with the agent, which runs in place of the host's build", {
    timeout: BUILD_MS,
  }, async () => {
    const surroundings = { env: engineEnv(), agents: [CLAUDE_CODE] };
    await open(SETTINGS, surroundings);
    const progress = vi.fn();
    const opened = await open(SETTINGS, { ...surroundings, progress });
    expect(progress.mock.calls).toEqual([]);
    const modules = `/cache/claude-${CLAUDE_CODE.version}/node_modules`;
    for (const command of [
      { file: `${modules}/claude-code-darwin-arm64/claude`, args: ['--version'] },
      { file: process.execPath, args: [`${modules}/${CLAUDE_CODE.name}/index.js`, '--version'] },
    ]) {
      expect(await outputOf(shell(opened, '', command))).toBe(`${CLAUDE_CODE.version} (Claude Code)`);
    }
  });

  test.for(['open', 'none'])(
    'Claude Code is evaluated inside, with the network %s',
    { timeout: BUILD_MS },
    async (network) => {
      const checks = [{ file: 'seen.txt', contains: 'in a container, no checkout, no key' }];
      const evals = suite(positive('fill', 'Fill this pdf'), negative('poem', 'A poem'), {
        id: 'look',
        prompt: 'Look around',
        checks,
      });
      const root = repository(skill('pdf', evals));
      const look = [
        '[ "$container" = podman -o -e /.dockerenv ] && printf "in a container"',
        `[ -e ${root}/skills ] || printf ", no checkout"`,
        `env | grep -q ${MADE_UP_KEY} || printf ", no key"`,
      ];
      const model = await scriptedModel((request) => {
        if (!request.prompt.includes('Look around')) return byDescription(request);
        return request.step === 0 ? call('Bash', { command: `(${look.join('; ')}) > seen.txt` }) : say('Done.');
      });
      const flags = ['--sandbox', 'docker', '--network', network, ...(IMAGE ? ['--sandbox-image', IMAGE] : [])];
      const env = { ...engineEnv(), ...model.env };
      const { status, stdout, stderr, record } = await run(root, flags, env);
      expect(status, stdout + stderr).toBe(0);
      expect(byId(record)).toEqual({ fill: 'passed', poem: 'passed', look: 'passed' });
    },
  );

  test("Gemini CLI is the image's own, and its shell keeps variables and mocks", { timeout: BUILD_MS }, async () => {
    const gemini = REAL_AGENTS.find(({ name }) => name === 'gemini');
    await install(gemini);
    const command = 'echo $GITHUB_SHA; export PATH=/usr/bin:$PATH; uname; cat /proc/[0-9]*/cmdline | tr "\\0" " "';
    const model = await scriptedModel(({ step }) => (step === 0 ? gemini.actions.shell(command) : say('Done.')));
    const root = errands([{ id: 'look', mocks: { commands: { uname: 'MockOS' } } }]);
    const flags = ['--agent', 'gemini', '--sandbox', 'docker', ...(IMAGE ? ['--sandbox-image', IMAGE] : [])];
    const env = { ...engineEnv(), ...model.envOf.google, GITHUB_SHA: 'abc123' };
    const [{ output }] = trialOf(await run(root, [...flags, '--pass-env', 'GITHUB_SHA'], env), 'look').calls;
    expect(output).toContain('abc123\nMockOS');
    expect(output).toMatch(/\/bin\/gemini --acp/);
  });

  test("the engine's client is given neither our key nor the process's token", async () => {
    const log = join(folder(), 'log');
    const env = envWith({ [ENGINE]: `(echo "$*"; env) >> ${log}; exec ${findProgram(ENGINE, process.env)} "$@"` });
    const opened = await open(SETTINGS, { env: { ...env, ANTHROPIC_API_KEY: 'made-up-key' } });
    expect(await outputOf(shell(opened, 'echo $TOKEN', { env: { TOKEN: 'made-up-token' } }))).toBe('made-up-token');
    expect(readFileSync(log, 'utf8')).toContain('echo $TOKEN');
    expect(readFileSync(log, 'utf8')).not.toContain('made-up');
  });

  test("a PATH that a hook has set goes before the image's", async () => {
    const opened = await open(SETTINGS, { env: engineEnv() });
    const image = await outputOf(shell(opened, 'echo $PATH'));
    expect(await outputOf(shell(opened, 'echo $PATH', { env: { PATH: '/stubs' } }))).toBe(`/stubs:${image}`);
  });
});

describe("Docker's own client", () => {
  beforeEach(({ skip }) => skip(!DOCKER, '`docker` is not on PATH'));
  const withoutEngine = () => ({ DOCKER_HOST: `unix://${folder()}/docker.sock` });

  test.for(['auto', 'docker'] as const)('with no engine, %s goes on to Podman', async (sandbox, { skip }) => {
    skip(ENGINE !== 'podman', 'CONTAINER_ENGINE is not podman');
    const env = { ...envWith({ bwrap: 'exit 1', docker: `exec ${DOCKER} "$@"` }), ...withoutEngine() };
    const opened = await open({ ...SETTINGS, sandbox }, { env });
    expect([opened.kind, await outputOf(shell(opened, 'echo $container'))]).toEqual(['docker', 'podman']);
  });

  test("on Podman's socket, the checkout stays hidden inside a mount", async ({ skip }) => {
    skip(ENGINE !== 'podman', 'CONTAINER_ENGINE is not podman');
    const socket = join(folder(), 'podman.sock');
    const service = spawn(ENGINE, ['system', 'service', '--time=120', `unix://${socket}`], { stdio: 'ignore' });
    onTestFinished(() => void service.kill());
    // The image is built beforehand.
    await open(SETTINGS, { env: engineEnv() });
    await expect.poll(() => existsSync(socket), { timeout: 60_000 }).toBe(true);
    const data = folder({ file: 'data\n', 'checkout/answers': 'answer\n' });
    const env = { PATH: programs({}, ['docker']), DOCKER_HOST: `unix://${socket}` };
    const opened = await open({ ...SETTINGS, network: 'none', root: join(data, 'checkout'), mount: [data] }, { env });
    expect(await outputOf(shell(opened, `cat ${data}/file ${data}/checkout/answers`))).toBe('data');
  });

  test('with no engine and no Podman, `docker` is a set-up error, and `auto` says that there is no sandbox', async () => {
    const env = { PATH: programs({}, ['docker']), ...withoutEngine() };
    const reasons = /`docker info` failed: .*docker\.sock.*`podman` is not on PATH/s;
    const error = await open({ sandbox: 'docker' }, { env }).catch((thrown) => thrown);
    expect(error.problems).toMatchObject([
      { message: expect.stringMatching(reasons), remedy: expect.stringContaining('Install Docker or Podman') },
    ]);
    const progress = vi.fn();
    expect((await open({ sandbox: 'auto' }, { env, progress })).kind).toBe('none');
    expect(progress.mock.calls.join()).toMatch(reasons);
  });
});
