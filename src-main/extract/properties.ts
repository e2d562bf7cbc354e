import { IMPORTANCE } from '../contract/settings.ts';
import { readDate } from './dates.ts';
import { LinkList, splitWikilink, WIKILINK } from './links.ts';
import { emptyNote, type ExtractedNote } from './note.ts';
import { typedProperty } from './typed-values.ts';

/** In order of precedence. Keys are compared in lower case, without spaces, dashes and underscores. */
const DATE_KEYS = [
  ['date', 'created', 'createdat', 'createdon', 'datecreated', 'createddate', 'creationdate', 'startdate'],
  ['published', 'publishedat', 'publishdate', 'pubdate', 'datepublished'],
  ['updated', 'updatedat', 'dateupdated', 'lastupdated'],
  ['modified', 'modifiedat', 'datemodified', 'modificationdate', 'lastmodified', 'lastmod'],
].flat();
const TAG_KEYS = ['tags', 'tag', 'filetags'];
const ALIAS_KEYS = ['aliases', 'alias', 'roamaliases'];
const KNOWN_KEYS = new Set(['title', 'importance', ...DATE_KEYS, ...TAG_KEYS, ...ALIAS_KEYS]);

/** A blank in a template, or YAML's word for nothing. */
const NO_VALUE = /^(?:\{\{|<%|\$\{[A-Z]|(?:null|~|""|'')$)/;
/** As in `published: true`: no date, and no mistake either. */
const SWITCH = /^(?:true|false|yes|no)$/i;
const LONGEST_TITLE = 300;

/** How apps and site generators are to show the note. */
const PRESENTATION = /^(?:layout|template|cssclass(?:es)?|icon|banner|excalidrawplugin|kanbanplugin)$/;
const NAMES_A_DATE = /(?<![a-z])(?:[dD]ate|[dD]ue|[dD]eadline)(?![a-z])|[a-z]Date\b/;
const MARKDOWN_LINK = /(!?)\[([^[\]]{0,300})\]\(<?([^()<>]{1,1000})>?\)/g;
const MOST = { keys: 500, keyCharacters: 100, characters: 100_000 };

function normalKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, '');
}

export function isKnownProperty(key: string): boolean {
  return KNOWN_KEYS.has(normalKey(key));
}

export function isTagsProperty(key: string): boolean {
  return TAG_KEYS.includes(normalKey(key));
}

/** One line, or null when there is nothing in it. */
export function asTitle(text: string | undefined): string | null {
  return text?.slice(0, LONGEST_TITLE).replace(/\s+/g, ' ').trim() || null;
}

/** What programs put in a document's title field when its author put nothing. */
const STOCK_TITLE =
  /^(?:untitled|no title|title$|unknown$|scan(?:ned)?(?: document| image)?$|(?:word )?document ?\d*$|microsoft \w+ - |(?:powerpoint )?presentation ?\d*$|slide \d+$|[a-z]:\\|\/)|\.(?:docx?|pptx?|xlsx?|pdf|dvi|tex|indd|qxd|odt|rtf|txt|tiff?|jpe?g|png)$/i;

export function documentTitle(field: string | undefined): string | null {
  const title = asTitle(field);
  return title === null || STOCK_TITLE.test(title) ? null : title;
}

function unwrap(item: string): string {
  return item
    .trim()
    .replace(/^#?\[\[(.*)\]\]$/, '$1')
    .replace(/^["'“](.*)["'”]$/, '$1')
    .trim();
}

/** Splits at commas, but not inside quotes or [[links]]. */
function splitAtCommas(value: string): string[] {
  return value.match(/(?:\[\[[^[\]]*\]\]|"[^"]*"|[^,;，、])+/g) ?? [];
}

/** `a, b c` is two tags and `a b` is two as well: spaces part tags only where nothing else does. */
function splitTags(value: string): string[] {
  const items = splitAtCommas(value);
  return items.length > 1 ? items : (value.match(/#?\[\[[^[\]]*\]\]|"[^"]*"|[^\s,;]+/g) ?? []);
}

/** Gathers what a file says about itself, in whatever order and spelling, and settles it at the end. */
export class Properties {
  readonly warnings: string[] = [];
  readonly #values = new Map<string, string>();
  readonly #others = new Map<string, { key: string; texts: Set<string>; isList: boolean }>();
  readonly #links = new LinkList();
  #characters = 0;
  readonly #aliases = new Set<string>();
  readonly #tags = new Map<string, string>();

  /** An array holds items that are already separate. The first value given for a key stands. */
  set(key: string, value: string | string[]): void {
    const name = normalKey(key);
    if (TAG_KEYS.includes(name)) {
      if (typeof value === 'string' && NO_VALUE.test(value)) return;
      for (const tag of typeof value === 'string' ? splitTags(value) : value) this.addTag(unwrap(tag));
    } else if (ALIAS_KEYS.includes(name)) {
      for (const alias of (typeof value === 'string' ? splitAtCommas(value) : value).map(unwrap)) {
        if (alias && !NO_VALUE.test(alias)) this.#aliases.add(alias);
      }
    } else if (KNOWN_KEYS.has(name) && !this.#values.has(name)) {
      const text = (typeof value === 'string' ? value : value.join(', ')).trim();
      if (text && !NO_VALUE.test(text)) this.#values.set(name, text);
    }
  }

  /**
   * Keeps a property that Dowser gives no meaning of its own, or a date. A key that comes again makes a list.
   * With `inText`, the value stays in the text too, and its links are found there.
   */
  add(key: string, value: string | string[], { inText = false } = {}): void {
    const name = normalKey(key);
    if (!name || PRESENTATION.test(name) || (KNOWN_KEYS.has(name) && !DATE_KEYS.includes(name))) return;
    for (const item of typeof value === 'string' ? [value] : value) {
      if (item.startsWith('data:')) continue;
      const text = this.#words(item, inText ? new LinkList() : this.#links);
      if (text && !NO_VALUE.test(text)) this.#keep(key, text, typeof value !== 'string');
    }
  }

  /** A value with each of its links reduced to the label. */
  #words(value: string, links: LinkList): string {
    if (this.#characters > MOST.characters) return '';
    const text = value.slice(0, MOST.characters);
    if (!text.includes('[')) return text.trim();
    return text
      .replace(WIKILINK, (_, bang: string, inside: string) => {
        const { target, label } = splitWikilink(inside);
        links.addPage(target, 0, bang !== '');
        return label ?? target;
      })
      .replace(MARKDOWN_LINK, (_, bang: string, label: string, url: string) => {
        links.addUrl(url, 0, bang !== '');
        return label;
      })
      .trim();
  }

  #keep(written: string, text: string, isList: boolean): void {
    const key = written.trim().slice(0, MOST.keyCharacters).toWellFormed();
    let property = this.#others.get(key.toLowerCase());
    if (!property) {
      if (this.#others.size >= MOST.keys) return;
      this.#others.set(key.toLowerCase(), (property = { key, texts: new Set(), isList }));
    }
    if (!property.texts.has(text)) this.#characters += text.length;
    property.texts.add(text.toWellFormed());
  }

  addTag(tag: string): void {
    const name = tag.replace(/^#+/, '').trim();
    if (name && !this.#tags.has(name.toLowerCase())) this.#tags.set(name.toLowerCase(), name);
  }

  /** The note with these properties. A title among them wins over the body's. */
  describe(body: Partial<ExtractedNote>): ExtractedNote {
    const note = Object.assign(emptyNote(), body);
    note.title = asTitle(this.#values.get('title')) ?? note.title;
    note.aliases = [...this.#aliases];
    note.tags = [...this.#tags.values()];
    note.properties = [
      ...[...this.#others.values()].map(({ key, texts, isList }) =>
        typedProperty(key, [...texts], { isList, isDateKey: NAMES_A_DATE.test(key) || isKnownProperty(key) }),
      ),
      ...note.properties,
    ];
    const { links, addresses } = this.#links.found;
    note.links = links.concat(note.links);
    note.addresses = addresses.concat(note.addresses);
    note.date = this.#date() ?? note.date;
    note.importance = this.#importance();
    note.warnings = [...note.warnings, ...this.warnings];
    return note;
  }

  #date(): number | null {
    if (this.#values.size === 0) return null;
    for (const key of DATE_KEYS) {
      const value = this.#values.get(key);
      if (value === undefined || SWITCH.test(value)) continue;
      const date = readDate(value);
      if (typeof date === 'number') return date;
      const fault = date === 'ambiguous' ? 'could be read in more than one order' : 'could not be read';
      this.warnings.push(`The date "${asTitle(value)}" ${fault}. Write it as YYYY-MM-DD.`);
    }
    return null;
  }

  #importance(): number | null {
    const value = this.#values.get('importance');
    if (value === undefined) return null;
    const level = unwrap(value).toLowerCase();
    if (Object.hasOwn(IMPORTANCE, level)) return IMPORTANCE[level as keyof typeof IMPORTANCE];
    const number = /^\d*[.,]?\d+$/.test(level) ? Number(level.replace(',', '.')) : NaN;
    if (number <= 1) return number;
    this.warnings.push(
      `The importance "${asTitle(value)}" was ignored. Use vital, standard, trivial or a number from 0 to 1.`,
    );
    return null;
  }
}
