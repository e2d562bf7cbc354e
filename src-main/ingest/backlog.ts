import { DowserError } from '../contract/errors.ts';
import type { Settings } from '../contract/settings.ts';
import { importanceRule, markKey } from '../settings/importance.ts';
import type { Connection } from '../store/database.ts';
import { countDocuments, loadBlock, noteById } from '../store/note-reads.ts';
import { modelInputs, passageSpan } from '../store/passages.ts';
import { PASSAGES_PER_BLOCK } from '../store/schema.ts';
import {
  countAllPassages,
  countUnembedded,
  insertVector,
  notesToEmbed,
  passagesWithoutVector,
  prepareNextVectors,
  recountUnembedded,
  resetVectors,
  switchToNextVectors,
  type VectorSpace,
} from '../store/vectors.ts';

export interface EmbeddingBatch {
  hashes: number[];
  texts: string[];
  notes: number[];
  /** Of the whole index, before this batch. */
  passages: number;
  unembedded: number;
}

export interface ModelChoice extends VectorSpace {
  /** The index's present model can still embed queries, so its vectors go on answering until the new are ready. */
  keepsOld: boolean;
}

export const BATCH_PASSAGES = 96;
const BATCH_NOTES = 500;
/** A note with more passages than this, such as a log, waits for all the others. */
const HUGE_NOTE = 1000;
const DAY_MS = 86_400_000;

/** A note's turn: for its opening alone, or for all of it. */
type Turn = [note: number, onlyOpening: boolean];

/**
 * The passages that have no vector yet, each text once. Every note's opening goes before the rest of any, and
 * within each round the newest and most important notes go first.
 */
export class Backlog {
  /** The next is last. */
  private turns: Turn[] = [];
  private orderedFor = '';
  private passages = 0;

  /** Makes the index take this model's vectors. Null when every passage has one. */
  next(db: Connection, settings: Settings, choice: ModelChoice): EmbeddingBatch | null {
    adopt(db, choice);
    const unembedded = countUnembedded(db);
    if (unembedded === 0) {
      if (db.state().nextModel) switchToNextVectors(db, choice);
      return null;
    }
    return db.snapshot(() => {
      const { revision, vectorEpoch, nextModel } = db.state();
      const state = `${revision} ${vectorEpoch} ${nextModel}`;
      if (this.orderedFor !== state || this.turns.length === 0) this.turns = inOrderOfNeed(db, settings);
      if (this.orderedFor !== state) this.passages = countAllPassages(db);
      this.orderedFor = state;
      const inputs = new Map<number, string>();
      const notes: number[] = [];
      while (this.turns.length > 0 && inputs.size < BATCH_PASSAGES && notes.length < BATCH_NOTES) {
        const turn = this.turns[this.turns.length - 1];
        notes.push(turn[0]);
        if (!collectInputs(db, turn, inputs)) break;
        this.turns.pop();
      }
      return {
        hashes: [...inputs.keys()],
        texts: [...inputs.values()],
        notes,
        passages: this.passages,
        unembedded,
      };
    });
  }

  /** Saves nothing if the index has gone over to another model in the meantime. */
  save(db: Connection, model: string, batch: Omit<EmbeddingBatch, 'texts'>, vectors: Float32Array[]): void {
    db.write(() => {
      const state = db.state();
      if ((state.nextModel ?? state.model) !== model || db.whyNoVectors()) return;
      batch.hashes.forEach((hash, i) => insertVector(db, hash, vectors[i]));
      for (const note of batch.notes.flatMap((id) => noteById(db, id) ?? [])) recountUnembedded(db, note);
    });
  }
}

function adopt(db: Connection, choice: ModelChoice): void {
  const problem = db.whyNoVectors();
  if (problem) throw new DowserError('model-unavailable', problem);
  const { model, nextModel, lastVector } = db.state();
  // An empty index waits, since its first notes are written sooner with no model.
  if ((nextModel ?? model) === choice.fingerprint || countDocuments(db) === 0) return;
  if (model === choice.fingerprint) prepareNextVectors(db, null);
  else if (lastVector > 0 && choice.keepsOld) prepareNextVectors(db, choice.fingerprint);
  else resetVectors(db, choice);
}

function inOrderOfNeed(db: Connection, { marks }: Settings): Turn[] {
  const [ids, paths, parts, dates, importance, unembedded, passages] = notesToEmbed(db);
  const importanceOf = importanceRule(marks);
  const now = Date.now();
  const need = ids.map((_, i) => {
    const freshness = 30 / (30 + Math.max(0, now - dates[i]) / DAY_MS);
    const key = markKey({ path: paths[i], part: parts[i] });
    return freshness + 3 * importanceOf(key, importance[i]) - (unembedded[i] > HUGE_NOTE ? 10 : 0);
  });
  const order = [...ids.keys()].sort((a, b) => need[a] - need[b]);
  const untouched = order.filter((i) => unembedded[i] === passages[i]);
  return [...order.map((i): Turn => [ids[i], false]), ...untouched.map((i): Turn => [ids[i], true])];
}

/** Adds the turn's passages to the batch. Returns whether that was all of them. */
function collectInputs(db: Connection, [id, onlyOpening]: Turn, inputs: Map<number, string>): boolean {
  const note = noteById(db, id);
  if (!note) return true;
  const room = BATCH_PASSAGES - inputs.size;
  const span = passageSpan(note);
  if (onlyOpening) {
    // A card says most about the whole note in the fewest tokens.
    const { passages, cards } = loadBlock(db, note.firstBlock);
    span[0] += cards.length > 0 ? passages.length : 0;
    span[1] = span[0] + 1;
  }
  const wanted = passagesWithoutVector(db, span, room);
  for (const [block, own] of Map.groupBy(wanted, ([passage]) => Math.floor(passage / PASSAGES_PER_BLOCK))) {
    const texts = modelInputs(note.title, loadBlock(db, block));
    for (const [passage, hash] of own) inputs.set(hash, texts[passage % PASSAGES_PER_BLOCK]);
  }
  return onlyOpening || wanted.length < room;
}
