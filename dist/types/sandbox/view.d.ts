import type { Launch, Mount } from './sandbox.js';
/** A `contested` mount lies where another sandboxed process can write, and so swap it for a link at any moment. */
type Layer = (Mount & {
    contested: boolean;
}) | {
    path: string;
    access: 'hidden';
    folder: boolean;
};
/** What a sandboxed process sees of the host's files. Later layers lie over earlier ones. */
export interface View {
    layers: Layer[];
    /** Paths that were asked for by another name than their real one. */
    links: {
        path: string;
        target: string;
    }[];
}
export declare function realPath(path: string): string | undefined;
export declare function readOnly(paths: string[]): Mount[];
/** The folders above a path, from the outermost. */
export declare function parentsOf(path: string): string[];
/** Gives each launch its view. It remembers where processes could write, since they may have left links there. */
export declare function createViewer(shared: Mount[], hidden: string[]): (launch: Launch) => View;
export {};
