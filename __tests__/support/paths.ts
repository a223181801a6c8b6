import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(PROJECT, 'dist/cli.js');
export const ACTION = join(PROJECT, 'dist/action.js');
/** The only agents that tests run are the ones installed here. */
export const AGENTS = join(PROJECT, 'node_modules/.cache/agents');
