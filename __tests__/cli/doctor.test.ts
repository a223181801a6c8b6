import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findProgram } from '../../src/sandbox/probe.js';
import { MADE_UP_KEY, say } from '../servers/model.js';
import { cli, scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { AGENTS } from '../support/paths.js';

const BWRAP = findProgram('bwrap', process.env);

/** A folder of programs, each of which notes its arguments before it does what its script says. */
function programs(scripts: Record<string, string>) {
  const files = Object.entries(scripts).map(([name, script]) => [
    name,
    `#!/bin/sh\necho "$@" >> "$0.log"\n${script}\n`,
  ]);
  const bin = folder(Object.fromEntries(files));
  for (const name of Object.keys(scripts)) chmodSync(join(bin, name), 0o755);
  return bin;
}

/** With nothing on PATH, no agent and no key, but for what is given. */
async function doctor(args: string[], env: Record<string, string> = {}, root = folder()) {
  const result = await cli(root, ['doctor', ...args], { PATH: folder(), SKILL_EVALS_AGENTS: folder(), ...env });
  const report = args.includes('--json') ? JSON.parse(result.stdout) : {};
  const named = (name: string) =>
    [report.agents, report.keys, report.sandboxes].flat().find((each) => each.name === name);
  return { ...result, report, named };
}

describe.skipIf(process.platform === 'win32')('doctor', () => {
  it('says how to mend each thing on a bare machine, and exits with 2', async () => {
    const { status, stdout } = await doctor([]);
    expect(status).toBe(2);
    expect(stdout).toMatch(/no {2}codex +[\d.]+ is not installed.*\n +Install npm, .*`codex`.* Set OPENAI_API_KEY\./);
    expect(stdout).toMatch(/no {2}google +No key\.\n +Set GEMINI_API_KEY or GOOGLE_API_KEY\./);
    expect(stdout).toMatch(/no {2}bubblewrap .*\n +Install it/);
    expect(stdout).toMatch(/no {2}docker .*\n +Install Docker or Podman/);
    expect(stdout).toContain('Not ready to run. Mend: claude-code.');
  });

  it('finds an installed agent and a key from .env, calls no model and shows no secret', async () => {
    const model = await scriptedModel(() => say('Hello.'));
    const root = folder({ '.env': `ANTHROPIC_API_KEY=${MADE_UP_KEY}\nANTHROPIC_BASE_URL=${model.url}/hidden-path\n` });
    const { status, stdout } = await doctor([], { SKILL_EVALS_AGENTS: AGENTS }, root);
    expect(status).toBe(0);
    expect(stdout).toMatch(/ok {2}claude-code +[\d.]+ is at \/.*claude\. It uses anthropic\./);
    expect(stdout).toContain(`ANTHROPIC_API_KEY is set, for ${model.url}.`);
    expect(stdout).toContain('Ready to run. Trials would run with no sandbox.');
    expect(stdout).not.toMatch(new RegExp(`${MADE_UP_KEY}|hidden-path`));
    expect(model.requests).toEqual([]);
  });

  it('counts an agent that npm could install, and installs nothing', async () => {
    const env = { PATH: programs({ npm: '' }), SKILL_EVALS_AGENTS: folder(), OPENAI_API_KEY: MADE_UP_KEY };
    const { status, report, named } = await doctor(['--json', '--agent', 'codex', '--agent-version', '1.2.3'], env);
    expect(status).toBe(0);
    expect(report.agents.filter(({ usable }) => usable).map(({ name }) => name)).toEqual([
      'codex',
      'copilot',
      'opencode',
    ]);
    expect(named('codex').detail).toBe('1.2.3 will be installed on first use. It uses openai.');
    expect(named('copilot').detail).not.toContain('1.2.3');
    expect(existsSync(join(env.PATH, 'npm.log'))).toBe(false);
    expect(readdirSync(env.SKILL_EVALS_AGENTS)).toEqual([]);
  });

  it("judges readiness by skill-evals.yaml's agents and sandbox", async () => {
    const root = folder({ 'skill-evals.yaml': 'agent: [codex, gemini]\nsandbox: docker\n' });
    const { status, report } = await doctor(['--json'], { PATH: programs({ npm: '' }), OPENAI_API_KEY: 'k' }, root);
    expect(status).toBe(2);
    expect(report).toMatchObject({ ready: false, blockers: ['gemini', 'docker'] });
  });

  it('takes a sign-in for Claude Code alone, and a key with a bad address for nobody', async () => {
    const env = { CLAUDE_CODE_OAUTH_TOKEN: MADE_UP_KEY, OPENAI_API_KEY: MADE_UP_KEY, OPENAI_BASE_URL: 'nonsense' };
    const { report, named } = await doctor(['--json'], { PATH: programs({ npm: '' }), ...env });
    expect(report.agents.filter(({ usable }) => usable).map(({ name }) => name)).toEqual(['claude-code']);
    expect(named('openai')).toMatchObject({ usable: false, detail: expect.stringContaining('OPENAI_BASE_URL') });
  });

  it('asks a container engine, builds no image, and quotes a sandbox that cannot start', async () => {
    const PATH = programs({ docker: 'exit 1', podman: '', bwrap: 'echo "no user namespaces" >&2; exit 1' });
    const { named } = await doctor(['--json'], { PATH });
    expect(named('docker')).toMatchObject({ usable: true, detail: expect.stringContaining('podman') });
    expect(readFileSync(join(PATH, 'podman.log'), 'utf8')).toBe('info\n');
    expect(named('bubblewrap').usable).toBe(false);
    if (process.platform === 'linux') expect(named('bubblewrap').detail).toContain('no user namespaces');
  });

  it('is not ready where the network is to be cut off and nothing can do that', async () => {
    const env = { PATH: programs({ npm: '' }), ANTHROPIC_API_KEY: MADE_UP_KEY };
    expect((await doctor(['--json', '--network', 'none'], env)).report.blockers).toEqual(['network: none']);
  });

  it.runIf(BWRAP)('proves bubblewrap by running a process in it', async () => {
    const PATH = folder();
    symlinkSync(BWRAP ?? '', join(PATH, 'bwrap'));
    expect((await doctor(['--json'], { PATH })).named('bubblewrap').usable).toBe(true);
  });

  it('refuses an agent that does not exist', async () => {
    const { status, stderr } = await doctor(['--agent', 'codx']);
    expect(status).toBe(2);
    expect(stderr).toContain('Did you mean `codex`?');
  });
});
