import { inMemory } from '../containers/content.ts';
import { type Item, type Opened, type Part, shortHash } from '../containers/part.ts';
import type { ExtractedNote } from '../note.ts';
import { componentsOf, Entry, textsOf, unfolded } from '../organiser/entries.ts';
import { type Detail, entryNote } from '../organiser/note.ts';
import { deviceDate } from '../device-date.ts';

/** The fields of N come as family, given, middle, prefix and suffix. */
const SPOKEN_ORDER = [3, 1, 2, 0, 4];

const KINDS = /\b(?:home|work|cell|fax|pager)\b/g;

function withKinds(card: Entry, name: string): Detail[] {
  return card.fields(name).flatMap((field) => {
    const kind = String(field[1].type).toLowerCase().match(KINDS)?.join(' ').replace('cell', 'mobile');
    const values = textsOf(field).map((value) => value.replace(/^tel:/i, ''));
    return values.map((value) => (kind ? { value, kind } : value));
  });
}

function contactNote(card: Entry): ExtractedNote {
  const names = [card.fields('n')[0]?.[3] ?? []].flat();
  const fullName = SPOKEN_ORDER.flatMap((field) => names[field] || []).join(' ');
  const note = entryNote({
    title:
      card.first('fn') ??
      (fullName || undefined) ??
      card.first('org') ??
      card.first('email') ??
      card.first('tel'),
    details: {
      Organisation: card.all('org'),
      Role: [...card.all('title'), ...card.all('role')],
      Phone: withKinds(card, 'tel'),
      Email: withKinds(card, 'email'),
      Address: withKinds(card, card.fields('adr').length > 0 ? 'adr' : 'label'),
      Birthday: card.all('bday'),
      Website: card.all('url').map((url) => url.replace('\\:', ':')),
    },
    description: card.all('note').join('\n\n'),
    // Google puts every contact in this group.
    tags: card.all('categories').filter((category) => category !== 'myContacts'),
  });
  const aliases = [...card.all('nickname'), fullName].filter((alias) => alias && alias !== note.title);
  return { ...note, aliases, ownDate: deviceDate(card.first('rev') ?? '') };
}

function cardPart(card: string): Part {
  const identity = /^UID[;:].*/im.exec(card) ?? /^F?N[;:].*/im.exec(card);
  return {
    key: shortHash(identity?.[0] ?? card),
    name: null,
    path: 'contact.vcf',
    content: inMemory(`${card}\n`.replaceAll('\n', '\r\n')),
    open: () => ({ note: contactNote(new Entry(card, 'vcard3')) }),
  };
}

export async function open({ content }: Item): Promise<Opened> {
  const text = await unfolded(await content.bytes());
  const cards = componentsOf(text, 'VCARD');
  if (cards.length === 0 && text.trim() !== '') throw new Error('No card');
  return { note: null, parts: cards.values().map(cardPart) };
}
