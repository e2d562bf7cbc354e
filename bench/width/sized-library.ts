// A library of a given size: the real notes in a seeded order, then copies of them for as long as it takes.
import { readFileSync, realpathSync } from 'node:fs';
import { basename, extname, join, relative } from 'node:path';
import { DEFAULT_SETTINGS } from '../../src-main/contract/settings.ts';
import { extractNote } from '../../src-main/extract/extract.ts';
import type { ExtractedNote } from '../../src-main/extract/note.ts';
import { batchOf } from '../../src-main/ingest/batch-builder.ts';
import { findDifferences } from '../../src-main/ingest/discover/differences.ts';
import type { FoundFile } from '../../src-main/ingest/discover/found-file.ts';
import { prepareNote } from '../../src-main/ingest/prepare.ts';
import { normalise } from '../../src-main/runtime/vector-math.ts';
import { Connection } from '../../src-main/store/database.ts';
import { removeTraces } from '../../src-main/store/erasure.ts';
import { indexFileId } from '../../src-main/store/files.ts';
import { requestMerge } from '../../src-main/store/keyword-writes.ts';
import { NoteWriter } from '../../src-main/store/note-writes.ts';
import { passageHashes, passageSpan } from '../../src-main/store/passages.ts';
import { fileTitle } from '../../src-main/store/records.ts';
import { cachedFolder, copyFile } from '../files.ts';
import { LIBRARY, notesOf, stampOf, vectorByHash, withEngine } from '../library.ts';
import { seededRandom, shuffled } from '../random.ts';
import { CACHE } from '../support.ts';
import { adoptDefaultModel, fillVectors } from '../vectors.ts';

export interface SizedLibrary {
  folder: string;
  notes: string;
  dataDir: string;
}

interface Original {
  name: string;
  hashes: number[];
  content?: ExtractedNote;
}

const NOTES_PER_WRITE = 1000;
/** The length of the noise added to a unit vector, which leaves a cosine of about 0.9 with the original. */
const NOISE = 0.5;

function perturbing(): (vector: Float32Array) => Float32Array {
  const random = seededRandom(1);
  const noise = Float32Array.from({ length: 1 << 22 }, () => random() - 0.5);
  return (vector) => {
    const start = Math.floor(random() * (noise.length - vector.length));
    const scale = NOISE * Math.sqrt(12 / vector.length);
    for (let i = 0; i < vector.length; i++) vector[i] += scale * noise[start + i];
    return normalise(vector)!;
  };
}

function originalsIn(library: Connection): Original[] {
  const root = realpathSync(LIBRARY.notes);
  const originals = notesOf(library)
    .filter(({ part, nameOnly }) => part === null && !nameOnly)
    .map((note) => ({
      name: relative(root, note.path),
      hashes: library.values<number>(
        'SELECT hash FROM passages WHERE id >= ? AND id < ? ORDER BY id',
        ...passageSpan(note),
      ),
    }));
  return shuffled(
    originals.filter(({ hashes }) => hashes.length > 0),
    ({ name }) => name,
  );
}

/** As the indexer's own scan sees them, so that it finds nothing to read again. */
function stampsIn(db: Connection, root: string, folder: string): Map<string, FoundFile> {
  const { added } = findDifferences(db, { ...DEFAULT_SETTINGS, folders: [root] }, folder);
  return new Map(added.map((file) => [file.path, file]));
}

async function build({ notes, dataDir }: SizedLibrary, size: number): Promise<void> {
  const library = Connection.forReading(LIBRARY.data);
  const db = Connection.forWriting(dataDir);
  adoptDefaultModel(db);
  const originals = originalsIn(library);
  const perturb = perturbing();
  for (let copy = 0, passages = 0; passages < size; copy++) {
    const folder = join(notes, `copy-${copy}`);
    const taken = originals.filter(({ hashes }) => passages < size && (passages += hashes.length));
    for (const { name } of taken) copyFile(join(LIBRARY.notes, name), join(folder, name));
    const stamps = stampsIn(db, notes, folder);
    for (let i = 0; i < taken.length; i += NOTES_PER_WRITE) {
      const prepared: Parameters<typeof batchOf>[0][number][] = [];
      const originalHash = new Map<number, number>();
      for (const original of taken.slice(i, i + NOTES_PER_WRITE)) {
        const path = join(folder, original.name);
        const content = (original.content ??= await extractNote(path, readFileSync(path)));
        // The model reads the title with each passage, so a word added to it makes every passage a new one.
        const title = copy === 0 ? content.title : `v${copy} ${content.title ?? fileTitle(path)}`;
        const stamp = stamps.get(path)!;
        const whole = { part: null, trail: [], name: basename(path), type: extname(path).slice(1) };
        const found = {
          ...whole,
          digest: null,
          note: { ...content, title },
          skipped: null,
          contentHash: null,
        };
        const note = { ...prepareNote(stamp, found), stamp };
        note.blocks
          .flatMap((block) => passageHashes(note.note.title, block))
          .forEach((hash, place) => originalHash.set(hash, original.hashes[place] ?? original.hashes[0]));
        prepared.push(note);
      }
      new NoteWriter().write(db, batchOf(prepared));
      fillVectors(db, (hash) => {
        const vector = vectorByHash(library, originalHash.get(hash)!);
        return vector && copy > 0 ? perturb(vector) : vector;
      });
    }
  }
  requestMerge(db);
  while (removeTraces(db, 100_000));
  db.close();
  library.close();
  await withEngine(dataDir, (engine) => engine.addFolders([notes]));
}

export async function sizedLibrary(size: number): Promise<SizedLibrary> {
  const folder = join(realpathSync(CACHE), 'width', String(size));
  const sized = { folder, notes: join(folder, 'notes'), dataDir: join(folder, 'data') };
  await cachedFolder(folder, `${indexFileId(LIBRARY.data)} ${stampOf(LIBRARY.data)}`, () =>
    build(sized, size),
  );
  return sized;
}
