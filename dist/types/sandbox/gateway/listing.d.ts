/** Those of `skills` that a request lists by name alone; undefined if it lists no skills. */
export declare function undescribedIn(request: unknown, skills: string[]): string[] | undefined;
