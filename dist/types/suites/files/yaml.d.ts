import { type SchemaOptions } from 'yaml';
import type { Document } from '../dialect.js';
export type CustomTags = SchemaOptions['customTags'];
/** Reads YAML, allowing a colon in an unquoted value. Throws `SetupError`. */
export declare function parseYaml(path: string, text: string, customTags?: CustomTags): Document;
