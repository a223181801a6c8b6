import { join } from 'node:path';
import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
import { SLOW_REQUEST_MS, writeHome } from '../home.js';
import { pluginsIn } from '../plugin-data.js';
import { refuseOverrides } from '../workspace-settings.js';
import { serversConfig } from './servers.js';

/** Every tool call asks us for permission over standard input, so that we can rule on it before it runs. */
const HEADLESS = [
  ...['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'],
  ...['--permission-mode', 'default', '--permission-prompt-tool', 'stdio'],
  '--strict-mcp-config',
];

/** Denying every tool would take the tools out of the request, and so change what is measured. Asking does not. */
const ROUTING_SETTINGS = { permissions: { ask: ['*'] }, disableSkillShellExecution: true };

/** The hooks of plugins run, and those of the workspace's settings do not. */
const PLUGIN_HOOKS_ONLY = ['--managed-settings', JSON.stringify({ strictPluginOnlyCustomization: ['hooks'] })];

/** What a plugin's hooks add to the context can decide which skill fires, so they run in routing too. */
function routesWithHooks({ mode, plugins = [] }: SessionSetting): boolean {
  return mode === 'routing' && plugins.some((plugin) => plugin.hasHooks);
}

/** In behavior, a skill or the workspace's settings may bring hooks too. */
export function mayRunHooks(setting: SessionSetting): boolean {
  return setting.mode === 'behavior' || routesWithHooks(setting);
}

/** Hooks and servers find each other's files in one home folder. A sign-in's files must stay out of that. */
function homeOf({ home, serversHome, access }: SessionSetting): string {
  return (access?.via !== 'direct' && serversHome) || home;
}

/** Claude Code tells the model about its own cost cap, so it is given one only where no gateway can enforce it. */
export function ownCapOf({ access, maxCostUsd }: SessionSetting): number | undefined {
  return access?.via === 'direct' ? maxCostUsd : undefined;
}

function argumentsOf(setting: SessionSetting, systemFile: string): string[] {
  const { mode, model, effort, plugins = [], servers = [] } = setting;
  const cap = ownCapOf(setting);
  const settings = {
    // While planning, it would ask its vendor's safety check for permission, and not us. Other servers have none.
    useAutoModeDuringPlan: false,
    ...(mode === 'routing' && { ...ROUTING_SETTINGS, disableAllHooks: !routesWithHooks(setting) }),
    ...(!setting.bundledSkills && { enabledPlugins: { 'cc-plugin-plugin-authoring@builtin': false } }),
  };
  const args = [...HEADLESS, '--settings', JSON.stringify(settings)];
  if (model) args.push(`--model=${model}`);
  if (effort) args.push(`--effort=${effort}`);
  if (cap) args.push(`--max-budget-usd=${cap}`);
  if (mode === 'routing' || setting.access?.via === 'direct') args.push('--include-partial-messages');
  if (mode === 'answer') args.push('--tools=', '--disable-slash-commands');
  else {
    args.push(...plugins.map(({ folder }) => `--plugin-dir=${folder}`));
    if (servers.length > 0) args.push(`--mcp-config=${JSON.stringify(serversConfig(servers))}`);
  }
  if (routesWithHooks(setting)) args.push(...PLUGIN_HOOKS_ONLY);
  // A hook is told where the session's transcript lies, and may read it.
  args.push(mayRunHooks(setting) ? '--include-hook-events' : '--no-session-persistence');
  if (setting.system) args.push('--system-prompt-file', systemFile);
  return args;
}

/** Claude Code knows nothing of such a model, and would ask for its vendor's for side tasks and subagents. */
function selfHostedVariables({ selfHosted, model = '' }: SessionSetting): Record<string, string> {
  if (!selfHosted) return {};
  const tiers = ['HAIKU', 'SONNET', 'OPUS'].map((tier) => [`ANTHROPIC_DEFAULT_${tier}_MODEL`, model]);
  const timers = ['API_TIMEOUT_MS', 'CLAUDE_STREAM_FIRST_BYTE_TIMEOUT_MS', 'CLAUDE_STREAM_IDLE_TIMEOUT_MS'];
  return {
    ...Object.fromEntries([...tiers, ...timers.map((name) => [name, String(SLOW_REQUEST_MS)])]),
    API_FORCE_IDLE_TIMEOUT: '0',
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(selfHosted.replyTokens),
    ...(selfHosted.contextTokens && { CLAUDE_CODE_MAX_CONTEXT_TOKENS: String(selfHosted.contextTokens) }),
  };
}

function environmentOf(setting: SessionSetting): Record<string, string> {
  const { access, serversHome, bundledSkills } = setting;
  return {
    ...selfHostedVariables(setting),
    CLAUDE_CONFIG_DIR: join(homeOf(setting), '.claude'),
    ...(serversHome && { CLAUDE_CODE_PLUGIN_CACHE_DIR: pluginsIn(serversHome) }),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // These two keep the tools and the system prompt the same in every trial, for the vendor's prompt cache.
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
    CLAUDE_CODE_ATTRIBUTION_HEADER: '0',
    // A task that outlived its turn would add a turn of its own.
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    ...(!bundledSkills && { CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1' }),
    // After a refusal it would turn to another model, whose answer is not the one under test.
    CLAUDE_CODE_NO_MODEL_FALLBACK: '1',
    // The gateway retries for all workers together.
    CLAUDE_CODE_MAX_RETRIES: access?.via === 'gateway' ? '0' : '3',
    ...(access?.via === 'gateway'
      ? { ANTHROPIC_BASE_URL: access.baseUrl, ANTHROPIC_API_KEY: access.token }
      : access?.env),
  };
}

/** Hooks get only the settings that a user has saved. Some are secrets, so they stay off the command line. */
function userSettingsOf({ plugins = [] }: SessionSetting): object | undefined {
  const saved = plugins.flatMap(({ name, settings: options = {} }) =>
    Object.keys(options).length > 0 ? [[`${name}@inline`, { options }]] : [],
  );
  return saved.length > 0 ? { pluginConfigs: Object.fromEntries(saved) } : undefined;
}

/** Writes what Claude Code reads from its home folder, and gives the command that starts it. */
export async function prepareCommand(file: string, setting: SessionSetting): Promise<Command & { home: string }> {
  const systemFile = 'system-prompt.md';
  // It connects to no server but those that it is given.
  refuseOverrides({ ...setting, servers: [] }, ['.claude/settings.json', '.claude/settings.local.json']);
  await writeHome(setting.home, {
    ...(setting.access?.via === 'direct' && setting.access.files),
    [systemFile]: setting.system,
  });
  await writeHome(homeOf(setting), { '.claude/settings.json': userSettingsOf(setting) });
  const args = argumentsOf(setting, join(setting.home, systemFile));
  return { file, args, env: environmentOf(setting), home: homeOf(setting) };
}
