// Marks, and the user's other choices for a path, follow a file or a folder that moves. A plain rename is seen in
// one scan. Any other move is a file that has gone and, sooner or later, one that has come and looks like it.
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Settings } from '../contract/settings.ts';
import { isWithin } from '../runtime/paths.ts';
import { type Choices, chosenPaths, withMove } from '../settings/relocation.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Connection } from '../store/database.ts';
import {
  type Departure,
  forgetDeparture,
  lastSourceId,
  openDepartures,
  saveDeparture,
  sourcesAfter,
} from '../store/departures.ts';
import { loadBlocks, noteAt } from '../store/note-reads.ts';
import { sourceAt } from '../store/sources.ts';

const SKETCH = { blocks: 4, words: 64, buckets: 2 ** 16 };
/** The share of their words that two texts have in common if one is the other, edited. */
const ALIKE = 0.5;
/** So many files of a chosen folder are remembered, to tell where it went. */
const WITNESSES = 3;
const MOST_COMPARED = 2000;

/** The smallest hashes of the text's words. They are too short to give a word away. */
function sketchOf(db: Connection, path: string): number[] {
  const note = noteAt(db, { path, part: null });
  const text = note ? loadBlocks(db, note, SKETCH.blocks).reduce((all, block) => all + block.text, '') : '';
  const hashes = new Set(
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.map((word) => crc32(word) % SKETCH.buckets),
  );
  return [...hashes].sort((a, b) => a - b).slice(0, SKETCH.words);
}

function likeness(a: number[], b: number[]): number {
  const shared = new Set(a).intersection(new Set(b)).size;
  return shared / (a.length + b.length - shared) || 0;
}

type Move = { to: string; isReplaced: boolean };
/** When the file was last known to be at its old path, in milliseconds. */
type SeenAt = (from: string, to: string) => number;

/** The move of a file, and those of the folders above it that have gone with it. */
function movesOf(from: string, to: string, seenAt: number): [string, Move][] {
  const moves: [string, Move][] = [[from, { to, isReplaced: false }]];
  for (let [a, b] = [from, to]; a !== b && a.slice(dirname(a).length) === b.slice(dirname(b).length);) {
    [a, b] = [dirname(a), dirname(b)];
    const there = statSync(a, { throwIfNoEntry: false });
    // A folder that was made since is not the one that held the file.
    if (there && there.birthtimeMs <= seenAt) break;
    moves.push([a, { to: b, isReplaced: there !== undefined }]);
  }
  return moves;
}

function withMoves(settings: Choices, renames: ReadonlyMap<string, string>, seenAt: SeenAt): Choices {
  const chosen = chosenPaths(settings);
  const moves = new Map(
    [...renames].flatMap(([from, to]) => (isChosen(chosen, from) ? movesOf(from, to, seenAt(from, to)) : [])),
  );
  let choices = settings;
  // The innermost first, as a file may have left its folder before that moved.
  for (const [from, { to, isReplaced }] of [...moves].sort(([a], [b]) => b.length - a.length))
    choices = withMove(choices, from, to, isReplaced);
  // The index still has the old paths for a moment, and a new folder under a private name is private too.
  return { ...choices, hiddenFromMcp: [...new Set([...settings.hiddenFromMcp, ...choices.hiddenFromMcp])] };
}

/** A choice for a folder may be that of one beside the file, such as an ignored one. */
const isChosen = (chosen: readonly string[], path: string): boolean =>
  chosen.some((other) => isWithin(path, other) || isWithin(dirname(other), path));

export async function moveMarks(
  db: Connection,
  file: SettingsFile,
  renames: ReadonlyMap<string, string>,
): Promise<void> {
  const seenAt: SeenAt = (from) => (sourceAt(db, from)!.changed + 1) / 1000;
  const settings = file.read();
  if (String(chosenPaths(withMoves(settings, renames, seenAt))) === String(chosenPaths(settings))) return;
  await file.update((current) => withMoves(current, renames, seenAt));
}

/** Call it before the files' entries are removed. The sources up to `known` were there before they went. */
export function recordDepartures(
  db: Connection,
  settings: Settings,
  paths: readonly string[],
  known: number,
): void {
  for (const chosen of paths.length > 0 ? chosenPaths(settings) : []) {
    const related = paths.filter((path) => isWithin(path, chosen) || isWithin(chosen, path));
    // What is only ignored has not gone anywhere.
    for (const path of related.slice(0, WITNESSES).filter((each) => !existsSync(each))) {
      const { size, modified, identity } = sourceAt(db, path)!;
      saveDeparture(db, {
        path,
        size,
        modified,
        identity,
        sketch: sketchOf(db, path),
        marks: null,
        comparedTo: known,
      });
    }
  }
}

function findAgain(
  db: Connection,
  departure: Departure,
  sketches: Map<string, number[]>,
): string | undefined {
  const newer = sourcesAfter(db, departure.comparedTo);
  const same = (departure.marks === null ? sourcesAfter(db, 0) : newer).find(
    ({ identity }) => identity === departure.identity,
  );
  // A move to another disk makes a new file, but keeps its size and time.
  const alike = newer.filter(
    ({ size, modified }) => size === departure.size && modified === departure.modified,
  );
  if (same || alike.length === 1) return (same ?? alike[0]).path;
  const scored = newer.slice(0, MOST_COMPARED).map(({ path }) => {
    if (!sketches.has(path)) sketches.set(path, sketchOf(db, path));
    return { path, score: likeness(departure.sketch, sketches.get(path)!) };
  });
  const [best, second] = scored.sort((a, b) => b.score - a.score);
  // Later on, only its own place or nearly its own text will do: tomorrow's note may have the same template.
  const least = departure.marks === null || best?.path === departure.path ? ALIKE : 0.9;
  return best?.score >= least && best.score !== second?.score ? best.path : undefined;
}

/**
 * Looks for the departed files among those that have come. The mark of one that is not found waits in the
 * index, so that another file under its name does not inherit it. Returns whether there was anything to do.
 */
export async function followDepartures(db: Connection, file: SettingsFile): Promise<boolean> {
  const departures = openDepartures(db);
  const sketches = new Map<string, number[]>();
  for (const departure of departures) {
    const { path } = departure;
    const found = findAgain(db, departure, sketches);
    if (found) {
      await file.update((settings) =>
        withMoves(
          { ...settings, marks: { ...departure.marks, ...settings.marks } },
          new Map([[path, found]]),
          (_, to) => statSync(to, { throwIfNoEntry: false })?.ctimeMs ?? Infinity,
        ),
      );
      forgetDeparture(db, path);
      continue;
    }
    const split = (marks: Settings['marks']) =>
      Object.groupBy(Object.entries(marks), ([key]) => (isWithin(path, key) ? 'own' : 'others'));
    const marks = departure.marks ?? Object.fromEntries(split(file.read().marks).own ?? []);
    saveDeparture(db, { ...departure, marks, comparedTo: lastSourceId(db) });
    if (departure.marks === null)
      await file.update((now) => ({ marks: Object.fromEntries(split(now.marks).others ?? []) }));
  }
  return departures.length > 0;
}
