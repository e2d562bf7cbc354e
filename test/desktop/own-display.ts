// Windows on one display share its focus and clipboard. With a display each, test files can run side by side.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll } from 'vitest';

const server = spawn(
  'Xvfb',
  ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'],
  {
    stdio: ['ignore', 'pipe', 'ignore'],
  },
);
const [number] = await once(server.stdout, 'data');
process.env.DISPLAY = `:${String(number).trim()}`;
delete process.env.WAYLAND_DISPLAY;
afterAll(() => void server.kill());
