/** Where agent CLIs are installed. */
export declare function agentsFolder(env: NodeJS.ProcessEnv): string;
/** Where trial results and synthesised speech are kept. */
export declare function resultsFolder(env: NodeJS.ProcessEnv): string;
