import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { assemblyScript } from './vite.assembly.config.ts';

/** No inline code or style, and no request to another origin. Images from `data:` are how a plot is saved. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Only the built page has it, since the development server injects inline code. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
};

export default defineConfig({
  base: './',
  plugins: [
    react(),
    assemblyScript(),
    contentSecurityPolicy,
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['**/*'],
        maximumFileSizeToCacheInBytes: 4e6,
        clientsClaim: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
    }),
  ],
  define: { global: 'globalThis' },
  worker: { format: 'es', plugins: () => [assemblyScript()] },
  // The workers and the lazy views too, or the development server finds their libraries late and reloads the page.
  optimizeDeps: { entries: ['*.html', 'src/app/**/*worker.ts'] },
  build: {
    outDir: 'dist/app',
    rolldownOptions: { input: ['index.html', 'benchmark.html'] },
    assetsInlineLimit: 0,
    cssTarget: ['chrome123', 'firefox125', 'safari17.5'],
    chunkSizeWarningLimit: 2000,
  },
});
