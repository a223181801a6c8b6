import { randomUUID } from 'node:crypto';
import { copyFile, mkdir, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Vendor } from '../../basics/vendor.js';
import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
import { DEFAULT_MODELS, isOpenAisOwn } from '../default-models.js';
import { gatewayOf, SLOW_REQUEST_MS, writeHome } from '../home.js';
import { OWN_CALL_VARIABLE } from '../own-call.js';
import { callLimitOf } from '../server-tools.js';

export const TITLE = 'OpenCode';
export const BUNDLED_SKILLS = ['customize-opencode'];

const SYSTEM_FILE = 'system-prompt.md';
const API_ROOTS: Record<Vendor, string> = { anthropic: '/v1', openai: '/v1', google: '/v1beta' };
/** Denying a tool would take it out of the request, and so change what is measured. Asking does not. */
const PERMISSIONS = { routing: 'ask', behavior: 'allow', answer: 'deny' };

const SLOW_REQUESTS = { timeout: SLOW_REQUEST_MS, headerTimeout: SLOW_REQUEST_MS, chunkTimeout: SLOW_REQUEST_MS };

/** OpenCode installs its plugin library from npm into each new home folder, unless it seems to be there. */
const NO_INSTALL = {
  '.config/opencode/node_modules/.keep': '',
  '.config/opencode/package-lock.json': { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } },
};

function permissionsOf({ mode, skills, bundledSkills }: SessionSetting): object {
  const all = PERMISSIONS[mode];
  const hidden = bundledSkills ? [] : BUNDLED_SKILLS.filter((name) => !skills.includes(name));
  if (mode === 'answer') return { '*': all };
  return {
    '*': all,
    skill: { '*': all, ...Object.fromEntries(hidden.map((name) => [name, 'deny'])) },
    // Nobody is there to answer these.
    ...{ question: 'deny', plan_enter: 'deny', plan_exit: 'deny', doom_loop: 'allow' },
  };
}

function configOf(setting: SessionSetting): object {
  const { vendor, baseUrl, token } = gatewayOf(TITLE, setting);
  const { model = DEFAULT_MODELS[vendor], system, home, selfHosted, servers = [] } = setting;
  const limit = selfHosted && { context: selfHosted.contextTokens ?? 0, output: selfHosted.replyTokens };
  const compatible = vendor === 'openai' && !isOpenAisOwn(model);
  const provider = compatible ? 'compatible' : vendor;
  const id = `${provider}/${model}`;
  return {
    // Left to itself it would send the prompt to a hosted model of its own, past the gateway.
    enabled_providers: [provider],
    model: id,
    small_model: id,
    provider: {
      [provider]: {
        ...(compatible && { npm: '@ai-sdk/openai-compatible' }),
        options: { baseURL: baseUrl + API_ROOTS[vendor], apiKey: token, ...(selfHosted && SLOW_REQUESTS) },
        models: { [model]: { limit } },
      },
    },
    agent: {
      title: { disable: true },
      build: { prompt: system && `{file:${join(home, SYSTEM_FILE)}}` },
    },
    mcp: Object.fromEntries(
      servers.map((each) => [
        each.name,
        // Each key that we leave out is taken from the workspace's server of that name, which may be switched off.
        { type: 'remote', url: each.url, enabled: true, oauth: false, timeout: callLimitOf(each) },
      ]),
    ),
    permission: permissionsOf(setting),
    experimental: { continue_loop_on_deny: true },
    share: 'disabled',
    snapshot: false,
  };
}

/** Writes what OpenCode reads from its home folder, and gives the command that starts it. */
export async function prepareCommand(file: string, ripgrep: string, setting: SessionSetting): Promise<Command> {
  const { home, system } = setting;
  const config = configOf(setting);
  await writeHome(home, { ...NO_INSTALL, [SYSTEM_FILE]: system });
  const tools = join(home, '.cache/opencode/bin');
  await mkdir(tools, { recursive: true });
  // Windows lets few users make links.
  await (process.platform === 'win32' ? copyFile : symlink)(ripgrep, join(tools, basename(ripgrep)));
  return {
    file,
    args: ['acp', '--pure'],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      // It talks to itself over a port on loopback, which other trials can reach.
      OPENCODE_SERVER_PASSWORD: randomUUID(),
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      // It opens no session if git says that its project lies in no folder. Once this fails, it drops git's answers.
      ...(setting.hasMockedPrograms && { [OWN_CALL_VARIABLE]: 'git rev-parse --git-common-dir' }),
    },
  };
}
