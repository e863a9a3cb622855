import {defineConfig} from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/clients/*.check.ts'],
    setupFiles: ['test/support/scratch-home.ts'],
    testTimeout: 180_000,
    maxWorkers: 2,
  },
});
