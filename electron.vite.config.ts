import { chmodSync, readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { viteStaticCopy } from 'vite-plugin-static-copy';
import { bundleModelRuntime } from './scripts/bundle-model-runtime.ts';
import { collectLicences, writeNotices } from './scripts/licences/build.ts';

// Each file in src-main/entries starts a process or a thread, and keeps its name in out/main.
const entries = Object.fromEntries(
  readdirSync('src-main/entries').map((file) => [basename(file, '.ts'), `src-main/entries/${file}`]),
);

// pdf.js fetches these by name, when a PDF needs them.
const pdfAssets = ['cmaps/*', 'standard_fonts/*', 'wasm/{jbig2,openjpeg,qcms_bg}.wasm'].map((files) => ({
  // Relative, since a checkout's path may hold what a pattern takes for syntax, as "dowser (1)" does.
  src: `../node_modules/pdfjs-dist/${files}`,
  dest: `pdfjs/${files.split('/')[0]}`,
  rename: { stripBase: true as const },
}));

// As CommonJS a command starts sooner: importing one of Node's modules loads all that it holds back.
const commonJsFolder: Plugin = {
  name: 'commonjs-folder',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
};

// `npm link` sets this once, and a later build would lose it.
const executableCommand: Plugin = {
  name: 'executable-command',
  writeBundle: ({ dir }) => chmodSync(resolve(dir!, 'cli.js'), 0o755),
};

export default defineConfig({
  main: {
    plugins: [bundleModelRuntime(), commonJsFolder, executableCommand, collectLicences()],
    build: {
      // devDependencies are bundled, which starts faster; dependencies are what cannot be.
      rollupOptions: {
        input: entries,
        // Two libraries look at import.meta, for defaults that Dowser does not use.
        checks: { emptyImportMeta: false },
        output: {
          format: 'cjs',
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          // Node's compile cache holds what is required, and importing would start its other loader.
          dynamicImportInCjs: false,
          // Less to read at each start. Names stay, for whoever reads a stack trace.
          minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
          // Each further file takes time to find. Every thread needs the first group, and every command the second.
          codeSplitting: {
            groups: [
              { name: 'calls', test: /src-main[\\/](contract[\\/]errors|runtime[\\/](rpc|vector-math))/ },
              { name: 'base', test: /src-main[\\/](contract|runtime[\\/](?!parent|code-cache))/ },
            ],
          },
        },
      },
    },
  },
  preload: {
    plugins: [collectLicences()],
    // A sandboxed preload must be one CommonJS file.
    build: { rollupOptions: { input: 'src-main/desktop/preload.ts', output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'src-renderer',
    // This is the last of the three builds.
    plugins: [react(), viteStaticCopy({ targets: pdfAssets, silent: true }), collectLicences(), writeNotices],
    worker: { format: 'es', plugins: () => [collectLicences()] },
    build: {
      minify: true,
      // The page's content policy allows fonts only as files.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 800,
      rollupOptions: { input: 'src-renderer/index.html' },
    },
  },
});
