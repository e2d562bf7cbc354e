import { parentPort } from 'node:worker_threads';
import type { Channel } from './channel.ts';

interface UtilityPort {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
}

/** The way back to whoever started this thread, Node process or Electron utility process. */
export function parentChannel(): Channel {
  const thread = parentPort;
  if (thread) {
    return {
      send: (message) => thread.postMessage(message),
      onMessage: (listener) => void thread.on('message', listener),
    };
  }
  const utility = (process as { parentPort?: UtilityPort }).parentPort;
  if (utility) {
    return {
      send: (message) => utility.postMessage(message),
      onMessage: (listener) => utility.on('message', ({ data }) => listener(data)),
    };
  }
  process.on('disconnect', () => process.exit());
  return {
    send: (message) => void process.send?.(message),
    onMessage: (listener) => void process.on('message', listener),
  };
}
