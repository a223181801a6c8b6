import type { Evidence } from './evidence.js';
/** All that the agent said and did. The prompt and the skill's own text are not its work, so they are left out. */
export declare function logsOf({ transcript, skillTexts }: Evidence): string;
