import { resolve } from 'node:path';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { assemblyScript } from './vite.assembly.config.ts';

/** The library for bundlers: the same exports, with weights and WebAssembly as modules instead of files on disk. */
export default defineConfig({
  plugins: [assemblyScript()],
  publicDir: false,
  logLevel: 'warn',
  resolve: { alias: { './node/load': resolve('src/browser/load.ts') } },
  build: {
    outDir: 'dist/browser',
    minify: false,
    lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
    rolldownOptions: {
      external: (id) =>
        !id.endsWith('?url') && Object.keys(manifest.dependencies).some((name) => `${id}/`.startsWith(`${name}/`)),
    },
  },
});
