// A session with one plugin, `sea`: two skills, of which one has another name in its frontmatter, and a command.
import type { Agent, Ruling } from '../../../src/agents/agent.js';
import type { ToolCall } from '../../../src/agents/transcript.js';
import { type Files, folder, skillFile } from '../../support/folders.js';
import { BODY, DESCRIPTIONS, openSession } from './open-session.js';

export const runs = (command: string) => [{ hooks: [{ type: 'command', command }] }];
export const says = (hookEventName: string, output: object) => ({
  [hookEventName]: runs(`echo '${JSON.stringify({ hookSpecificOutput: { hookEventName, ...output } })}'`),
});
export const START = says('SessionStart', { additionalContext: 'FROM-THE-START-HOOK' });
export const ALLOW = {
  ...says('PreToolUse', { permissionDecision: 'allow' }),
  ...says('PermissionRequest', { decision: { behavior: 'allow' } }),
};
export const stopAtSkill = ({ name }: ToolCall): Ruling => (name === 'skill' ? 'stop' : 'deny');

type Options = { hooks?: object; own?: Files } & Partial<Parameters<typeof openSession>[1]>;

export function openWithPlugin(agent: Agent, { hooks, own, ...given }: Options = {}) {
  const plugin = folder({
    '.claude-plugin/plugin.json': { name: 'sea' },
    'skills/tides/SKILL.md': skillFile('tide-table', DESCRIPTIONS.tides, BODY),
    'skills/knots/SKILL.md': skillFile('knots', DESCRIPTIONS.knots, BODY),
    'commands/clear.md': 'TEXT-OF-THE-COMMAND',
    ...(hooks && { 'hooks/hooks.json': { hooks } }),
    ...own,
  });
  const plugins = [{ name: 'sea', folder: plugin, skills: ['tides', 'knots'], commands: ['clear'], hasHooks: !!hooks }];
  return openSession(agent, { vendor: 'anthropic', aliases: new Map([['tide-table', 'tides']]), plugins, ...given });
}
