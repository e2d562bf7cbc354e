import type { Settings } from '../contract/settings.ts';
import { importanceRule } from '../settings/importance.ts';
import type { Connection } from '../store/database.ts';
import { loadBlock, noteById } from '../store/note-reads.ts';
import type { Block } from '../store/records.ts';
import { PASSAGES_PER_BLOCK } from '../store/schema.ts';
import {
  countUnembedded,
  insertVector,
  notesToEmbed,
  passageSpan,
  passagesWithoutVector,
  recountUnembedded,
} from '../store/vectors.ts';
import { modelInput } from '../text/passages.ts';

export interface EmbeddingBatch {
  hashes: number[];
  texts: string[];
  notes: number[];
  /** Passages without a vector, these included. */
  remaining: number;
}

export const BATCH_PASSAGES = 96;
const BATCH_NOTES = 500;
/** A note with more passages than this, such as a log, waits for all the others. */
const HUGE_NOTE = 1000;
const DAY_MS = 86_400_000;

/** The passages that have no vector yet, the newest and most important first, each text once. */
export class Backlog {
  /** The next note is last. */
  private order: number[] = [];
  private orderedFor = '';

  next(db: Connection, settings: Settings): EmbeddingBatch {
    return db.snapshot(() => {
      const { revision, vectorEpoch } = db.state();
      if (this.orderedFor !== `${revision} ${vectorEpoch}` || this.order.length === 0) {
        this.order = inOrderOfNeed(db, settings);
        this.orderedFor = `${revision} ${vectorEpoch}`;
      }
      const inputs = new Map<number, string>();
      const notes: number[] = [];
      while (this.order.length > 0 && inputs.size < BATCH_PASSAGES && notes.length < BATCH_NOTES) {
        const id = this.order[this.order.length - 1];
        notes.push(id);
        if (!collectInputs(db, id, inputs)) break;
        this.order.pop();
      }
      return {
        hashes: [...inputs.keys()],
        texts: [...inputs.values()],
        notes,
        remaining: countUnembedded(db),
      };
    });
  }

  /** Saves nothing if the index has gone over to another model in the meantime. */
  save(db: Connection, model: string, batch: Omit<EmbeddingBatch, 'texts'>, vectors: Float32Array[]): void {
    db.write(() => {
      if (db.state().model !== model) return;
      batch.hashes.forEach((hash, i) => insertVector(db, hash, vectors[i]));
      for (const note of batch.notes.flatMap((id) => noteById(db, id) ?? [])) recountUnembedded(db, note);
    });
  }
}

function inOrderOfNeed(db: Connection, { marks }: Settings): number[] {
  const [ids, paths, dates, importance, unembedded] = notesToEmbed(db);
  const importanceOf = importanceRule(marks);
  const now = Date.now();
  const need = ids.map((_, i) => {
    const freshness = 30 / (30 + Math.max(0, now - dates[i]) / DAY_MS);
    return freshness + 3 * importanceOf(paths[i], importance[i]) - (unembedded[i] > HUGE_NOTE ? 10 : 0);
  });
  return [...ids.keys()].sort((a, b) => need[a] - need[b]).map((i) => ids[i]);
}

/** Adds the note's passages to the batch. Returns whether that was all of them. */
function collectInputs(db: Connection, id: number, inputs: Map<number, string>): boolean {
  const note = noteById(db, id);
  if (!note) return true;
  const room = BATCH_PASSAGES - inputs.size;
  const passages = passagesWithoutVector(db, passageSpan(note), room);
  const blocks = new Map<number, Block>();
  for (const [passageId, hash] of passages) {
    const blockId = Math.floor(passageId / PASSAGES_PER_BLOCK);
    const block = blocks.get(blockId) ?? loadBlock(db, blockId);
    blocks.set(blockId, block);
    inputs.set(hash, modelInput(note.title, block.text, block.passages[passageId % PASSAGES_PER_BLOCK]));
  }
  return passages.length < room;
}
