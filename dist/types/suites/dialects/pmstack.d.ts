import type { Dialect } from '../dialect.js';
export declare const pmstack: Dialect;
