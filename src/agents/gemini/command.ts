import { join, relative } from 'node:path';
import { SetupError } from '../../basics/problem.js';
import type { Command } from '../../sandbox/sandbox.js';
import type { SessionSetting } from '../agent.js';
import { gatewayOf, writeHome } from '../home.js';
import { callLimitOf } from '../server-tools.js';
import { refuseOverrides } from '../workspace-settings.js';
import hideCi from './hide-ci.cjs?raw';
import { acceptedSubagents } from './subagents.js';

export const TITLE = 'Gemini CLI';
export const BUNDLED_SKILLS = ['skill-creator', 'antigravity-support'];
/** Gemini CLI's own default asks one model which other model to ask, so two trials might not share theirs. */
export const DEFAULT_MODEL = 'gemini-3.1-pro-preview';

const THINKING_LEVELS = ['minimal', 'low', 'medium', 'high'];
const SYSTEM_FILE = 'system-prompt.md';
const PRELOAD_FILE = '.gemini/hide-ci.cjs';
/** Gemini CLI will not read a file that git ignores, and a workspace's patterns can match the skills that we install. */
const IGNORE_FILE = 'skills.ignore';
const KEEP_SKILLS = '!/.agents/\n!/.agents/**\n';

/** Denying a tool would take it out of the request, and so change what is measured. Asking does not. */
const policy = (decision: string): string => `[[rule]]\ntoolName = "*"\ndecision = "${decision}"\npriority = 999\n`;
const POLICIES = {
  routing: policy('ask_user'),
  behavior: undefined,
  answer: policy('deny'),
};

function thinkingOf(effort: string): object {
  if (!THINKING_LEVELS.includes(effort)) {
    throw SetupError.of('effort', `${TITLE} has no effort "${effort}".`, `Use one of ${THINKING_LEVELS.join(', ')}.`);
  }
  const generateContentConfig = { thinkingConfig: { thinkingLevel: effort.toUpperCase() } };
  return { customOverrides: [{ match: { isChatModel: true }, modelConfig: { generateContentConfig } }] };
}

function settingsOf({ mode, effort, skills, bundledSkills, workspace, home, servers = [] }: SessionSetting): object {
  return {
    mcpServers: Object.fromEntries(
      servers.map((each) => [each.name, { type: 'http', url: each.url, timeout: callLimitOf(each) }]),
    ),
    context: { fileFiltering: { customIgnoreFilePaths: [relative(workspace, join(home, IGNORE_FILE))] } },
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
    // These attempts are for malformed and empty replies. When the gateway gives up, it does so with a final status.
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 3, retryFetchErrors: false },
    // Through a terminal it loses the end of a fast command's output.
    tools: { shell: { enableInteractiveShell: false } },
    skills: {
      enabled: mode !== 'answer',
      // Skills are disabled by name, so leave out any name that an installed skill has taken.
      disabled: bundledSkills ? [] : BUNDLED_SKILLS.filter((name) => !skills.includes(name)),
    },
    ...(effort && { modelConfigs: thinkingOf(effort) }),
  };
}

/** Writes what Gemini CLI reads from its home folder, and gives the command that starts it. */
export async function prepareCommand(script: string, setting: SessionSetting): Promise<Command> {
  const { mode, home, system, model = DEFAULT_MODEL } = setting;
  const { baseUrl, token } = gatewayOf(TITLE, setting);
  refuseOverrides(setting, ['.gemini/settings.json']);
  await writeHome(home, {
    '.gemini/settings.json': settingsOf(setting),
    '.gemini/policies/trial.toml': POLICIES[mode],
    '.gemini/acknowledgments/agents.json': acceptedSubagents(setting),
    [IGNORE_FILE]: KEEP_SKILLS,
    [SYSTEM_FILE]: system,
    [PRELOAD_FILE]: hideCi,
  });
  return {
    file: process.execPath,
    args: [
      `--require=${join(home, PRELOAD_FILE)}`,
      script,
      '--acp',
      `--model=${model}`,
      `--approval-mode=${mode === 'behavior' ? 'yolo' : 'default'}`,
    ],
    env: {
      GEMINI_CLI_HOME: home,
      GEMINI_API_KEY: token,
      GOOGLE_GEMINI_BASE_URL: baseUrl,
      // It loads no skill from a folder that it does not trust.
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
      ...(system && { GEMINI_SYSTEM_MD: join(home, SYSTEM_FILE) }),
    },
  };
}
