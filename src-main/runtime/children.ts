import { fork } from 'node:child_process';
import { Worker, type WorkerOptions } from 'node:worker_threads';
import type { Child, SpawnProcess } from './channel.ts';

export function spawnThread(script: string, options: WorkerOptions = {}): Child {
  const worker = new Worker(script, { execArgv: [], ...options });
  let reason = 'the thread stopped';
  worker.on('error', (error: Error) => (reason = error.message));
  return {
    send: (message) => worker.postMessage(message),
    onMessage: (listener) => void worker.on('message', listener),
    onExit: (listener) => void worker.on('exit', () => listener(reason)),
    kill: () => worker.terminate(),
  };
}

export const forkProcess: SpawnProcess = (script, env) => {
  const child = fork(script, {
    env: { ...process.env, ...env },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return {
    // A send to a dead process is reported once, by its exit.
    send: (message) => void child.send(message as object, () => {}),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => {
      child.on('exit', (code, signal) => listener(signal ?? `exit status ${code}`));
      child.on('error', (error) => listener(error.message));
    },
    kill: () => void child.kill('SIGKILL'),
  };
};
