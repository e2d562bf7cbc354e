import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import type { IncomingLink } from '../../contract/finding-api.ts';
import type { NotePlace } from '../../contract/note.ts';
import type { Explanation, Hit, HitRef, Range, SearchResponse, Snippet } from '../../contract/response.ts';
import { stdout } from '../streams.ts';
import { paint, safeLine } from '../terminal.ts';

/** A person sees `~` for the home folder; a program gets the whole path. */
export function showPath(path: string): string {
  const home = homedir() + sep;
  const shorten = stdout().isTTY && process.platform !== 'win32' && path.startsWith(home);
  return safeLine(shorten ? `~/${path.slice(home.length)}` : path);
}

export function place(path: string, { line, page }: { line: number; page: number | null }): string {
  return paint('cyan', `${showPath(path)}:${line}`) + (page === null ? '' : paint('dim', ` page ${page}`));
}

const BREAK = '\uffff';

function highlighted(text: string, ranges: Range[], plain = (part: string) => part): string {
  // A heading or a cell must not run into what follows it. The length stays, so the ranges do too.
  const safe = safeLine(
    text.replace(/(?<=[^\s.!?:;,。])(?:\n\n|\t|(?<=\t.*)\n)/g, (gap) => BREAK.padEnd(gap.length)),
  );
  let result = '';
  let from = 0;
  for (const [start, end] of ranges) {
    result +=
      plain(safe.slice(from, start)) + paint(['bold', 'yellow'], safe.slice(Math.max(from, start), end));
    from = Math.max(from, end);
  }
  return (result + plain(safe.slice(from))).replaceAll(BREAK, ' · ').replace(/ {2,}/g, ' ').trim();
}

function explained(score: number, explain: Explanation): string {
  const parts = Object.entries(explain.parts).map(([name, part]) => `${name} ${part.toFixed(3)}`);
  const raw = (['bm25', 'cosine'] as const).map(
    (name) => `${name} ${explain[name]?.toPrecision(3) ?? 'none'}`,
  );
  if (explain.pair !== undefined) raw.push(`pair ${explain.pair.toPrecision(3)}`);
  if (explain.standing) raw.push(explain.standing);
  return paint('dim', `  score ${score.toFixed(3)} = ${parts.join(' + ')} (${raw.join(', ')})`);
}

/** As a shell takes it. */
const quoted = (text: string): string =>
  /^[\w./@+=:-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** Where a note lies inside its file, and how to name it to another command. */
export function inside({ path, part, trail }: Pick<NotePlace, 'path' | 'part' | 'trail'>): string[] {
  if (part === null) return [];
  return [paint('dim', safeLine(`  ${[basename(path), ...trail].join(' › ')}  --part ${quoted(part)}`))];
}

function heading(hit: Hit): string {
  const title = highlighted(hit.title, hit.titleRanges, (part) => part && paint('bold', part));
  const labels = [
    hit.conflictCopy && 'conflict copy',
    hit.nameOnly && 'name only',
    hit.weak && 'weak match',
    hit.sortValue,
  ].filter(Boolean);
  return `${place(hit.path, hit)}  ${title}${labels.length > 0 ? paint('dim', safeLine(`  (${labels.join(', ')})`)) : ''}`;
}

function snippetLines({ text, ranges }: Snippet): string[] {
  const shown = highlighted(text, ranges);
  return shown ? [`  ${shown}`] : [];
}

export function renderHit(hit: HitRef | Hit): string[] {
  const explanation = hit.explain ? [explained(hit.score, hit.explain)] : [];
  if (!('snippet' in hit)) {
    const part = hit.part === null ? '' : `\t${safeLine(hit.part)}`;
    return [`${hit.score.toFixed(4)}\t${showPath(hit.path)}${part}`, ...explanation];
  }
  const more = (hit.morePassages ?? []).map(({ line, page, snippet }) => {
    const where = page === null ? `line ${line}:` : `page ${page}:`;
    return `  ${paint('cyan', where)} ${highlighted(snippet.text, snippet.ranges)}`;
  });
  return [heading(hit), ...inside(hit), ...snippetLines(hit.snippet), ...more, ...explanation];
}

export function renderHits(hits: (HitRef | Hit)[]): string[] {
  return hits.flatMap((hit, index) => [...(index > 0 && 'snippet' in hit ? [''] : []), ...renderHit(hit)]);
}

export function renderLinks(links: IncomingLink[]): string[] {
  return links.flatMap((link, index) => [
    ...(index > 0 ? [''] : []),
    `${place(link.path, link)}  ${paint('bold', safeLine(link.title))}`,
    ...inside(link),
    ...snippetLines(link.snippet),
  ]);
}

/** Says which of the notes were shown, unless that was all of them. */
export function pageNotice(
  count: { total: number; totalIsLowerBound?: boolean },
  shown: number,
  offset = 0,
): string[] {
  const total = `${count.totalIsLowerBound ? 'at least ' : ''}${count.total}`;
  if (shown === count.total) return [];
  if (shown === 0) return [`--offset ${offset} is past the last note, number ${total}.`];
  const next = offset + shown < count.total ? ` --offset ${offset + shown} shows the next.` : '';
  return [`Notes ${offset + 1} to ${offset + shown} of ${total}.${next}`];
}

/** What the person should know about how the search ran. */
export function searchNotices(response: Omit<SearchResponse, 'hits'>, alphaAsked?: number): string[] {
  const { degraded, coverage, corrections, modeUsed, alpha } = response;
  const notices = corrections.map(({ from, to }) => `No note has "${from}"; searched for "${to}" instead.`);
  notices.push(
    ...response.notices.map(({ message, query }) => (query ? `${message} Try: ${query}` : message)),
  );
  if (degraded) notices.push(degraded.message);
  else if (alphaAsked !== undefined && alphaAsked !== alpha) {
    notices.push(`Alpha is always ${alpha} in ${modeUsed} mode; --alpha is for hybrid mode.`);
  }
  if (coverage !== null && coverage < 1) {
    notices.push(
      `Meaning covers ${Math.floor(coverage * 100)}% of the passages; \`dowser index\` does the rest.`,
    );
  }
  return notices;
}
