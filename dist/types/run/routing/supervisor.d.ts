import type { Ruling } from '../../agents/agent.js';
import type { ToolCall } from '../../agents/transcript.js';
import type { Settings } from '../../options/schema.js';
import type { Skill } from '../../skills/skill.js';
interface Scene {
    workspace: string;
    skillsFolder: string;
    installed: readonly Skill[];
    /** The skill that the case is about. */
    subject: string | null;
    settings: Pick<Settings, 'companion' | 'maxToolCalls' | 'maxInspectionCalls'>;
}
/** Rules on the tool calls of one routing trial: the agent may look around, and the trial stops at its decision. */
export declare class Supervisor {
    private readonly scene;
    fired: string | null;
    /** Whether `fired` is one of the installed skills. */
    ours: boolean;
    readonly unknown: string[];
    private calls;
    private inspections;
    private stopped;
    constructor(scene: Scene);
    rule(call: ToolCall): Ruling;
    private ruleOnSkill;
    private ruleOnTool;
    private count;
}
export {};
