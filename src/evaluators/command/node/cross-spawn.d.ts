/** Node's `spawn`, which on Windows also starts batch files such as `npm.cmd`. */
declare module 'cross-spawn' {
  export { spawn as default } from 'node:child_process';
}
