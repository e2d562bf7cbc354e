import { startDesktop } from '../desktop/app.ts';

// Not awaited: Electron becomes ready only after this module has finished loading.
void startDesktop();
