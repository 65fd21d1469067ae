import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

/** Only what no test replaces: fake timers, for one, swap Date on the global object. */
const BUILT_INS = `Array ArrayBuffer BigInt Boolean DataView Error Float32Array Float64Array Int8Array Int16Array Int32Array
  JSON Map Math Number Object Promise Reflect RegExp Set String Symbol Uint8Array Uint16Array Uint32Array WeakMap WeakSet`;

/**
 * In Jest's context, each read of a global such as Math is a call into Node, which slows arithmetic many times over.
 * A constant of the same name is found first, and V8 optimises it as usual.
 */
export default class QuickGlobalsEnvironment extends TestEnvironment {
  constructor(...args) {
    super(...args);
    runInContext(`const { ${BUILT_INS.split(/\s+/).join(', ')} } = globalThis;`, this.getVmContext());
  }
}
