import type { CaseFacts } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
export type Shard = NonNullable<RunRecord['shard']>;
/** A selected case before it is given a column, so that its columns cannot be parted. */
export interface Shardable {
    facts: Omit<CaseFacts, 'column'>;
    suite: {
        hooks?: string;
    };
}
/** Names the kind of runner that a case needs. */
export type GroupOf<T> = (selected: T) => string;
/** The most jobs in a GitHub matrix. */
export declare const MOST_SHARDS = 256;
/** Reads `I/N`. */
export declare function parseShard(text: string): Shard;
/** In routing trials. */
export declare function weightOf({ facts }: Shardable): number;
/** The cases of one shard, each with its position in the whole run. */
export declare function shardOf<T extends Shardable>(cases: readonly T[], { index, count }: Shard, groupOf?: GroupOf<T>): T[];
/**
 * Deals the cases into `count` shards of about equal weight, the same way on every machine. A shard may be empty.
 * No shard holds cases of two groups, unless there are fewer shards than groups.
 */
export declare function splitCases<T extends Shardable>(cases: readonly T[], count: number, groupOf?: GroupOf<T>): T[][];
