import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { bundleModelRuntime } from './scripts/bundle-model-runtime.ts';

// Each file in src-main/entries starts a process or a thread, and keeps its name in out/main.
const entries = Object.fromEntries(
  readdirSync('src-main/entries').map((file) => [basename(file, '.ts'), `src-main/entries/${file}`]),
);

export default defineConfig({
  main: {
    plugins: [bundleModelRuntime()],
    build: {
      // devDependencies are bundled, which starts faster; dependencies are what cannot be.
      license: { fileName: 'THIRD-PARTY-LICENSES.md' },
      rollupOptions: { input: entries, output: { format: 'es', chunkFileNames: '[name]-[hash].js' } },
    },
  },
  preload: {
    // A sandboxed preload must be one CommonJS file.
    build: { rollupOptions: { input: 'src-main/desktop/preload.ts', output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
    build: { rollupOptions: { input: 'src-renderer/index.html' } },
  },
});
