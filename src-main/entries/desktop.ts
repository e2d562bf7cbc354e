import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { cacheHome } from '../cli/tools.ts';

enableCompileCache(join(cacheHome(), 'dowser', 'code'));
// Not awaited: Electron becomes ready only after this module has finished loading.
void import('../desktop/app.ts').then(({ startDesktop }) => startDesktop());
