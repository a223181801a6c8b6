import { resolve } from 'node:path';
import type { Ruling } from '../../agents/agent.js';
import { readOnlyOperands } from '../../agents/read-only-command.js';
import type { ToolCall } from '../../agents/transcript.js';
import { isWithin } from '../../basics/paths.js';
import type { Firing } from '../../grade/grade-routing.js';
import type { Settings } from '../../options/schema.js';
import type { RoutingCap } from '../../record/trial.js';
import type { Skill } from '../../skills/skill.js';

/** They touch nothing: one loads other tools' definitions, and Gemini is told to set a caption with the other. */
const HARMLESS = new Set(['ToolSearch', 'update_topic']);

interface SupervisedTrial {
  workspace: string;
  skillsFolder: string;
  pluginFolder?: string;
  installed: readonly Skill[];
  /** The skill that the case is about. */
  subject: string | null;
  settings: Pick<Settings, 'companion' | 'maxToolCalls' | 'maxInspectionCalls'>;
}

/** The paths that a call reads, or undefined if it may do anything else. */
function pathsRead({ name, input }: ToolCall): string[] | undefined {
  if (name === 'shell') return readOnlyOperands(String(input.command));
  if (name === 'read') return [String(input.path)];
  if (name !== 'search') return undefined;
  const pattern = String(input.pattern ?? '');
  return [String(input.path ?? '.'), ...(/^[/~]|\.\.\//.test(pattern) ? [pattern] : [])];
}

/** Rules on the tool calls of one routing trial: the agent may look around, and the trial stops at its decision. */
export class Supervisor {
  /** The skills of the first reply that called any. */
  readonly fired: Firing[] = [];
  readonly unknown: string[] = [];
  /** The limit that ended the trial before any skill fired. */
  cap: RoutingCap | undefined;
  private calls = 0;
  private inspections = 0;
  private stopped = false;
  private byUser = false;

  constructor(private readonly trial: SupervisedTrial) {}

  rule(call: ToolCall): Ruling {
    if (this.stopped) {
      // What the model calls after the prompt has named a skill depends on how soon the turn ends.
      const sameReply = this.fired.length > 0 && this.byUser === (call.input.byUser === true);
      if (sameReply && call.name === 'skill') this.ruleOnSkill(call);
      return 'stop';
    }
    const ruling = call.name === 'skill' ? this.ruleOnSkill(call) : this.ruleOnTool(call);
    this.stopped = ruling === 'stop';
    return ruling;
  }

  private ruleOnSkill({ input }: ToolCall): Ruling {
    const { installed, subject, settings } = this.trial;
    const { name } = input;
    if (typeof name !== 'string') return this.count('deny');
    const ours = installed.some((skill) => skill.name === name && (skill.modelInvocable || input.byUser === true));
    if (!ours && input.bundled !== true) this.unknown.push(name);
    else if (name === subject || !settings.companion.includes(name)) {
      if (!this.fired.some((each) => each.name === name)) this.fired.push({ name, ours });
      this.byUser = input.byUser === true;
      return 'stop';
    } else if (++this.inspections <= settings.maxInspectionCalls) return 'deny';
    return this.count('deny');
  }

  private ruleOnTool(call: ToolCall): Ruling {
    const { workspace, skillsFolder, pluginFolder, settings } = this.trial;
    if (HARMLESS.has(call.nativeName)) return this.count('allow');
    const paths = pathsRead(call)?.map((path) => (path.startsWith('~') ? '' : resolve(workspace, path)));
    const isInPlugin = (path: string): boolean => pluginFolder !== undefined && isWithin(path, pluginFolder);
    const isInSkill = (path: string): boolean => isInPlugin(path) || isWithin(path, resolve(workspace, skillsFolder));
    if (!paths?.every((path) => isWithin(path, workspace) || isInPlugin(path))) return this.count('deny');
    if (!paths.some(isInSkill)) return this.count('allow');
    return ++this.inspections > settings.maxInspectionCalls ? this.stopAt('max-inspection-calls') : 'allow';
  }

  private count(ruling: Ruling): Ruling {
    return ++this.calls > this.trial.settings.maxToolCalls ? this.stopAt('max-tool-calls') : ruling;
  }

  private stopAt(cap: RoutingCap): Ruling {
    if (!this.stopped) this.cap = cap;
    return 'stop';
  }
}
