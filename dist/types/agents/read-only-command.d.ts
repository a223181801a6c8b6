/**
 * Some agents list and search only through their shell. If a command does nothing but read, this gives its operands,
 * any of which may be a path. It gives undefined for all that it cannot prove harmless.
 */
export declare function readOnlyOperands(command: string): string[] | undefined;
