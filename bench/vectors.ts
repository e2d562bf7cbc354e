// Gives an index its vectors without running the model, through the store's own functions.
import { fingerprint, KNOWN_MODELS } from '../src-main/models/descriptors.ts';
import type { Connection } from '../src-main/store/database.ts';
import { noteById } from '../src-main/store/note-reads.ts';
import { passageSpan } from '../src-main/store/passages.ts';
import {
  insertVector,
  notesToEmbed,
  passagesWithoutVector,
  recountUnembedded,
  resetVectors,
} from '../src-main/store/vectors.ts';

export function adoptDefaultModel(db: Connection): void {
  const [model] = KNOWN_MODELS;
  resetVectors(db, { fingerprint: fingerprint(model), dimensions: model.dimensions });
}

/** `vectorFor` gives null for a passage that is to stay without one. */
export function fillVectors(
  db: Connection,
  vectorFor: (hash: number) => Float32Array | null | undefined,
): void {
  db.write(() => {
    for (const id of notesToEmbed(db)[0]) {
      const note = noteById(db, id)!;
      for (const [, hash] of passagesWithoutVector(db, passageSpan(note), Number.MAX_SAFE_INTEGER)) {
        const vector = vectorFor(hash);
        if (vector === null) continue;
        if (!vector)
          throw new Error(
            `The library has no vector for a passage of ${note.path}. Was it made by an older Dowser?`,
          );
        insertVector(db, hash, vector);
      }
      recountUnembedded(db, note);
    }
  });
}
