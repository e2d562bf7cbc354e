// Peers are installed into the cache on first use, so that the product does not depend on them.
import { execSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cachedFolder } from './files.ts';
import { CACHE } from './support.ts';

const PACKAGES = {
  orama: { '@orama/orama': '3.1.18', '@orama/stopwords': '3.1.18' },
  lancedb: { '@lancedb/lancedb': '0.40.0', 'apache-arrow': '18.1.0' },
  qmd: { '@tobilu/qmd': '2.8.3' },
};
export type Peer = keyof typeof PACKAGES;

export const versionOf = (peer: Peer): string => Object.values(PACKAGES[peer])[0];

/** Returns the peer's node_modules. */
export async function installPeer(peer: Peer): Promise<string> {
  const folder = join(CACHE, 'peers', peer);
  const modules = join(folder, 'node_modules');
  const manifest = JSON.stringify({ private: true, dependencies: PACKAGES[peer] });
  await cachedFolder(folder, manifest, () => {
    writeFileSync(join(folder, 'package.json'), manifest);
    execSync('npm install --prefix . --ignore-scripts --no-audit --no-fund', {
      cwd: folder,
      stdio: ['ignore', 2, 2],
    });
    if (!existsSync(modules)) throw new Error(`npm did not install ${peer} in ${folder}.`);
  });
  return modules;
}

/** The caller describes the little that it uses, so that the benchmark type-checks without the peers. */
export async function loadPeer<Module>(peer: Peer, name: string): Promise<Module> {
  return createRequire(join(await installPeer(peer), 'index.js'))(name) as Module;
}
