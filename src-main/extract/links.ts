import type { Link } from '../contract/note.ts';

/** One letter before the colon is a Windows drive. */
const SCHEME = /^([a-z][a-z\d+.-]{1,30}):/i;
/** They point into the document itself, or are a program. */
const NO_ADDRESS = new Set(['data', 'cid', 'blob', 'about', 'javascript', 'vbscript']);
/** What follows is a signature or a tracking code. */
const LONGEST_ADDRESS = 300;

export const WIKILINK = /(!?)\[\[([^[\]\n]{1,300})\]\]/g;

/** Dendron writes [[label|target]], the others [[target|label]]. In a table, the bar has a backslash. */
export function splitWikilink(inside: string, labelFirst = false): { target: string; label: string | null } {
  const bar = inside.indexOf('|');
  const [left, right] =
    bar < 0 ? [inside, null] : [inside.slice(0, bar).replace(/\\$/, ''), inside.slice(bar + 1)];
  const [target, label] = labelFirst && right !== null ? [right, left] : [left, right];
  return { target: target.replace(/^dendron:\/\/[^/]*\//, ''), label };
}

function unescaped(url: string): string {
  if (!url.includes('%')) return url;
  try {
    return decodeURIComponent(url);
  } catch {
    // The percent sign is the name's own, as in "50% off.md".
    return url.replaceAll('%20', ' ');
  }
}

/** Sorts what a note points at into links to other files and addresses on the web. Lines count from 1. */
export class LinkList {
  readonly #links: Link[] = [];
  readonly #addresses = new Set<string>();

  /** A name or path, exactly as it is to be looked up. */
  addName(name: string, line: number, embeds = false): void {
    const target = name.trim().toWellFormed();
    if (target) this.#links.push({ target, line, embeds });
  }

  /** A wikilink's target, which may end in a #heading or a ^block. The # of "C# basics" starts none. */
  addPage(target: string, line: number, embeds = false): void {
    if (/^https?:\/\//.test(target)) this.addUrl(target, line, embeds);
    else this.addName(target.replace(/#(?=[^\s#]).*|\^[\w-]{1,50}$/, ''), line, embeds);
  }

  /** Relative or absolute. The address of a picture that is shown from the web says nothing, and is dropped. */
  addUrl(written: string, line: number, embeds = false): void {
    const url = written.trim();
    const scheme = SCHEME.exec(url)?.[1].toLowerCase();
    if (scheme === 'file' || (!scheme && !/^(?:\/\/|www\.)/.test(url))) {
      const path = url.replace(/^file:(?:\/\/)?(?:\/(?=[a-z]:))?|#[^]*|\?\w+=[^]*/gi, '');
      this.addName(unescaped(path), line, embeds);
    } else if (!embeds && !NO_ADDRESS.has(scheme ?? '')) {
      const address = url.slice(0, LONGEST_ADDRESS).replace(/^(?:mailto|tel):/i, '');
      if (address) this.#addresses.add(unescaped(address).toWellFormed());
    }
  }

  /** Takes in what a part that was read by itself points at. */
  addAll({ links, addresses }: LinkList['found'], lineOf: (line: number) => number): void {
    for (const { target, line, embeds } of links) this.addName(target, lineOf(line), embeds);
    for (const address of addresses) this.#addresses.add(address);
  }

  get found(): { links: Link[]; addresses: string[] } {
    return { links: this.#links.toSorted((a, b) => a.line - b.line), addresses: [...this.#addresses] };
  }
}

/** Where the links of a paragraph go, and the line of each offset in it. */
export interface LinkSink {
  links: LinkList;
  lineAt(offset: number): number;
}
