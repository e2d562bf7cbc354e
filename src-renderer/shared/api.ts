import type { Bridge, DesktopApi, Reply } from '../../src-main/contract/desktop.ts';
import { DowserError } from '../../src-main/contract/errors.ts';

declare global {
  interface Window {
    dowser: Bridge;
  }
}

async function unwrap(pending: Promise<Reply>): Promise<unknown> {
  const reply = await pending;
  if ('error' in reply) throw new DowserError(reply.error.code, reply.error.message);
  return reply.value;
}

/** The main process, as an object with methods. */
export const api = new Proxy({} as DesktopApi, {
  get:
    (_target, method: keyof DesktopApi) =>
    (...args: unknown[]) =>
      unwrap(window.dowser.call(method, args)),
});

export async function addDropped(files: File[]): Promise<void> {
  await unwrap(window.dowser.addDropped(files));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
