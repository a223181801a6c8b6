/** The `offline` model: a server on loopback that answers Claude Code by word overlap. Its results are estimates. */
export declare function startOfflineModel(): Promise<{
    url: string;
    close(): void;
}>;
