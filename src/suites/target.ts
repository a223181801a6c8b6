/** What a suite evaluates when that is not a coding agent with skills. */
export type Target =
  | { kind: 'claude-session'; model?: string; systemPrompt?: string }
  | {
      kind: 'http';
      url: string;
      method: string;
      headers: Record<string, string>;
      requestTemplate: string;
      responsePath: string;
      requires: string[];
    }
  | { kind: 'script'; path: string; requires: string[] }
  /** A WebSocket bot. The case's conversation says how to reach or start it. */
  | { kind: 'bot' };
