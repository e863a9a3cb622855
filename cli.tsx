#!/usr/bin/env node
// Each branch loads only what it needs: start-up time is most of what a command costs.
async function main(argv: readonly string[]): Promise<void> {
  if (argv[0] === 'record' && !argv.includes('--help')) {
    return (await import('./source/recorder/record.js')).record(argv.slice(1));
  }
  const {run} = await import('./source/commands/run.js');
  await run(argv, async (invocation) => (await import('./source/ui/launch.js')).launch(invocation));
}

void main(process.argv.slice(2));
