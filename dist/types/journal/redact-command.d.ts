/** A command with its inline variables, credential flags, headers and the credentials in its URLs hidden. */
export declare function redactCommand(command: string): string;
