import type { Document } from '../dialect.js';
import { type CustomTags } from './yaml.js';
/** Reads a JSON, YAML or CSV file as people save them. `suite` is as for `locate`. Throws `SetupError`. */
export declare function readDocument(root: string, path: string, suite?: string): Document;
/** Throws `SetupError`. */
export declare function parseDocument(path: string, text: string, customTags?: CustomTags): Document;
