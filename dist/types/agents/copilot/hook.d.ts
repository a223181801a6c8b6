export declare function hookFiles(): Record<string, string>;
export declare function hooksOf(home: string): object;
export declare function postRuling(home: string, ruling: {
    sessionId: string;
    toolName: string;
    toolArgs: unknown;
    allow: boolean;
}): void;
