declare module '*?url&inline' {
  const dataUrl: string;
  export default dataUrl;
}

/** This build of sql.js needs nothing of Node, and has the same types as the others. */
declare module 'sql.js/dist/sql-wasm-browser.js' {
  export { default } from 'sql.js';
}
