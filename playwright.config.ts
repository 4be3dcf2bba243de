import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/browser.mjs';

const port = process.env.SMILEFIT_PORT ?? '4173';
const build = process.env.SMILEFIT_BUILD ?? 'dist/app';
// Every test runs under a sub-path, as on a static host.
const base = '/tools/smilefit/';
const baseURL = `http://127.0.0.1:${port}${base}`;

export default defineConfig({
  testDir: 'e2e',
  outputDir: `test-results/${port}`,
  globalSetup: './e2e/browser.mjs',
  workers: 2,
  projects: [
    { name: 'package', testMatch: 'package.spec.ts', workers: 1 },
    { name: 'app', testIgnore: 'package.spec.ts' },
  ],
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    actionTimeout: 30_000,
    baseURL,
    launchOptions,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort --outDir ${build} --base ${base}`,
    url: baseURL,
  },
});
