import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import envPaths from 'env-paths';

function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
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
      writeFileSync(`${path}.${process.pid}`, script.createCachedData());
      renameSync(`${path}.${process.pid}`, path);
    }
  } catch {
    // The next run compiles them again.
  }
}

/**
 * Keeps the bundle's compiled code from one run of a command to the next. Node's own cache is made before
 * the code runs, so it lacks every function. A file's name holds the hash of its content, so none is stale.
 */
export function cacheCodeOf(command: string, bundleDir: string): void {
  if (!/^[a-z]+$/.test(command)) return;
  const folder = join(envPaths('dowser', { suffix: '' }).cache, 'code', command);
  const uncached = new Map<string, Script>();
  const { extensions } = createRequire(import.meta.url);
  const loadPlainly = extensions['.js'];
  extensions['.js'] = (module, filename) => {
    if (dirname(filename) !== bundleDir) return loadPlainly(module, filename);
    const path = join(folder, basename(filename));
    const code = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(code, { filename, cachedData: readCache(path) });
    if (script.cachedDataRejected !== false) uncached.set(path, script);
    script.runInThisContext()(module.exports, module.require.bind(module), module, filename, bundleDir);
  };
  process.on('exit', (status) => {
    if (status === 0 && uncached.size > 0) save(folder, bundleDir, uncached);
  });
}
