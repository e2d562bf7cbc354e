import { dirname, sep } from 'node:path';
import { dateFromFileName } from '../extract/dates.ts';
import type { FoundDocument } from '../extract/documents.ts';
import { emptyNote, type ExtractedNote } from '../extract/note.ts';
import { folderPrefix } from '../runtime/paths.ts';
import { type Block, fileTitle, type NoteFacts, type PreparedNote } from '../store/records.ts';
import { PASSAGES_PER_BLOCK } from '../store/schema.ts';
import { countLineEnds } from '../text/lines.ts';
import { cutPassages, lineAt, type Passage } from '../text/passages.ts';
import { cardsOf, MOST_CARDS } from './cards.ts';

/** Most notes are one block. A longer one is cut, so that its words count together only where they are near. */
const BLOCK_CHARACTERS = 4000;

type Body = Pick<ExtractedNote, 'text' | 'headings' | 'links'>;

export interface CutNote {
  note: PreparedNote;
  blocks: Block[];
}

function headingOffsets({ text, headings }: Body): number[] {
  const offsets: number[] = [];
  let line = 1;
  let offset = 0;
  for (const heading of headings) {
    for (; line < heading.line; line++) offset = text.indexOf('\n', offset) + 1 || text.length;
    offsets.push(offset);
  }
  return offsets;
}

function groupPassages(passages: Passage[], textLength: number): Passage[][] {
  const size = textLength / Math.max(1, Math.round(textLength / BLOCK_CHARACTERS));
  const groups: Passage[][] = [[]];
  for (const passage of passages) {
    const group = groups[groups.length - 1];
    const isPastShare = (passage.start + passage.end) / 2 > size * groups.length;
    if (group.length === PASSAGES_PER_BLOCK - MOST_CARDS || (group.length > 0 && isPastShare))
      groups.push([passage]);
    else group.push(passage);
  }
  return groups;
}

/** The blocks, end to end, are the whole text. Even an empty note has one, to be found by its name. */
function cutBlocks(note: Body): Block[] {
  const { text } = note;
  const offsets = headingOffsets(note);
  const groups = groupPassages(cutPassages(text, offsets), text.length);
  let line = 1;
  let heading = 0;
  return groups.map((group, i) => {
    const from = i === 0 ? 0 : group[0].start;
    const to = groups[i + 1]?.[0].start ?? text.length;
    const block: Block = {
      line,
      text: text.slice(from, to),
      headings: [],
      cards: [],
      passages: group.map((passage) => ({
        ...passage,
        start: passage.start - from,
        end: passage.end - from,
      })),
    };
    for (; offsets[heading] < to; heading++)
      block.headings.push(lineAt(text, offsets[heading]).slice(0, 200));
    line += countLineEnds(block.text, 0, block.text.length);
    return block;
  });
}

export function cutNote(facts: NoteFacts, body: Body): CutNote {
  const blocks = cutBlocks(body);
  blocks[0].cards = cardsOf(facts, body.text);
  const note: PreparedNote = {
    ...facts,
    links: body.links,
    headings: body.headings,
    characters: body.text.length,
    blocks: blocks.length,
    passages: blocks.reduce((sum, { passages, cards }) => sum + passages.length + cards.length, 0),
  };
  return { note, blocks };
}

const LONGEST_TITLE = 300;

/** The file that a document comes from, and the outermost added folder that holds it. */
export interface Origin {
  path: string;
  modified: number;
  root: string;
}

/** A file is a folder to the documents inside it. */
function foldersOf({ path, root }: Origin, part: string | null): string[] {
  const above = dirname(path).slice(folderPrefix(root).length);
  return [...(above ? above.split(sep) : []), ...(part === null ? [] : [fileTitle(path)])];
}

export function prepareNote(origin: Origin, found: FoundDocument): CutNote {
  const { part, trail, name, type, digest, skipped, contentHash } = found;
  const note = found.note ?? emptyNote();
  const { aliases, tags, properties, tasks, addresses, importance, pageStarts, scannedPages } = note;
  const namedDate = (): number | null =>
    name === null ? null : dateFromFileName(part === null ? origin.path : name);
  const facts: NoteFacts = {
    path: origin.path,
    part,
    trail,
    name,
    type,
    digest,
    skipped,
    contentHash,
    aliases,
    tags,
    properties,
    tasks,
    addresses,
    importance,
    pageStarts,
    scannedPages,
    nameOnly: found.note === null || (scannedPages.length > 0 && note.text.trim() === ''),
    title: note.title?.slice(0, LONGEST_TITLE).toWellFormed() || null,
    folders: foldersOf(origin, part),
    date: Math.floor(note.date ?? namedDate() ?? note.ownDate ?? found.date ?? origin.modified),
    warning: note.warnings.join(' ') || null,
    ocrStamp: null,
    ocrLines: null,
  };
  return cutNote(facts, note);
}
