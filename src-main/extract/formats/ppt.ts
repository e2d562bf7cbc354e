import { asBuffer } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import type { ExtractedNote } from '../note.ts';
import { streamsOf, summaryOf } from '../office/compound-file.ts';
import {
  childrenOf,
  type PptRecord,
  type Presentation,
  presentationOf,
  RECORD,
} from '../office/ppt-records.ts';
import { signatureOf } from '../office/signatures.ts';
import { withSummary } from '../office/summary.ts';
import * as pptx from './pptx.ts';

const LIST = { slides: 0, notes: 2 };
const TITLE_TEXT_TYPES = [0, 6];
const COMMENT_TEXT = 1;

interface Text {
  text: string;
  isTitle: boolean;
}

function* textsIn(records: Iterable<PptRecord>, inComment = false): Generator<Text> {
  let isTitle = false;
  for (const record of records) {
    const { type, instance, data } = record;
    if (record.holdsRecords) yield* textsIn(childrenOf(record), type === RECORD.comment);
    else if (type === RECORD.textHeader) isTitle = TITLE_TEXT_TYPES.includes(data[0]);
    else if (type === RECORD.narrowText) yield { text: data.toString('latin1'), isTitle };
    else if (type === RECORD.wideText || (inComment && type === RECORD.string && instance === COMMENT_TEXT)) {
      yield { text: data.toString('utf16le'), isTitle };
    }
  }
}

/** The records of each page, by its id. Its title and outline follow it in the list, and its other text is its own. */
function pagesOf({ document, object }: Presentation, kind: number): Map<number, PptRecord[]> {
  const list = childrenOf(document).find(
    ({ type, instance }) => type === RECORD.slideList && instance === kind,
  );
  const pages = new Map<number, { outline: PptRecord[]; own?: PptRecord }>();
  let outline: PptRecord[] = [];
  for (const record of list ? childrenOf(list) : []) {
    if (record.type !== RECORD.slideReference) outline.push(record);
    else
      pages.set(record.data.readUInt32LE(12), {
        outline: (outline = []),
        own: object(record.data.readUInt32LE(0)),
      });
  }
  return new Map(
    [...pages].map(([id, page]) => [id, [...page.outline, ...(page.own ? childrenOf(page.own) : [])]]),
  );
}

function writePage(records: PptRecord[], writer: FlowWriter): void {
  const titleFirst = [...textsIn(records)].toSorted((a, b) => +b.isTitle - +a.isTitle);
  for (const { text, isTitle } of titleFirst) {
    // A star stands for a field, such as the slide's number.
    if (text === '*') continue;
    if (isTitle) writer.writeParagraph(text.replace(/\s+/g, ' '), 1);
    else for (const paragraph of text.split('\r')) writer.writeParagraph(paragraph.replaceAll('\v', '\n'));
  }
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  if (signatureOf(bytes) === 'zip') return pptx.read(bytes);
  const file = asBuffer(bytes);
  const stream = streamsOf(file);
  const [currentUser, records] = [stream('Current User'), stream('PowerPoint Document')];
  if (!currentUser || !records) throw new Error('No PowerPoint streams');

  const presentation = presentationOf(currentUser, records);
  const notes = pagesOf(presentation, LIST.notes);
  const writer = new FlowWriter();
  for (const slide of pagesOf(presentation, LIST.slides).values()) {
    writer.startPage();
    writePage(slide, writer);
    const notesId = slide.find(({ type }) => type === RECORD.slide)?.data.readUInt32LE(16);
    writePage(notes.get(notesId ?? 0) ?? [], writer);
  }
  return withSummary(writer.finish(), summaryOf(file));
}
