import nodeModule from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const cacheHome = (): string => process.env.XDG_CACHE_HOME || join(homedir(), '.cache');

/** Keeps what V8 compiles from now on, for the next start. Each thread and process has to ask for itself. */
export function cacheCompiledCode(): void {
  nodeModule.enableCompileCache(join(cacheHome(), 'dowser', 'code'));
}
