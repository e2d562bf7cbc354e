import { deviceDate } from '../device-date.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';
import { documentTitle } from '../properties.ts';
import { fieldProperties } from '../typed-values.ts';

/** What an office program records about a file. */
export interface Summary {
  title?: string;
  author?: string;
  /** In ISO form. */
  created?: string;
}

/** A heading that opens the body is a better title than the field, which is often left over from a template. */
export function withSummary(
  body: Partial<ExtractedNote>,
  { title, author, created }: Summary,
): ExtractedNote {
  return {
    ...emptyNote(),
    ...body,
    title: body.title ?? documentTitle(title),
    ownDate: deviceDate(created ?? ''),
    properties: fieldProperties({ author }),
  };
}
