import {MessageChannel, Worker, workerData, type MessagePort} from 'node:worker_threads';
import {expose, wrap, type Endpoint, type Remote} from 'comlink';
import {packageFile} from '../base/package-files.js';

export type Thread<Api> = {
  /** Rejects if the thread dies first. */
  readonly call: <Result>(use: (remote: Remote<Api>) => Promise<Result>) => Promise<Result>;
  readonly stop: () => Promise<unknown>;
};

type Handover<Options> = {readonly port: MessagePort; readonly options: Options};

/** Starts one of the bundled `*-thread` programs. */
export function startThread<Api>(name: 'index-thread' | 'job-thread', options: unknown): Thread<Api> {
  const {port1, port2} = new MessageChannel();
  const worker = new Worker(packageFile('dist', `${name}.cjs`), {
    workerData: {port: port2, options} satisfies Handover<unknown>,
    transferList: [port2],
    execArgv: [],
  });
  const remote = wrap<Api>(port1 as unknown as Endpoint);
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
  expose(create(options), port as unknown as Endpoint);
}
