#!/usr/bin/env node
const OLDEST_NODE = 26;

// Each branch loads only what it needs: start-up time is most of what a command costs.
async function main(argv: readonly string[]): Promise<void> {
  if (argv[0] === 'record' && !argv.includes('--help')) {
    return (await import('./source/recorder/record.js')).record(argv.slice(1));
  }
  if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
    console.error(`observer-tui: needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}`);
    return void (process.exitCode = 2);
  }
  const {run} = await import('./source/commands/run.js');
  await run(argv, async (invocation) => (await import('./source/ui/launch.js')).launch(invocation));
}

void main(process.argv.slice(2));
