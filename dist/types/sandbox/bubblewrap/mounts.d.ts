import type { View } from '../view.js';
/** A contested path is mounted as an open file, so that what was checked is what is mounted. */
export declare function mountArguments(bwrap: string, { layers, links }: View, devices: string[]): {
    args: string[];
    descriptors: number[];
};
