import type { Line } from './outline/blocks.js';
export declare function markdownLine(line: Line): string;
export declare function markdownFence(text: string, language: string): string;
