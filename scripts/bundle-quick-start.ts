import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const require = createRequire(import.meta.url);

/** For each native package: the file that finds its binary, and what stands in for it once that is known. */
const ADDONS = [
  {
    name: 'better-sqlite3',
    loader: 'better-sqlite3/lib/binding.js',
    exported: 'exports.getBinding = () =>',
    use: (): unknown => require('better-sqlite3')(':memory:').close(),
  },
  { name: 'snappy', loader: 'snappy/main.js', exported: 'module.exports =', use: () => require('snappy') },
];

/** Code that loads Node's modules for features that Dowser does not use, or imports what is a global. */
const UNUSED = [
  { id: /commander\/lib\/command\.js$/, code: /^import (childProcess|fs|process) from .*/gm, instead: '' },
  { id: /lru-cache\/.*index\.min\.js$/, code: /typeof performance/g, instead: '`undefined`' },
];

/** With the platform in its name, the error on another one says what is missing. */
const binaryOf = (name: string, platform: string): string => `../bin/${name}-${platform}.node`;

/** Does at build time what every command would otherwise do before its work, in longer than a search takes. */
export function bundleQuickStart(): Plugin {
  return {
    name: 'bundle-quick-start',
    enforce: 'pre',
    load(id) {
      const addon = ADDONS.find(({ loader }) => id.endsWith(`/node_modules/${loader}`));
      if (!addon) return null;
      const binary = binaryOf(addon.name, "' + process.platform + '-' + process.arch + '");
      return `const addon = { exports: {} };
        process.dlopen(addon, require('node:path').join(__dirname, '${binary}'));
        ${addon.exported} addon.exports;`;
    },
    transform(source, id) {
      const unused = UNUSED.find((each) => each.id.test(id));
      if (unused && source.search(unused.code) < 0) this.error(`${id} no longer has ${unused.code}`);
      return unused && source.replace(unused.code, unused.instead);
    },
    writeBundle({ dir }) {
      for (const { name, use } of ADDONS) {
        use();
        const binary = Object.keys(require.cache).find(
          (file) => file.includes(name) && file.endsWith('.node'),
        );
        cpSync(binary!, join(dir!, binaryOf(name, `${process.platform}-${process.arch}`)));
      }
    },
  };
}
