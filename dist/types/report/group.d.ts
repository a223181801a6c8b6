/** The groups without their keys, in the order in which each first appears. */
export declare function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => string): [T, ...T[]][];
