import { dirname, posix, sep } from 'node:path';
import type { Facet } from '../contract/finding-api.ts';
import type { NoteAddress } from '../contract/note.ts';
import { foldersHolding } from '../runtime/paths.ts';
import { documentsNamed, linkCounts, linksNamed, type StoredLink } from '../store/finding-reads.ts';
import { noteAt, noteById } from '../store/note-reads.ts';
import { fileTitle, namesOf, type StoredNote } from '../store/records.ts';
import { foldText } from '../text/fold.ts';
import type { IndexView } from './view.ts';

/** What a link may leave off. */
const NOTE_TYPES = ['md', 'markdown', 'org', 'txt'];
const NOTE_EXTENSION = new RegExp(`\\.(${NOTE_TYPES.join('|')})$`, 'i');
/** Org links to a note by the value of its ID property. */
const BY_ID = 'id:';

const key = (path: string): string => foldText(path.replaceAll(sep, '/'));
const lastName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const withoutLabel = (target: string): string => target.replace(/[#|].*$/s, '').trim();
/** A part lies in its file as a file does in a folder. */
const locationOf = ({ path, part }: NoteAddress): string => key(part === null ? path : `${path}/${part}`);

/** A note that a link's last name may stand for. */
interface Candidate {
  note: StoredNote;
  location: string;
  /** Its location, and that without its extension. */
  spellings: string[];
  names: string[];
}

function candidateOf(note: StoredNote): Candidate {
  const location = locationOf(note);
  const bare = location.slice(0, location.length - posix.extname(location).length);
  // Logseq writes the page a/b to the file a___b.
  const names = namesOf(note).map((name) => key(name).replace(/___|%2f/g, '/'));
  return {
    note,
    location,
    spellings: note.nameOnly ? [location] : [location, bare],
    names: note.nameOnly ? [] : names,
  };
}

function sharedFolders(a: string, b: string): number {
  let folders = 0;
  for (let i = 0; i < a.length && a[i] === b[i]; i++) if (a[i] === '/') folders++;
  return folders;
}

/** Links are kept as written and resolved here, so they follow a rename at once. Valid until the notes change. */
export class Links {
  private readonly view: IndexView;
  private readonly candidatesByName = new Map<string, Candidate[]>();
  private readonly incomingById = new Map<number, StoredLink[]>();
  private readonly destinations = new Map<string, number | undefined>();
  private targetList: Facet[] | undefined;

  constructor(view: IndexView) {
    this.view = view;
  }

  /**
   * As Obsidian does: a path from the added folder or from the note's own, else the end of a path. Then a title or
   * an alias, as Logseq does. Of several notes, the nearest wins.
   */
  resolve(from: NoteAddress, target: string): StoredNote | null {
    const wanted = key(withoutLabel(target));
    if (wanted === '') return noteAt(this.view.db, from) ?? null;
    const origin = locationOf(from);
    const fitOf = this.fitting(from, wanted);
    const [best] = this.candidates(wanted)
      .map((candidate) => ({ candidate, fit: fitOf(candidate) }))
      .filter(({ fit }) => fit >= 0)
      .map(({ candidate: { note, location }, fit }) => {
        const isNote = Number(NOTE_TYPES.includes(note.type));
        return { note, location, fit, isNote, shared: sharedFolders(location, origin) };
      })
      .sort(
        (a, b) =>
          b.isNote - a.isNote ||
          a.fit - b.fit ||
          b.shared - a.shared ||
          a.location.length - b.location.length ||
          (a.location < b.location ? -1 : 1),
      );
    return best?.note ?? null;
  }

  /** The links from other notes that lead to this one. */
  incoming(id: number): StoredLink[] {
    const known = this.incomingById.get(id);
    if (known) return known;
    const { db } = this.view;
    const note = noteById(db, id)!;
    const { spellings, names } = candidateOf(note);
    const ids = note.properties
      .filter((property) => key(property.key) === 'id')
      .flatMap(({ value }) => value);
    const written = [...spellings, ...names, ...ids.map((value) => key(BY_ID + value))];
    const links = linksNamed(db, written).filter(
      ({ document, target }) => document !== id && this.destinationOf(document, target) === id,
    );
    this.incomingById.set(id, links);
    return links;
  }

  /** The links to every note that a person could mean by the name, or to that name where no note has it. */
  to(name: string): StoredLink[] {
    const wanted = key(withoutLabel(name));
    const ending = `/${wanted.replace(/^\.?\/+/, '')}`;
    const meant = this.candidates(wanted).filter(
      ({ spellings, names }) =>
        names.includes(wanted) || spellings.some((path) => `/${path}`.endsWith(ending)),
    );
    if (meant.length > 0) return meant.flatMap(({ note }) => this.incoming(note.id));
    const bare = ending.replace(NOTE_EXTENSION, '');
    return linksNamed(this.view.db, [bare]).filter(({ target }) =>
      `/${key(target)}`.replace(NOTE_EXTENSION, '').endsWith(bare),
    );
  }

  /** The names that are linked to. */
  targets(): Facet[] {
    return (this.targetList ??= linkCounts(this.view.db)
      .filter(([target]) => !target.startsWith(BY_ID))
      .map(([target, notes]) => ({ value: lastName(target).replace(NOTE_EXTENSION, ''), notes })));
  }

  /** A link leads to the same note from anywhere in one folder, and many notes may share its name. */
  private destinationOf(document: number, target: string): number | undefined {
    const from = this.view.catalog.addressOf(document);
    const way = `${dirname(from.part === null ? from.path : `${from.path}/${from.part}`)}\0${target}`;
    if (!this.destinations.has(way)) this.destinations.set(way, this.resolve(from, target)?.id);
    return this.destinations.get(way);
  }

  /** Makes a measure of how well a note fits the link: the lower the better, and -1 if it cannot lead there. */
  private fitting(from: NoteAddress, wanted: string): (candidate: Candidate) => number {
    if (wanted.startsWith(BY_ID)) return () => 0;
    const root = key(foldersHolding(this.view.settings.folders, from.path)[0] ?? '');
    const exact = [posix.join(root, wanted), posix.join(posix.dirname(locationOf(from)), wanted), wanted];
    // A link with an extension is most often a Markdown one, which other programs take as relative too.
    if (wanted.startsWith('.') || (NOTE_EXTENSION.test(wanted) && !wanted.startsWith('/')))
      exact.unshift(exact[1]);
    const ending = `/${wanted.replace(/^(\.*\/)+/, '')}`;
    return ({ location, spellings, names }) => {
      const ways = [
        ...exact.map((path) => spellings.includes(path)),
        spellings.some((path) => path.endsWith(ending)),
        names.includes(wanted),
      ];
      const way = ways.indexOf(true);
      // Another added folder is another vault.
      return way < exact.length || location.startsWith(`${root}/`) ? way : way + ways.length;
    };
  }

  private candidates(wanted: string): Candidate[] {
    let found = this.candidatesByName.get(wanted);
    if (found) return found;
    const { db, properties } = this.view;
    const name = lastName(wanted);
    const spelt = new Set([
      wanted,
      wanted.replaceAll('/', '___'),
      wanted.replaceAll('/', '%2f'),
      name,
      fileTitle(name),
    ]);
    const ids = wanted.startsWith(BY_ID)
      ? properties.select({ key: 'id', comparison: '=', value: wanted.slice(BY_ID.length) })
      : [...spelt].flatMap((each) => documentsNamed(db, each));
    found = [...new Set(ids)].map((id) => candidateOf(noteById(db, id)!));
    this.candidatesByName.set(wanted, found);
    return found;
  }
}
