import { utilityProcess } from 'electron';
import type { SpawnProcess } from '../runtime/channel.ts';

/** A packaged Electron cannot run as Node, so `child_process.fork` is no use here. */
export const spawnUtilityProcess: SpawnProcess = (script, env) => {
  const child = utilityProcess.fork(script, [], {
    env: { ...process.env, ...env },
    serviceName: 'Dowser worker',
  });
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void child.once('exit', (code) => listener(`exit code ${code}`)),
    kill() {
      // A process that is still starting cannot be killed yet.
      if (!child.kill()) child.once('spawn', () => child.kill());
    },
  };
};
