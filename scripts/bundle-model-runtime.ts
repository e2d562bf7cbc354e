import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const NO_IMAGES = '\0no-images';
const RUNTIME_REQUIRE = 'requireFromHere("onnxruntime-node")';
const BINARIES = `bin/napi-v6/${process.platform}/${process.arch}`;

/**
 * Bundles transformers.js with this platform's ONNX Runtime, and nothing else of theirs.
 * As dependencies they would bring every user 400 MB of other platforms' binaries, a browser runtime and
 * an image library, and an install script that downloads CUDA and fails without a route to it.
 */
export function bundleModelRuntime(): Plugin {
  return {
    name: 'bundle-model-runtime',
    enforce: 'pre',
    resolveId: (id) => (id === 'sharp' ? NO_IMAGES : null),
    load: (id) =>
      id === NO_IMAGES ? 'export default () => { throw new Error("Dowser reads no images"); };' : null,
    transform: {
      filter: { id: /transformers\.node\.mjs$/ },
      handler(code) {
        if (!code.includes(RUNTIME_REQUIRE)) this.error('transformers.js now loads ONNX Runtime another way');
        // A plain require is one that the bundler follows, and it still runs in its place.
        return code.replace(RUNTIME_REQUIRE, 'require("onnxruntime-node")');
      },
    },
    writeBundle({ dir }) {
      // ONNX Runtime looks in ../bin, from wherever its code is. There is no build for Intel Macs.
      if (process.platform === 'darwin' && process.arch === 'x64') return;
      cpSync(join('node_modules/onnxruntime-node', BINARIES), join(dir!, '..', BINARIES), {
        recursive: true,
      });
    },
  };
}
