/** A file's text, embedded in the bundle. */
declare module '*?raw' {
  const text: string;
  export default text;
}
