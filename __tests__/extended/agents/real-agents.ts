// The five real CLIs, and how a model spells each common action for each of them.
import { claudeCode } from '../../../src/agents/claude-code/agent.js';
import { CLAUDE_CODE } from '../../../src/agents/claude-code/package.js';
import { codex } from '../../../src/agents/codex/agent.js';
import { CODEX } from '../../../src/agents/codex/package.js';
import { copilot } from '../../../src/agents/copilot/agent.js';
import { COPILOT } from '../../../src/agents/copilot/package.js';
import { gemini } from '../../../src/agents/gemini/agent.js';
import { GEMINI } from '../../../src/agents/gemini/package.js';
import { installAgent } from '../../../src/agents/install.js';
import { opencode } from '../../../src/agents/opencode/agent.js';
import { OPENCODE } from '../../../src/agents/opencode/package.js';
import { call, fire, type ModelReply, type ModelRequest, type Script, say } from '../../servers/model.js';
import { AGENTS } from '../../support/paths.js';

/** Paths are absolute. */
export interface Actions {
  fire(skill: string): ModelReply;
  read(path: string): ModelReply;
  search(pattern: string): ModelReply;
  shell(command: string): ModelReply;
  write(path: string, content: string): ModelReply;
  edit(path: string, from: string, to: string): ModelReply;
  delegate(prompt: string): ModelReply;
}

export const patch = (...lines: string[]) => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n');
/** Codex's current models call its tools from JavaScript. */
export const inScript = (tool: string, input: unknown) =>
  call('exec', `text(await tools.${tool}(${JSON.stringify(input)}))`);
const codexShell = (cmd: string) => inScript('exec_command', { cmd });

export const REAL_AGENTS = [
  {
    name: 'claude-code',
    create: claudeCode,
    package: CLAUDE_CODE,
    vendor: 'anthropic',
    actions: {
      fire,
      read: (file_path) => call('Read', { file_path }),
      search: (pattern) => call('Bash', { command: `grep -r ${pattern} .` }),
      shell: (command) => call('Bash', { command }),
      write: (file_path, content) => call('Write', { file_path, content }),
      edit: (file_path, old_string, new_string) => call('Edit', { file_path, old_string, new_string }),
      delegate: (prompt) => call('Agent', { description: 'Help', prompt }),
    } satisfies Actions,
  },
  {
    name: 'codex',
    create: codex,
    package: CODEX,
    vendor: 'openai',
    actions: {
      fire: (skill) => codexShell(`cat .agents/skills/${skill}/SKILL.md`),
      read: (path) => codexShell(`sed -n 1,200p ${path}`),
      search: (pattern) => codexShell(`rg -n ${pattern} .`),
      shell: codexShell,
      write: (path, content) => inScript('apply_patch', patch(`*** Add File: ${path}`, `+${content.trimEnd()}`)),
      edit: (path, from, to) => inScript('apply_patch', patch(`*** Update File: ${path}`, '@@', `-${from}`, `+${to}`)),
      delegate: (message) => call('collaboration.spawn_agent', { task_name: 'help', message, fork_turns: 'none' }),
    } satisfies Actions,
  },
  {
    name: 'gemini',
    create: gemini,
    package: GEMINI,
    vendor: 'google',
    actions: {
      fire: (name) => call('activate_skill', { name }),
      read: (file_path) => call('read_file', { file_path }),
      search: (pattern) => call('grep_search', { pattern }),
      shell: (command) => call('run_shell_command', { command }),
      write: (file_path, content) => call('write_file', { file_path, content }),
      edit: (file_path, old_string, new_string) =>
        call('replace', { file_path, old_string, new_string, instruction: 'Change it.' }),
      delegate: (prompt) => call('invoke_agent', { agent_name: 'generalist', prompt }),
    } satisfies Actions,
  },
  {
    name: 'copilot',
    create: copilot,
    package: COPILOT,
    vendor: 'anthropic',
    actions: {
      fire: (skill) => call('skill', { skill }),
      read: (path) => call('view', { path }),
      search: (pattern) => call('grep', { pattern }),
      shell: (command) => call('bash', { command, description: 'Run it' }),
      write: (path, file_text) => call('create', { path, file_text }),
      edit: (path, old_str, new_str) => call('edit', { path, old_str, new_str }),
      delegate: (prompt) => call('task', { name: 'help', description: 'Help', agent_type: 'general-purpose', prompt }),
    } satisfies Actions,
  },
  {
    name: 'opencode',
    create: opencode,
    package: OPENCODE,
    vendor: 'anthropic',
    actions: {
      fire: (name) => call('skill', { name }),
      read: (filePath) => call('read', { filePath }),
      search: (pattern) => call('grep', { pattern }),
      shell: (command) => call('bash', { command, description: 'Run it' }),
      write: (filePath, content) => call('write', { filePath, content }),
      edit: (filePath, oldString, newString) => call('edit', { filePath, oldString, newString }),
      delegate: (prompt) => call('task', { description: 'Help', subagent_type: 'general', prompt }),
    } satisfies Actions,
  },
] as const;

export type RealAgent = (typeof REAL_AGENTS)[number];

/** Installs it first, so that `PATH` is never searched for a copy. */
export async function install(real: RealAgent) {
  const env = { ...process.env, SKILL_EVALS_AGENTS: AGENTS };
  await installAgent(real.package, env, console.log);
  const agent = real.create({ env });
  await agent.prepare?.(console.log, new AbortController().signal);
  return agent;
}

/** Gives these replies to a prompt, one after another, and then says that it is done. */
export function inTurn(...replies: ModelReply[]): Script {
  return ({ step }) => replies[step] ?? say('Done.');
}

/** Each agent tells its model where it works. */
export function workspaceOf({ raw }: ModelRequest): string {
  return /(?:<cwd>|[Ww]orking directory: |Workspace Directories:\*\*\\n {2}- )(\/[^<\\"]+)/.exec(raw)?.[1] ?? '';
}
