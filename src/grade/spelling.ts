// A check that was written for one agent has its names for tools and arguments. This gives any agent's call those names.
import type { ToolCall } from '../agents/transcript.js';
import type { Spelling } from '../suites/check.js';

/** By our name for a tool: that agent's names for it, and for those of our arguments that it calls otherwise. */
type Names = Record<string, [names: string[], renamed?: Record<string, string>]>;

const FILE = { path: 'file_path' };
const NAMES: Record<Spelling, Names> = {
  copilot: {
    shell: [['bash', 'powershell']],
    read: [['view']],
    write: [['create'], { content: 'file_text' }],
    edit: [['edit']],
    search: [['grep', 'glob', 'rg']],
    fetch: [['web_fetch']],
    'web-search': [['web_search']],
    agent: [['task']],
    skill: [['skill'], { name: 'skill' }],
    ask: [['ask_user']],
  },
  'claude-code': {
    shell: [['Bash', 'PowerShell']],
    read: [['Read'], FILE],
    write: [['Write'], FILE],
    edit: [['Edit', 'NotebookEdit'], FILE],
    search: [['Grep', 'Glob']],
    fetch: [['WebFetch']],
    'web-search': [['WebSearch']],
    agent: [['Agent', 'Task']],
    skill: [['Skill'], { name: 'skill' }],
    ask: [['AskUserQuestion']],
  },
};

/** A call as that agent would have made it. The first of `names` is the likeliest, and the last is the call's own. */
export interface SpeltCall {
  names: string[];
  input: Record<string, unknown>;
}

export function spell({ name, nativeName, input }: ToolCall, spelling: Spelling | undefined): SpeltCall {
  if (!spelling) return { names: [name, nativeName], input };
  const [, server, tool] = /^mcp__(.+?)__(.+)/.exec(name) ?? [];
  if (tool) return { names: spelling === 'copilot' ? [`${server}-${tool}`, nativeName] : [nativeName, name], input };
  const [names = [], renamed = {}] = Object.hasOwn(NAMES[spelling], name) ? (NAMES[spelling][name] ?? []) : [];
  // A search that is called `Glob` is no `grep`. The names for a subagent are old and new ones of the same tool.
  const same = name === 'agent' ? undefined : names.find((each) => each.toLowerCase() === nativeName.toLowerCase());
  const entries = Object.entries(input).flatMap(([key, value]): [string, unknown][] => {
    const theirs = Object.hasOwn(renamed, key) ? renamed[key] : undefined;
    if (theirs === undefined) return [[key, value]];
    return Object.hasOwn(input, theirs) ? [] : [[theirs, value]];
  });
  const spelt = Object.fromEntries(entries);
  // Copilot has no prefix for a plugin's skill.
  if (name === 'skill' && spelling === 'copilot') spelt.skill = input.name;
  return { names: [...(same ? [same] : names), nativeName], input: spelt };
}
