import * as z from 'zod';
import type { Problem } from '../../problem.js';
import type { Document, Pointer } from '../dialect.js';
/** A key that is written with no value counts as absent. */
export declare function mapping<T extends z.ZodRawShape>(shape: T): z.ZodType<z.output<z.ZodObject<T>>>;
/** `locate` leads from a path in the value to where that is written in the file. */
export declare function readKeys<T>(schema: z.ZodType<T>, value: unknown, file: Pick<Document, 'path' | 'lineOf'>, report: (problem: Problem) => void, locate?: (path: Pointer) => Pointer): T | undefined;
