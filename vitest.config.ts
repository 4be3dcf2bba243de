import { defineConfig } from 'vitest/config';
import { assemblyScript } from './vite.assembly.config.ts';

export default defineConfig({
  plugins: [assemblyScript()],
  test: { include: ['src/**/*.test.{ts,tsx}'], maxWorkers: 2, testTimeout: 120_000, hookTimeout: 120_000 },
});
