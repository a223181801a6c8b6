import { type Protocol } from './protocol.js';
export declare const askGoogle: Protocol;
