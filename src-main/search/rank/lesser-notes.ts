import { loadBlock } from '../../store/note-reads.ts';
import type { IndexView } from '../view.ts';
import { isConflictCopy } from './conflict-copies.ts';

/** Why a note ranks below the real ones. */
export type Lesser = 'name-only' | 'conflict-copy' | 'template';

/** The word for a template, as a word of its own. */
export const TEMPLATE_WORD =
  /(?<![a-z])(?:templates?|templater|vorlagen?|mod[eè]les?|plantillas?|modelli|sjablo(?:on|nen)|mallar|szablony?)(?![a-z])|шаблон|模板|テンプレート|템플릿/i;
/** {{date}}, <% tp.file.title %>, ${FOAM_TITLE} and fields with nothing after their label. */
const BLANKS = /\{\{.*?\}\}|<%.*?%>|\$\{.*?\}|^[^\n:]{1,40}:+[^\S\n]*$/gms;
const MOST_LETTERS_OF_EMPTY = 80;

/** It is called a template, or lies among them, and has next to nothing but headings and blanks. */
function isEmptyTemplate({ db, catalog }: IndexView, note: number, path: string): boolean {
  if (catalog.blockCounts[note] > 1 || !TEMPLATE_WORD.test(path.split(/[\\/]/).slice(-3).join('/')))
    return false;
  const { text, headings } = loadBlock(db, catalog.firstBlocks[note]);
  const body = text.split('\n').filter((line) => !headings.includes(line.trim()));
  // Once a blank is gone, its label stands alone.
  const written = body.join('\n').replace(BLANKS, '').replace(BLANKS, '');
  return written.replace(/\s/g, '').length <= MOST_LETTERS_OF_EMPTY;
}

export function lesserKind(view: IndexView, note: number): Lesser | null {
  if (view.catalog.nameOnly[note] === 1) return 'name-only';
  const { path } = view.catalog.addressOf(note);
  if (isConflictCopy(path)) return 'conflict-copy';
  return isEmptyTemplate(view, note, path) ? 'template' : null;
}
