import { join } from 'node:path';
import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
import { gatewayOf, SLOW_REQUEST_MS, writeHome } from '../home.js';
import { refuseOverrides } from '../workspace-settings.js';
import { serversConfig } from './servers.js';

const KEY_VARIABLE = 'CODEX_GATEWAY_KEY';

/** These reach OpenAI's servers beside the model, or keep a failed trial alive. */
const FEATURES_OFF = ['plugins', 'apps', 'api_key_model_discovery', 'unbounded_connection_retries'];
const TOOL_FEATURES = ['shell_tool', 'view_image', 'multi_agent', 'goals', 'sleep_tool', 'image_generation'];

/** `omit_skill_descriptions` keeps its default, so that the model sees the listing that a user's would. */
function configOf(setting: SessionSetting, baseUrl: string): string {
  const { mode, model, effort, bundledSkills, selfHosted } = setting;
  const off = [...FEATURES_OFF, ...(mode === 'answer' ? TOOL_FEATURES : [])];
  const config = {
    model,
    model_reasoning_effort: effort,
    model_provider: 'gateway',
    'model_providers.gateway.name': 'gateway',
    'model_providers.gateway.base_url': `${baseUrl}/v1`,
    'model_providers.gateway.env_key': KEY_VARIABLE,
    'model_providers.gateway.wire_api': 'responses',
    // The gateway retries for all workers together.
    'model_providers.gateway.request_max_retries': 0,
    'model_providers.gateway.stream_max_retries': 0,
    'model_providers.gateway.stream_idle_timeout_ms': selfHosted && SLOW_REQUEST_MS,
    model_context_window: selfHosted?.contextTokens,
    check_for_update_on_startup: false,
    'analytics.enabled': false,
    'skills.bundled.enabled': bundledSkills && mode !== 'answer',
    // A web search runs at the vendor, where it cannot be denied.
    ...(mode !== 'behavior' && { web_search: 'disabled' }),
    ...(mode === 'answer' && { 'skills.include_instructions': false, 'agents.enabled': false }),
    ...serversConfig(setting),
    ...Object.fromEntries(off.map((feature) => [`features.${feature}`, false])),
  };
  // JSON's strings, numbers and booleans are TOML's too.
  return Object.entries(config)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${JSON.stringify(value)}\n`))
    .join('');
}

/** Writes what Codex reads from its home folder, and gives the command that starts it. */
export async function prepareCommand(file: string, setting: SessionSetting): Promise<Command> {
  const { baseUrl, token } = gatewayOf('Codex', setting);
  refuseOverrides(setting, ['.codex/config.toml']);
  await writeHome(setting.home, { '.codex/config.toml': configOf(setting, baseUrl) });
  return { file, args: ['app-server'], env: { CODEX_HOME: join(setting.home, '.codex'), [KEY_VARIABLE]: token } };
}
