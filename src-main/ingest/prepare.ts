import { dateFromFileName } from '../extract/dates.ts';
import { emptyNote, type ExtractedNote } from '../extract/note.ts';
import { type Block, type FileStamp, packBlock, type PreparedNote } from '../store/records.ts';
import { PASSAGES_PER_BLOCK } from '../store/schema.ts';
import { countLineEnds } from '../text/lines.ts';
import { cutPassages, lineAt, type Passage } from '../text/passages.ts';

/** Most notes are one block. A longer one is cut, so that its words count together only where they are near. */
const BLOCK_CHARACTERS = 4000;

function headingOffsets({ text, headings }: ExtractedNote): number[] {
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
    if (group.length === PASSAGES_PER_BLOCK || (group.length > 0 && isPastShare)) groups.push([passage]);
    else group.push(passage);
  }
  return groups;
}

/** The blocks, end to end, are the whole text. Even an empty note has one, to be found by its name. */
function cutBlocks(note: ExtractedNote): Block[] {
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

const LONGEST_TITLE = 300;

/** `content` is the note, or the reason why the file cannot be read. */
export function prepareNote(stamp: FileStamp, content: ExtractedNote | string): PreparedNote {
  const note = typeof content === 'string' ? emptyNote() : content;
  const blocks = cutBlocks(note);
  return {
    ...stamp,
    title: note.title?.slice(0, LONGEST_TITLE).toWellFormed() || null,
    aliases: note.aliases,
    tags: note.tags,
    properties: note.properties,
    date: note.date ?? dateFromFileName(stamp.path) ?? stamp.modified,
    importance: note.importance,
    pageStarts: note.pageStarts,
    skipped: typeof content === 'string' ? content : null,
    warning: note.warnings.join(' ') || null,
    contents: blocks.map(packBlock),
    passages: blocks.reduce((sum, block) => sum + block.passages.length, 0),
  };
}
