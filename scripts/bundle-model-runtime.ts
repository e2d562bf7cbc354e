import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const NO_IMAGES = '\0no-images';
const RUNTIME_REQUIRE = 'requireFromHere("onnxruntime-node")';
const RUNTIME = 'node_modules/onnxruntime-node';
/** Windows's libraries for graphics cards, which load only when asked for, and a second copy of the Mac's. */
const UNUSED = /(DirectML|dxcompiler|dxil)\.dll$|\.\d+\.\d+\.\d+\.dylib$/;

/** Those of every platform, so that one npm tarball serves all. They are large, and are copied once. */
function copyBinaries(bin: string): void {
  const { version } = JSON.parse(readFileSync(join(RUNTIME, 'package.json'), 'utf8'));
  const stamp = join(bin, `version-${version}`);
  if (existsSync(stamp)) return;
  rmSync(bin, { recursive: true, force: true });
  cpSync(join(RUNTIME, 'bin'), bin, { recursive: true, filter: (path) => !UNUSED.test(path) });
  writeFileSync(stamp, '');
}

/**
 * Bundles transformers.js with ONNX Runtime's binaries for processors, and nothing else of theirs.
 * As dependencies they would bring every user a browser runtime, an image library, and an install script that
 * downloads CUDA and fails without a route to it.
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
    // ONNX Runtime looks in ../bin, from wherever its code is.
    writeBundle: ({ dir }) => copyBinaries(join(dir!, '../bin')),
  };
}
