export const MAX_BYTES = 10 * 1024 * 1024;
export const MAX_CASES = 10_000;
export const MAX_DEPTH = 64;
export const MAX_ALIASES = 10_000;
