import { defineConfig } from 'vite';
import { assemblyScript } from './vite.assembly.config.ts';

/** The library and the command line. Dependencies stay outside the bundle. */
export default defineConfig({
  plugins: [assemblyScript()],
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        cli: 'src/cli/main.ts',
        'training-worker': 'src/training/worker.ts',
        'history-worker': 'src/cli/history/history-worker.ts',
        'marks-worker': 'src/cli/live/marks-worker.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
