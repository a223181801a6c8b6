/** The command that a prompt starts with. An agent loads a skill of that name with no tool call. */
export declare function slashCommandOf(prompt: string): string | undefined;
/**
 * A prompt as it is typed into an agent. A command that is no skill, such as /model or /allow-all, would go to the CLI
 * and outlast the trial, so a zero-width space keeps it text.
 */
export declare function asTyped(prompt: string, skills: readonly string[]): string;
