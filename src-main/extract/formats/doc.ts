import WordExtractor from 'word-extractor';
import { asBuffer } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import { type ExtractedNote, UnreadableFile } from '../note.ts';
import { streamsOf, summaryOf } from '../office/compound-file.ts';
import { signatureOf } from '../office/signatures.ts';
import { withSummary } from '../office/summary.ts';
import { needsPassword } from '../reasons.ts';
import * as docx from './docx.ts';
import * as html from './html.ts';
import * as mhtml from './mhtml.ts';
import * as rtf from './rtf.ts';

const OTHER_READERS = { zip: docx, markup: html, mhtml, rtf };
const HEADER = { word95: 0xa5dc, flagsAt: 10, encrypted: 0x100 };

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const signature = signatureOf(bytes);
  if (signature && signature !== 'compound') return OTHER_READERS[signature].read(bytes);

  const file = asBuffer(bytes);
  const header = streamsOf(file)('WordDocument');
  if (!header) throw new Error('No WordDocument stream');
  if (header.readUInt16LE(HEADER.flagsAt) & HEADER.encrypted) throw needsPassword();
  if (header.readUInt16LE(0) === HEADER.word95) {
    throw new UnreadableFile('The file is from Word 95 or earlier. Save it in a newer format.');
  }

  const document = await new WordExtractor().extract(file);
  const stories = [
    document.getBody(),
    document.getTextboxes(),
    document.getFootnotes(),
    document.getEndnotes(),
    document.getAnnotations(),
    document.getHeaders(),
  ];
  const writer = new FlowWriter();
  for (const paragraph of stories.join('\n').split('\n')) writer.writeParagraph(paragraph);
  return withSummary(writer.finish(), summaryOf(file));
}
