import {defineConfig} from 'vitest/config';

export default defineConfig({
  test: {include: ['test/package/*.check.ts'], setupFiles: ['test/support/scratch-home.ts'], testTimeout: 600_000},
});
