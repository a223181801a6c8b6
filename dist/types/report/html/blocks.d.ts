import type { Block, Line } from '../outline/blocks.js';
export declare function lineHtml(line: Line): string;
export declare function more(count: number, where: string): string;
/** A table scrolls by itself on a phone, and so must be reachable by keyboard. */
export declare function scrolling(table: string): string;
export declare function blocksHtml(blocks: Block[]): string;
