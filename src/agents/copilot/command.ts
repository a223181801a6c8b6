import { join } from 'node:path';
import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
import { DEFAULT_MODELS, isOpenAisOwn } from '../default-models.js';
import { gatewayOf, writeHome } from '../home.js';
import { callLimitOf } from '../server-tools.js';
import { bashVariables } from './bash.js';
import { HOOK_FILES, hooksOf } from './hook.js';
import { shareServers } from './subagent-servers.js';

export const TITLE = 'Copilot CLI';
export const BUNDLED_SKILLS = ['customize-cloud-agent', 'discover-resources', 'github-pr-media'];

/** Given as a flag, since a plugin's server would replace one of that name in the usual file. */
const SERVERS_FILE = '.copilot/servers.json';

const MODE_FLAGS = {
  routing: [],
  behavior: ['--allow-all'],
  // An empty list would mean every tool.
  answer: ['--available-tools=none'],
};

/** Writes what Copilot CLI reads from its home folder, and gives the command that starts it. */
export async function prepareCommand(file: string, program: string, setting: SessionSetting): Promise<Command> {
  const { mode, home, effort, system, skills, bundledSkills, selfHosted, plugins = [], servers = [] } = setting;
  const { vendor, baseUrl, token } = gatewayOf(TITLE, setting);
  const model = setting.model ?? DEFAULT_MODELS[vendor];
  shareServers(setting);
  await writeHome(home, {
    '.copilot/settings.json': {
      disabledSkills: bundledSkills ? [] : BUNDLED_SKILLS.filter((name) => !skills.includes(name)),
      ...(mode === 'routing' && { hooks: hooksOf(home) }),
    },
    [SERVERS_FILE]: {
      mcpServers: Object.fromEntries(
        servers.map((each) => [each.name, { type: 'http', url: each.url, tools: ['*'], timeout: callLimitOf(each) }]),
      ),
    },
    ...(mode === 'routing' && HOOK_FILES),
    // Its own system prompt cannot be replaced, only added to.
    '.copilot/copilot-instructions.md': system,
  });
  return {
    file,
    args: ['--acp', '--no-auto-update', '--no-ask-user', ...MODE_FLAGS[mode]].concat(
      effort ? `--reasoning-effort=${effort}` : [],
      plugins.map(({ folder }) => `--plugin-dir=${folder}`),
      servers.length > 0 ? `--additional-mcp-config=@${join(home, SERVERS_FILE)}` : [],
    ),
    env: {
      COPILOT_HOME: join(home, '.copilot'),
      COPILOT_CLI_DIST_DIR: program,
      ...(await bashVariables(setting)),
      // No sign-in, telemetry, update check or GitHub server.
      COPILOT_OFFLINE: 'true',
      COPILOT_MODEL: model,
      COPILOT_PROVIDER_TYPE: vendor,
      COPILOT_PROVIDER_API_KEY: token,
      COPILOT_PROVIDER_BASE_URL: vendor === 'openai' ? `${baseUrl}/v1` : baseUrl,
      ...(selfHosted && { COPILOT_PROVIDER_MAX_OUTPUT_TOKENS: String(selfHosted.replyTokens) }),
      ...(selfHosted?.contextTokens && {
        COPILOT_PROVIDER_MAX_PROMPT_TOKENS: String(selfHosted.contextTokens - selfHosted.replyTokens),
      }),
      ...(vendor === 'openai' && { COPILOT_PROVIDER_WIRE_API: isOpenAisOwn(model) ? 'responses' : 'completions' }),
    },
  };
}
