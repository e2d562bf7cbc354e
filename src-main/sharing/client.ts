import { createConnection } from 'node:net';
import type { AskOptions } from '../contract/answer.ts';
import type { LookupApi } from '../contract/engine-api.ts';
import { toErrorData } from '../contract/errors.ts';
import type { SearchRequest } from '../contract/request.ts';
import type { Activity, IndexReport } from '../contract/status.ts';
import { ChildExited, connect } from '../runtime/rpc.ts';
import {
  circumstances,
  type HostCalls,
  type HostEvent,
  type IndexOptions,
  type Invitation,
  type PlainCall,
  socketChannel,
} from './protocol.ts';

/** A host that is silent for this long is taken for hung. A ping may wait behind a large index being loaded. */
const PATIENCE_MS = { greeting: 1000, ping: 4000 };
const PING_AFTER_MS = 500;

/** An engine, here or in another process. */
export interface Source {
  call(name: PlainCall, args: unknown[]): Promise<unknown>;
  ask: LookupApi['ask'];
  startRun(options: IndexOptions): Promise<void>;
  index(options: IndexOptions, onActivity: (activity: Activity) => void): Promise<IndexReport>;
  close(): unknown;
}

/** JSON would make them null, which means "not given". As text they are refused, as they would be here. */
const keepingNaN = (_key: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;

/** Null if the host is gone, hung or unlike this process. Once it is lost, calls fail with `ChildExited`. */
export async function joinHost(
  dataDir: string,
  { address, password, countersign }: Invitation,
  isForMcp: boolean,
  onLost: () => void,
): Promise<Source | null> {
  const channel = socketChannel(createConnection(address), keepingNaN);
  const listeners = new Map<number, AskOptions['onText']>();
  let showActivity: ((activity: Activity) => void) | undefined;
  const host = connect<HostCalls, HostEvent>(channel, (event) =>
    'activity' in event ? showActivity?.(event.activity) : listeners.get(event.id)?.(event.text),
  );

  function within<T>(ms: number, reply: Promise<T>): Promise<T> {
    const timer = setTimeout(channel.kill, ms);
    return reply.finally(() => clearTimeout(timer));
  }
  /** A call may take as long as it likes, while the host shows that it is alive. */
  function watched<T>(reply: Promise<T>): Promise<T> {
    const ping = (): void => void within(PATIENCE_MS.ping, host.ping()).catch(() => {});
    const timer = setInterval(ping, PING_AFTER_MS);
    return reply.finally(() => clearInterval(timer));
  }

  try {
    if ((await within(PATIENCE_MS.greeting, host.greet(password))) !== countersign) throw new Error();
    await within(PATIENCE_MS.greeting, host.join(circumstances(dataDir), isForMcp));
  } catch {
    channel.kill();
    return null;
  }
  channel.onExit(onLost);

  let lastId = 0;
  async function ask(request: SearchRequest, { server, onText, signal }: AskOptions = {}): Promise<unknown> {
    const id = ++lastId;
    const cancel = (): void => void host.cancel(id).catch(() => {});
    listeners.set(id, onText);
    signal?.addEventListener('abort', cancel);
    try {
      return await watched(host.ask(id, request, { server }));
    } finally {
      listeners.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }
  /** A host that declines or is paused is left, as if it had been lost. */
  function unlessDeclined<T>(reply: Promise<T>): Promise<T> {
    return watched(reply).catch(async (error: unknown) => {
      if (toErrorData(error).code !== 'cancelled') throw error;
      await new Promise((resolve) => {
        channel.onExit(resolve);
        channel.kill();
      });
      throw new ChildExited('the host has left the work to this process');
    });
  }
  return {
    startRun: (options) => unlessDeclined(host.startRun(options)),
    index(options, onActivity) {
      showActivity = onActivity;
      return unlessDeclined(host.index(options));
    },
    call: (name, args) => watched(host.call(name, args)),
    ask: ask as Source['ask'],
    close: channel.kill,
  };
}
