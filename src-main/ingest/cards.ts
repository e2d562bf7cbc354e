// A card is a short text that the model reads beside a note's passages, so that its name and its properties
// count for meaning. The passages hold neither, so a rename embeds one card and nothing else.
import { type Property, propertyText } from '../contract/note.ts';
import { nameKey, type NoteFacts, ownName } from '../store/records.ts';

export const MOST_CARDS = 2;

/** Alone, a name is about as close to any short query as to the right one. */
const OPENING_CHARACTERS = 160;
const PROPERTY_CHARACTERS = 600;

const WORD = /(?<![\p{L}\p{N}])(?:\p{L}{3,}|\p{Lo}{2})(?![\p{L}\p{N}])/u;
const STOCK_NAME = /^(?:untitled|index|readme|notes?|text|new note|scan|img|image|document)?[\d ]*$/;
const ADDRESS_OR_ID = /^\S*(?:\d|:\/\/)\S*$/;

function nameCard(note: NoteFacts, text: string): string | null {
  const opening = text.trimStart().slice(0, OPENING_CHARACTERS).toWellFormed();
  // The passages are read under the title.
  const told = opening && note.title ? ` ${nameKey(note.title)} ` : '';
  const names = [opening ? null : note.title, ownName(note), ...note.aliases].filter((name) => {
    const key = nameKey(name ?? '');
    return WORD.test(key) && !STOCK_NAME.test(key) && !told.includes(` ${key} `);
  });
  return names.length > 0
    ? `${[...new Set(names)].join(', ').replace(/[_-]+/g, ' ')}\n${opening}`.trim()
    : null;
}

/** Numbers, dates and ids say nothing to the model. */
function isWorded(property: Property): boolean {
  const text = propertyText(property);
  return property.type === 'text' && WORD.test(text) && !ADDRESS_OR_ID.test(text);
}

function propertyCard({ title, properties }: NoteFacts, text: string): string | null {
  // A mail's text starts with the same fields.
  const opening = text.slice(0, 2 * PROPERTY_CHARACTERS);
  const lines = properties
    .filter((property) => isWorded(property) && !opening.includes(propertyText(property)))
    .map((property) => `${property.key}: ${propertyText(property)}`);
  if (lines.length === 0) return null;
  return [title ?? [], lines].flat().join('\n').slice(0, PROPERTY_CHARACTERS).toWellFormed();
}

export function cardsOf(note: NoteFacts, text: string): string[] {
  if (note.nameOnly) return [];
  return [nameCard(note, text), propertyCard(note, text)].filter((card) => card !== null);
}
