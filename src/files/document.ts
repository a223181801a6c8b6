/** Keys and indexes that lead to a value in a document. */
export type Pointer = readonly PropertyKey[];

/** A parsed JSON, YAML or CSV file. */
export interface Document {
  /** Relative to the root, with forward slashes. */
  path: string;
  /** Decoded, with no byte-order mark and with LF line ends. */
  text: string;
  /** A YAML tag that only one dialect knows, such as `!include`, leaves its plain value here. */
  value: unknown;
  /** The first line of YAML that was read only by forgiving an unquoted colon. */
  forgivenLine?: number;
  lineOf(pointer: Pointer): number | undefined;
}
