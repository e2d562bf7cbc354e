// Times every feature through one door, on one library.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { copyFile, emptyFolder } from '../files.ts';
import { withEngine } from '../library.ts';
import { type PeakMemory, timed } from '../processes.ts';
import { median } from '../report.ts';
import { type Answer, type Door, type DoorName, DOORS } from './doors.ts';
import type { Call, Features } from './features.ts';
import type { SizedLibrary } from './sized-library.ts';

export interface Visit {
  door: DoorName;
  library: SizedLibrary;
  features: Features;
  callsPerKind: number;
  removes: boolean;
  /** Paths of files to bring in while the door is open. */
  incoming: { notes: string[]; pdf: string; scan: string };
}

/** Milliseconds by the name of the feature. */
export type Times = Record<string, number>;

export const START = 'Start to first result';
export const DURING_INDEXING = 'Search during indexing';
const MAILBOX = 'inbox.mbox';
const MESSAGES = 200;
const SCAN_QUERY = '"sunny side up" path:incoming';
const EDITS = 3;
const POLL_MS = 20;
const GIVE_UP_MS = 120_000;
/** For the rescan that a door makes when it starts, so that the other features are timed at rest. */
const SETTLE = { ms: 500, msPerNote: 0.05 };

const message = (word: string): string =>
  `From a@example.org Mon Jan  4 10:00:00 2021\nMessage-ID: <${word}@example.org>\nSubject: About ${word}\n\nIt came today.\n\n`;

const incomingFolder = ({ folder }: SizedLibrary): string => join(folder, 'incoming');

/** Leaves the library with one more added folder, holding a note and a mailbox, whatever the last visit left in it. */
export function prepareVisit(library: SizedLibrary): Promise<void> {
  const folder = emptyFolder(incomingFolder(library));
  writeFileSync(join(folder, 'edited.md'), 'A note to be edited.');
  writeFileSync(join(folder, MAILBOX), Array.from({ length: MESSAGES }, (_, i) => message(`m${i}`)).join(''));
  return withEngine(library.dataDir, async (engine) => {
    await engine.addFolders([folder]);
    await engine.index({ embed: true });
  });
}

async function answer(door: Door, call: Call): Promise<Answer | null> {
  const reply = await door.call(call);
  const problem = reply?.error ?? reply?.degraded;
  if (problem) throw new Error(`${JSON.stringify(call)}: ${problem.message}`);
  return reply;
}

/** From a change on disk until the query has that many hits. */
function untilFound(
  door: Door,
  query: string,
  hits: number,
  meanwhile: () => Promise<unknown>,
): Promise<number> {
  const deadline = Date.now() + GIVE_UP_MS;
  const call: Call = { method: 'search', request: { query, mode: 'fts', limit: hits } };
  let indexing: Promise<unknown> | undefined;
  return timed(async () => {
    indexing = door.reindex?.('--no-embed');
    do {
      if (Date.now() > deadline) throw new Error(`${query} was never found.`);
      await meanwhile();
    } while ((await answer(door, call))!.hits!.length < hits);
  }).finally(() => indexing);
}

async function timeChanges(
  door: Door,
  { library, features, incoming, callsPerKind, removes }: Visit,
): Promise<Times> {
  const folder = incomingFolder(library);
  const afterChange = (query: string, flags = ['--no-embed']): Promise<number> =>
    door.reindex
      ? timed(
          async () => (
            await door.reindex!(...flags),
            untilFound({ call: door.call }, query, 1, async () => {})
          ),
        )
      : untilFound(door, query, 1, () => delay(POLL_MS));

  const edits: number[] = [];
  for (let i = 0; i < Math.min(EDITS, callsPerKind); i++) {
    writeFileSync(join(folder, 'edited.md'), `The heron came back on day zq${i}x.`);
    edits.push(await afterChange(`"zq${i}x"`));
  }

  appendFileSync(join(folder, MAILBOX), message('zqmailx'));
  const mail = await afterChange('"zqmailx"');

  let scan: Times = {};
  if (existsSync(incoming.scan)) {
    // What OCR has read is kept by content, so each visit's picture differs past its end.
    copyFile(incoming.scan, join(library.folder, 'scan.jpg'));
    appendFileSync(join(library.folder, 'scan.jpg'), randomUUID());
    renameSync(join(library.folder, 'scan.jpg'), join(folder, 'scan.jpg'));
    scan = { 'A photo of a receipt until it is searchable': await afterChange(SCAN_QUERY, []) };
  }

  // Moved in whole, so that the copying is not timed.
  const staging = emptyFolder(join(library.folder, 'staging'));
  incoming.notes.forEach((path, i) => copyFile(path, join(staging, `${i} ${basename(path)}`)));
  renameSync(staging, join(folder, 'arrivals'));
  const during: number[] = [];
  const { whileIndexing } = features;
  await untilFound(door, 'path:incoming/arrivals', incoming.notes.length, async () => {
    during.push(await timed(() => answer(door, whileIndexing[during.length % whileIndexing.length])));
  });

  copyFile(incoming.pdf, join(folder, 'paper.pdf'));
  const times: Times = {
    [DURING_INDEXING]: median(during),
    'The slowest of those': Math.max(...during),
    'An edit until it is searchable': median(edits),
    'A mail added to a mailbox until it is searchable': mail,
    ...scan,
    'A PDF until it is searchable': await afterChange('path:incoming/paper.pdf'),
  };
  if (door.removeFolder && removes)
    times['Removing a folder'] = await timed(() => door.removeFolder!(folder));
  return times;
}

export async function visitDoor(visit: Visit): Promise<{ times: Times; peak?: PeakMemory }> {
  const { library, features, callsPerKind } = visit;
  const located = (call: Call): Call =>
    call.method === 'related' ? { ...call, request: { path: join(library.notes, call.request.path) } } : call;
  const { notes } = await withEngine(library.dataDir, (engine) => engine.status());
  const started = performance.now();
  const door = await DOORS[visit.door].open(library.dataDir);
  try {
    const [first, ...warmUp] = features.warmUp;
    await answer(door, first);
    const times: Times = { [START]: performance.now() - started };
    if (door.close) for (const call of warmUp) await answer(door, call);
    if (!door.reindex) await delay(SETTLE.ms + SETTLE.msPerNote * notes);
    for (const [kind, calls] of Object.entries(features.kinds)) {
      const ms: number[] = [];
      for (const call of calls.slice(0, callsPerKind).map(located)) {
        const before = performance.now();
        if (await answer(door, call)) ms.push(performance.now() - before);
      }
      if (ms.length > 0) times[kind] = median(ms);
    }
    return { times: { ...times, ...(await timeChanges(door, visit)) }, peak: door.peakMemory?.() };
  } finally {
    await door.close?.();
  }
}
