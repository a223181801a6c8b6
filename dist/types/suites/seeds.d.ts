import * as z from 'zod';
import type { Case } from './case.js';
import type { Source } from './source.js';
export declare const inlineFileSchema: z.ZodObject<{
    path: z.ZodPreprocess<z.ZodString, unknown>;
    content: z.ZodOptional<z.ZodString>;
    source: z.ZodOptional<z.ZodPreprocess<z.ZodString, unknown>>;
}, z.core.$strip>;
export type Staging = Pick<Case, 'overlays' | 'fixtures' | 'fault'>;
/** Where a suite's relative paths may start, in the order of trying. */
export declare function startingFolders(source: Source, order: ('skill' | 'suite' | 'root')[]): string[];
/** Reads a case's `workspace` and `files`. What is missing becomes the case's fault, so that the others still run. */
export declare function readStaging(workspace: Source, files: Source | undefined, folders: string[]): Staging;
