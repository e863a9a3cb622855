import {MessageChannel, parentPort, Worker, workerData, type MessagePort} from 'node:worker_threads';
import {expose, wrap, type Endpoint, type Remote} from 'comlink';
import {packageFile} from '../base/package-files.js';

export type Thread<Api> = {
  /** Rejects if the thread dies first. */
  readonly call: <Result>(use: (remote: Remote<Api>) => Promise<Result>) => Promise<Result>;
  readonly stop: () => Promise<unknown>;
};

/** `ended` holds 1 once the thread has run its last code. */
type Handover<Options> = {readonly port: MessagePort; readonly ended: Int32Array; readonly options: Options};

const LONGEST_ENDING_MS = 10_000;

/** Starts one of the bundled `*-thread` programs. */
export function startThread<Api>(name: 'index-thread' | 'job-thread', options: unknown): Thread<Api> {
  const {port1, port2} = new MessageChannel();
  const ended = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(packageFile('dist', `${name}.cjs`), {
    workerData: {port: port2, ended, options} satisfies Handover<unknown>,
    transferList: [port2],
    execArgv: [],
  });
  const remote = wrap<Api>(port1 as unknown as Endpoint);
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  worker.on('error', (error) => {
    death = error;
    for (const reject of waiting) reject(error);
  });
  // libsql aborts the whole process if its thread is stopped inside a call, so that thread is asked to end itself.
  const awaitEnd = (): void => {
    if (name !== 'index-thread' || death) return;
    worker.postMessage('end');
    Atomics.wait(ended, 0, 0, LONGEST_ENDING_MS);
  };
  process.on('exit', awaitEnd);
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
      process.off('exit', awaitEnd);
      awaitEnd();
      port1.close();
      return worker.terminate();
    },
  };
}

/** The other side of `startThread`. */
export function serve<Options>(create: (options: Options) => object): void {
  const {port, ended, options} = workerData as Handover<Options>;
  parentPort!.once('message', () => process.exit());
  process.on('exit', () => {
    Atomics.store(ended, 0, 1);
    Atomics.notify(ended, 0);
  });
  expose(create(options), port as unknown as Endpoint);
}
