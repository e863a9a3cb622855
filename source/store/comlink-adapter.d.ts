// Comlink's own types for this file are named `.d.ts`, where TypeScript looks for `.d.mts`.
declare module 'comlink/dist/esm/node-adapter.mjs' {
  export default function nodeEndpoint(port: import('node:worker_threads').MessagePort): import('comlink').Endpoint;
}
