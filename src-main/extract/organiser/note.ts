import { FlowWriter } from '../flow-writer.ts';
import { writeHtml } from '../html-text.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';
import { asTitle } from '../properties.ts';
import { fieldProperties } from '../typed-values.ts';

/** A kind, such as "mobile", is shown beside its value, and is no part of the property. */
export type Detail = string | { value: string; kind: string };

const valueOf = (detail: Detail): string => (typeof detail === 'string' ? detail : detail.value);
const shown = (detail: Detail): string =>
  typeof detail === 'string' ? detail : `${detail.value} (${detail.kind})`;

export interface EntryContent {
  title: string | undefined;
  /** Shown as lines of the text, under these names, and kept as properties. */
  details: Record<string, Detail[]>;
  description: string;
  tags: string[];
  /** Set for a task. */
  isDone?: boolean;
}

/** A contact or an event as a note. */
export function entryNote({ title, details, description, tags, isDone }: EntryContent): ExtractedNote {
  const writer = new FlowWriter();
  if (isDone !== undefined) writer.markTask(isDone);
  writer.writeParagraph(asTitle(title) ?? '', 1);
  for (const [label, values] of Object.entries(details)) {
    if (values.length > 0) writer.write(`${label}: ${values.map(shown).join(', ').replace(/\s+/g, ' ')}`);
    writer.endLine();
  }
  writer.endParagraph();
  // Google Calendar puts HTML where the standard has plain text.
  if (/<(?:br|p|a|b|ul|div|span)\b[^<>@]*>/i.test(description))
    writeHtml(description.replaceAll('\n', '<br>'), writer);
  else writer.writeParagraph(description);

  const fields = Object.entries(details).map(([label, values]) => [
    label.toLowerCase(),
    values.length === 1 ? valueOf(values[0]) : values.map(valueOf),
  ]);
  return {
    ...emptyNote(),
    ...writer.finish(),
    title: asTitle(title),
    tags: [...new Set(tags)],
    properties: fieldProperties(Object.fromEntries(fields)),
  };
}
