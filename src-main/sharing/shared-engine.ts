import type { AskOptions } from '../contract/answer.ts';
import type { EngineApi, LookupApi } from '../contract/engine-api.ts';
import { toErrorData } from '../contract/errors.ts';
import type { SearchRequest } from '../contract/request.ts';
import type { Activity } from '../contract/status.ts';
import type { EngineOptions } from '../engine.ts';
import { ChildExited } from '../runtime/rpc.ts';
import { defaultDataDir } from '../settings/locations.ts';
import type { Source } from './client.ts';
import {
  COMMAND_CALLS,
  type IndexOptions,
  indexWithProgress,
  PLAIN_CALLS,
  readInvitation,
} from './protocol.ts';

export interface SharedEngineOptions extends EngineOptions {
  /** An MCP server sees to it that some engine keeps the index current, and shares its own if it has one. */
  isForMcp?: boolean;
}

export type ReadingEngine = Omit<LookupApi, 'ping'>;
export type SharedEngine = ReadingEngine &
  Pick<EngineApi, (typeof COMMAND_CALLS)[number] | 'index' | 'onActivity' | 'close'> &
  Pick<Source, 'startRun'>;

const TAKEN_OVER = 'The app or MCP server has stopped. This command does the rest, and counts only that.';

/** Works through the engine that already runs for the data folder. Failing that, it opens one of its own. */
export function openSharedEngine({ isForMcp = false, ...options }: SharedEngineOptions): SharedEngine {
  const dataDir = options.dataDir ?? defaultDataDir();
  const running = new Set<Promise<unknown>>();
  /** Hosts that could not be joined, or were lost. */
  const givenUp = new Set<string>();
  const listeners = new Set<(activity: Activity) => void>();
  let isClosed = false;
  let current = findSource();

  async function join(): Promise<Source | null> {
    const invitation = readInvitation(dataDir);
    if (!invitation || givenUp.has(invitation.address)) return null;
    givenUp.add(invitation.address);
    const { joinHost } = await import('./client.ts');
    return joinHost(dataDir, invitation, isForMcp, () => {
      if (!isClosed) current = findSource();
    });
  }

  async function openOwn(): Promise<Source> {
    const engine = (await import('../engine.ts')).openEngine({ ...options, dataDir });
    const api = isForMcp ? engine.forMcp : engine;
    // A client's start-up is no time to surprise the user with a download.
    if (isForMcp) engine.keepCurrent({ download: false });
    const host = isForMcp && new (await import('./host.ts')).Host(engine, dataDir, () => void giveWay(own));
    const own: Source = {
      call: async (name, args) => Reflect.apply(Reflect.get(api, name), null, args),
      startRun: engine.startRun,
      index: (...args) => indexWithProgress(engine, ...args),
      ask: api.ask,
      close: () => Promise.all([host && host.close(), engine.close()]),
    };
    return own;
  }

  async function findSource(): Promise<Source> {
    return (await join()) ?? openOwn();
  }

  /** The app has started, or another server did at the same moment as this one. */
  async function giveWay(own: Source): Promise<void> {
    const rival = await join();
    if (!rival) return;
    if (isClosed) return void rival.close();
    current = Promise.resolve(rival);
    await Promise.allSettled(running);
    await own.close();
  }

  /** A call that was cut off is made again, which does no harm. */
  async function use<T>(work: (source: Source, isRetry: boolean) => Promise<T>, isRetry = false): Promise<T> {
    const tried = current;
    const reply = tried.then((source) => work(source, isRetry));
    running.add(reply);
    try {
      return await reply;
    } catch (error) {
      if (error instanceof ChildExited && current !== tried) return use(work, true);
      throw error;
    } finally {
      running.delete(reply);
    }
  }

  function ask(request: SearchRequest, { onText, ...rest }: AskOptions = {}): Promise<unknown> {
    let hasWritten = false;
    const write = (text: string): void => {
      hasWritten = true;
      onText?.(text);
    };
    return use((source) => {
      // An answer that was cut off starts again on a line of its own.
      if (hasWritten) write('\n');
      return source.ask(request, { ...rest, onText: onText && write });
    });
  }

  const showActivity = (activity: Activity): void => listeners.forEach((listener) => listener(activity));

  function index(how: IndexOptions): Promise<unknown> {
    return use((source, isRetry) => {
      if (isRetry) options.onNotice?.(TAKEN_OVER);
      return source.index(how, showActivity);
    });
  }

  function removeFolder(path: string): Promise<unknown> {
    return use((source, isRetry) =>
      source.call('removeFolder', [path]).catch((error: unknown) => {
        // The lost host had taken it off the list already. Indexing erases the rest.
        if (isRetry && toErrorData(error).code === 'not-found')
          return source.index({ embed: false }, showActivity);
        throw error;
      }),
    );
  }

  const plainCalls = [...PLAIN_CALLS, ...COMMAND_CALLS].map((name) => [
    name,
    (...args: unknown[]) => use((source) => source.call(name, args)),
  ]);
  return {
    ...Object.fromEntries(plainCalls),
    ask,
    removeFolder,
    startRun: (options: IndexOptions) => use((source) => source.startRun(options)),
    index,
    onActivity: (listener: (activity: Activity) => void) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close: async () => {
      isClosed = true;
      await (await current).close();
    },
  };
}
