/** A file's text, embedded in the bundle. */
declare module '*?raw' {
  const text: string;
  export default text;
}

/** A module with all that it imports, as the text of one script for a browser. */
declare module '*?bundle' {
  const script: string;
  export default script;
}
