import { LIMITS } from '../../base/limits';
import { TEXT_LIMITS } from '../result';
import { MARK, STACK_OVERFLOW } from '../sandbox/protocol';

/** The name that stack traces give to the user's script. */
export const SCRIPT_NAME = 'evaluator.js';

/**
 * Runs inside the sandbox before the user's script. It gives a function of `print`, `send` and the seed, which sets up
 * the globals and returns the host's helpers. Texts cross as JSON, because the bridge cuts them at a NUL.
 */
export const PRELUDE = String.raw`(print, send, seed) => {
  'use strict';
  // A script may declare these names for its own ends.
  const { Array, ArrayBuffer, Error, JSON, Math, Number, Object, String } = globalThis;
  const { parse, stringify } = JSON;
  const { imul } = Math;
  const mark = ${JSON.stringify(MARK)};
  const tagOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

  let state = seed | 0;
  const reseed = (next) => { state = next | 0; };
  Math.random = () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 4294967296;
  };
  Math.random.reseed = reseed;

  const show = (value) => {
    try {
      const plain = typeof value === 'object' && ['Object', 'Array'].includes(tagOf(value));
      return plain ? stringify(value) : String(value);
    } catch {
      return '[' + tagOf(value) + ']';
    }
  };

  let room = ${TEXT_LIMITS.output + 1};
  const log = (...values) => {
    if (room <= 0) return;
    const line = (values.map(show).join(' ') + '\n').slice(0, room);
    room -= line.length;
    print(stringify(line));
  };
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };
  globalThis.module = { exports: (globalThis.exports = {}) };

  const explain = (thrown) => {
    if (!(thrown instanceof Error) && tagOf(thrown) !== 'Error') {
      const text = typeof thrown === 'string' ? thrown : (thrown?.message ?? thrown?.error);
      return typeof text === 'string' && text.trim() ? text : 'threw ' + (show(thrown).trim() || 'an empty text');
    }
    const message = String(thrown.message);
    // Only a candidate's files have names that begin with "./".
    const frames = Array.from(String(thrown.stack).matchAll(/[( ]\.\/(.+?):(\d+)/g), ([, file, line]) => file + ', line ' + line);
    if (frames.length > 0) return thrown.name + ': ' + message + ' (' + [...new Set(frames)].slice(0, 5).join('; called from ') + ')';
    if (!/^(Type|Reference|Range|Syntax|URI|Internal)Error$/.test(thrown.name)) {
      return message.trim() ? message : 'threw an error without a message';
    }
    const line = /${SCRIPT_NAME}:(\d+)/.exec(thrown.stack)?.[1];
    const cause = message === 'stack overflow' ? '${STACK_OVERFLOW}' : thrown.name + ': ' + message;
    return line ? cause + ' (line ' + line + ')' : cause;
  };

  const encode = (root) => {
    const path = [];
    const json = stringify(root, function (_, value) {
      if (typeof value === 'bigint') value = Number(value);
      if (typeof value === 'number') return value - value === 0 ? value : mark + value;
      if (typeof value === 'function') return mark + 'function';
      if (typeof value !== 'object' || value === null) return value;
      if (value instanceof Error) return explain(value);
      if (ArrayBuffer.isView(value)) value = Array.from(value);
      if (!Array.isArray(value) && tagOf(value) !== 'Object') return mark + tagOf(value);
      while (path.length > 0 && path[path.length - 1] !== this) path.pop();
      if (path.includes(value)) throw 'the result contains itself';
      if (path.push(value) > ${LIMITS.nesting}) throw 'the result nests deeper than the limit of ${LIMITS.nesting} levels';
      return value;
    }) ?? '';
    return json.slice(0, ${LIMITS.replyBytes + 1});
  };

  const job = { signal: { aborted: false }, report: (step, values) => send(encode([step, values])) };

  return {
    call: async (target, json, withJob) => encode(await target(...parse(json), ...(withJob ? [job] : []))),
    explain: (thrown) => stringify(explain(thrown).slice(0, ${TEXT_LIMITS.message + 1})),
  };
}`;
