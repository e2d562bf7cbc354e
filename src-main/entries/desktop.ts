import { cacheCompiledCode } from '../runtime/code-cache.ts';

cacheCompiledCode();
// Not awaited: Electron becomes ready only after this module has finished loading.
void import('../desktop/app.ts').then(({ startDesktop }) => startDesktop());
