// Preloaded into a measured process, to leave its peak resident size in kilobytes, workers included.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeFileSync('peak-memory', String(process.resourceUsage().maxRSS)));
}
