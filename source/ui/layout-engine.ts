import {loadYoga, type Yoga} from 'yoga-layout/load';

/** In the bundle this stands in for `yoga-layout`, whose top-level await CommonJS cannot express. */
const engine = {} as Yoga;
export default engine;

export async function loadLayoutEngine(): Promise<void> {
  // It would fetch its own inlined WebAssembly, which loads Node's whole HTTP client: 35 ms.
  Reflect.deleteProperty(globalThis, 'fetch');
  Object.assign(engine, await loadYoga());
}
