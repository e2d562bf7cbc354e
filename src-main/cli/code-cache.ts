import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { cacheHome } from './tools.ts';

/** A part of the bundle. Its name holds the hash of its content, so no cache of it is ever stale. */
const CHUNK = /^\.\/[^/]+-[\w-]{8}\.js$/;

/** V8 crashes on damaged code. A file holds it twice, as comparing is quicker than loading a checksum's module. */
function readCache(path: string): Buffer | undefined {
  try {
    const both = readFileSync(path);
    const code = both.subarray(0, both.length >> 1);
    return code.equals(both.subarray(code.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

function save(folder: string, bundleDir: string, scripts: Map<string, Script>): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(folder))
      if (!existsSync(join(bundleDir, name))) rmSync(join(folder, name));
    for (const [path, script] of scripts) {
      const code = script.createCachedData();
      writeFileSync(`${path}.${process.pid}`, Buffer.concat([code, code]));
      renameSync(`${path}.${process.pid}`, path);
    }
  } catch {
    // The next run compiles them again.
  }
}

/**
 * Makes the entry load the rest of the bundle with the code that the same command compiled last time.
 * Node's own cache is made before the code runs, so it lacks every function.
 */
export function cacheCodeOf(command: string, entry: NodeJS.Module): void {
  if (!/^[a-z]+$/.test(command)) return;
  const folder = join(cacheHome(), 'dowser', 'code', command);
  const loaded = new Map<string, { exports: unknown }>();
  const uncached = new Map<string, Script>();
  const loadPlainly = entry.require.bind(entry);
  entry.require = function load(id: string): unknown {
    if (!CHUNK.test(id)) return loadPlainly(id);
    if (loaded.has(id)) return loaded.get(id)!.exports;
    const [filename, path] = [join(entry.path, id), join(folder, id)];
    const code = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(code, { filename, cachedData: readCache(path) });
    if (script.cachedDataRejected !== false) uncached.set(path, script);
    const module = { exports: {} };
    loaded.set(id, module);
    script.runInThisContext()(module.exports, load, module, filename, entry.path);
    return module.exports;
  };
  process.on('exit', (status) => {
    if (status === 0 && uncached.size > 0) save(folder, entry.path, uncached);
  });
}
