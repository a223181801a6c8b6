/** `Map.groupBy`, which Node 20 lacks. */
export declare function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]>;
