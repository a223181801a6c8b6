import type { Settings } from '../options/schema.js';
import type { Mount } from './sandbox.js';
/** The real paths of what no trial may see: the checkout, `hidden`, the user's home, our cache and the runner's files. */
export declare function privatePaths(root: string, hidden: string[], env: NodeJS.ProcessEnv): string[];
/** The `mount` option. Throws `SetupError` for every mount and device that does not exist. */
export declare function extraMounts(settings: Pick<Settings, 'root' | 'mount' | 'device'>, env: NodeJS.ProcessEnv): Mount[];
