import { flushSync } from 'react-dom';
import { setQuery } from './store.ts';

export function searchField(): HTMLInputElement {
  return document.getElementById('query') as HTMLInputElement;
}

/** Writes the query for the user, and leaves them ready to type on. */
export function writeQuery(query: string, caret = query.length): void {
  flushSync(() => setQuery(query));
  searchField().focus();
  searchField().setSelectionRange(caret, caret);
}
