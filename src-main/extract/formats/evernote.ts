import { FlowWriter } from '../flow-writer.ts';
import { writeHtml } from '../html-text.ts';
import type { ExtractedNote } from '../note.ts';
import { readDate } from '../dates.ts';
import { Properties } from '../properties.ts';
import { decodeXml, walkXml } from '../xml.ts';

/** An export is one file, so it is one note here, with a heading for each note in it. */
export function read(bytes: Uint8Array): ExtractedNote {
  const writer = new FlowWriter();
  const properties = new Properties();
  let isExport = false;
  let noteCount = 0;
  let newest: number | null = null;
  let value = '';
  let isInTask = false;

  walkXml(decodeXml(bytes), {
    skip: new Set(['data', 'alternate-data', 'recognition', 'note-attributes']),
    open(name) {
      isExport ||= name === 'en-export';
      if (name === 'note') noteCount++;
      if (name === 'note' || name === 'task') isInTask = name === 'task';
      value = '';
    },
    text(text) {
      value += text;
    },
    close(name) {
      if (name === 'title') writer.writeParagraph(value.replace(/\s+/g, ' '), isInTask ? 0 : 1);
      else if (name === 'content') writeHtml(value, writer);
      else if (name === 'file-name') writer.writeParagraph(value);
      else if (name === 'tag') properties.addTag(value);
      else if (name === 'created' && !isInTask) {
        const date = readDate(value);
        if (typeof date === 'number') newest = Math.max(newest ?? date, date);
      }
    },
  });
  if (!isExport) throw new Error('No en-export element');

  const body = writer.finish();
  return properties.describe({ ...body, title: noteCount === 1 ? body.title : null, date: newest });
}
