import {MessageChannel, Worker, workerData, type MessagePort} from 'node:worker_threads';
import {expose, wrap, type Remote} from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import {packageFile} from '../base/package-files.js';

export type Thread<Api> = {
  /** Rejects if the thread dies first. */
  readonly call: <Result>(use: (remote: Remote<Api>) => Promise<Result>) => Promise<Result>;
  readonly stop: () => Promise<unknown>;
};

/** Node's default is several times this, and reads logs no faster. */
const YOUNG_HEAP_MB = 48;

type Handover<Options> = {readonly port: MessagePort; readonly options: Options};

// A port's own `addEventListener` makes Node load all of `fetch` for its events: 50 ms on each thread.
export const connectTo = <Api>(port: MessagePort): Remote<Api> => wrap<Api>(nodeEndpoint(port));
export const offerOn = (port: MessagePort, api: object): void => expose(api, nodeEndpoint(port));

/** Starts one of the bundled `*-thread` programs. */
export function startThread<Api>(name: 'index-thread' | 'job-thread', options: unknown): Thread<Api> {
  const {port1, port2} = new MessageChannel();
  const worker = new Worker(packageFile('dist', `${name}.cjs`), {
    workerData: {port: port2, options} satisfies Handover<unknown>,
    transferList: [port2],
    execArgv: [],
    resourceLimits: {maxYoungGenerationSizeMb: YOUNG_HEAP_MB},
  });
  const remote = connectTo<Api>(port1);
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  worker.on('error', (error: Error) => {
    death = error;
    for (const reject of waiting) reject(error);
  });
  return {
    call: (use) =>
      new Promise((resolve, reject) => {
        if (death) return reject(death);
        waiting.add(reject);
        void use(remote)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    stop() {
      port1.close();
      return worker.terminate();
    },
  };
}

/** The other side of `startThread`. */
export function serve<Options>(create: (options: Options) => object): void {
  const {port, options} = workerData as Handover<Options>;
  offerOn(port, create(options));
}
