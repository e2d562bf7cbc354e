// What the process that has the engine (the host) and its clients agree on.
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import type { AskOptions, AskResponse } from '../contract/answer.ts';
import type { EngineApi, LookupApi } from '../contract/engine-api.ts';
import type { SearchRequest } from '../contract/request.ts';
import type { HitRef } from '../contract/response.ts';
import type { Activity, IndexReport } from '../contract/status.ts';
import type { Child } from '../runtime/channel.ts';
import { entryPath } from '../runtime/entries.ts';
import { lines } from '../runtime/lines.ts';
import { realPath } from '../runtime/paths.ts';
import { defaultModelDir } from '../settings/locations.ts';

/** The host leaves this in the data folder, which only the user can read. */
export interface Invitation {
  address: string;
  /** Each side shows that it has read the invitation, since another user could take a dead host's address. */
  password: string;
  countersign: string;
}

export const invitationPath = (dataDir: string): string => join(dataDir, 'engine.json');

export function readInvitation(dataDir: string): Invitation | null {
  try {
    return JSON.parse(readFileSync(invitationPath(dataDir), 'utf8')) as Invitation;
  } catch {
    return null;
  }
}

/** Everything besides the request that an answer depends on. A host serves only clients that share it. */
export function circumstances(dataDir: string): string {
  const { DOWSER_KEY = '', DOWSER_API_KEY = '', TZ = '' } = process.env;
  // The entry names the rest of the code by its hashes, and so tells one build from another.
  const build = readFileSync(entryPath('cli'), 'utf8');
  return JSON.stringify([build, realPath(dataDir), defaultModelDir(), DOWSER_KEY, DOWSER_API_KEY, TZ]);
}

/** The calls that need nothing but their arguments. */
export const PLAIN_CALLS = [
  'search',
  'related',
  'embed',
  'readNote',
  'incomingLinks',
  'status',
  'settings',
  'activity',
] as const satisfies (keyof LookupApi)[];
/** Those that only commands may make, and MCP servers may not. */
export const COMMAND_CALLS = [
  'addFolders',
  'removeFolder',
  'rebuild',
  'setImportance',
  'updateSettings',
  'ocrLanguages',
] as const satisfies (keyof EngineApi)[];
export type PlainCall = (typeof PLAIN_CALLS | typeof COMMAND_CALLS)[number];

export type IndexOptions = Parameters<EngineApi['index']>[0];

export function indexWithProgress(
  engine: EngineApi,
  options: IndexOptions,
  onActivity: (activity: Activity) => void,
): Promise<IndexReport> {
  const stop = engine.onActivity(onActivity);
  return engine.index(options).finally(stop);
}

export interface HostCalls {
  /** Returns the countersign. */
  greet(password: string): string;
  join(circumstances: string, isForMcp: boolean): void;
  ping(): Promise<void>;
  call(name: PlainCall, args: unknown[]): unknown;
  ask(id: number, request: SearchRequest, options: Pick<AskOptions, 'server'>): Promise<AskResponse<HitRef>>;
  cancel(id: number): void;
  /** These two fail with `cancelled` if the client is to do the work itself. */
  startRun(options: IndexOptions): Promise<void>;
  index(options: IndexOptions): Promise<IndexReport>;
}

/** A piece of the written answer to the question of that id, or the progress of `index`. */
export type HostEvent = { id: number; text: string } | { activity: Activity };

/** A line of JSON for each message: Electron and Node do not always read each other's structured clones. */
export function socketChannel(socket: Socket, replacer?: (key: string, value: unknown) => unknown): Child {
  socket.on('error', () => {});
  return {
    send: (message) => void socket.write(`${JSON.stringify(message, replacer)}\n`),
    onMessage: async (listener) => {
      try {
        for await (const line of lines(socket)) listener(JSON.parse(line));
      } catch {
        socket.destroy();
      }
    },
    onExit: (listener) => void socket.on('close', () => listener('the connection was closed')),
    kill: () => void socket.destroy(),
  };
}
