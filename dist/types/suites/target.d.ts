/** What a suite evaluates when that is not a coding agent with skills. */
export type Target = {
    kind: 'claude-session';
    model?: string;
    systemPrompt?: string;
    requires: string[];
} | {
    kind: 'http';
    url: string;
    method: string;
    headers: Record<string, string>;
    requestTemplate: string;
    responsePath: string;
    requires: string[];
} | {
    kind: 'script';
    path: string;
    requires: string[];
}
/** A WebSocket bot. The case's conversation says how to reach or start it. */
 | {
    kind: 'bot';
};
export type TargetOf<Kind extends Target['kind']> = Extract<Target, {
    kind: Kind;
}>;
/** Where a task's input goes in an `http` target's address and body. */
export declare const INPUT: RegExp;
/** Replaces `${name}` and `$NAME` in a header's value. One that `read` does not know stays. */
export declare function fillVariables(text: string, read: (name: string) => string | undefined): string;
