import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { Explanation, Hit, HitRef, Range, SearchResponse } from '../../contract/response.ts';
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
  return paint('dim', `  score ${score.toFixed(3)} = ${parts.join(' + ')} (${raw.join(', ')})`);
}

function heading(hit: Hit): string {
  return `${place(hit.path, hit)}  ${highlighted(hit.title, hit.titleRanges, (part) => part && paint('bold', part))}`;
}

export function renderHit(hit: HitRef | Hit): string[] {
  const explanation = hit.explain ? [explained(hit.score, hit.explain)] : [];
  if (!('snippet' in hit)) return [`${hit.score.toFixed(4)}\t${showPath(hit.path)}`, ...explanation];
  const more = (hit.morePassages ?? []).map(({ line, page, snippet }) => {
    const where = page === null ? `line ${line}:` : `page ${page}:`;
    return `  ${paint('cyan', where)} ${highlighted(snippet.text, snippet.ranges)}`;
  });
  const snippet = highlighted(hit.snippet.text, hit.snippet.ranges);
  return [heading(hit), ...(snippet ? [`  ${snippet}`] : []), ...more, ...explanation];
}

export function renderHits(hits: (HitRef | Hit)[]): string[] {
  return hits.flatMap((hit, index) => [...(index > 0 && 'snippet' in hit ? [''] : []), ...renderHit(hit)]);
}

/** What the person should know about how the search ran. */
export function searchNotices(response: Omit<SearchResponse, 'hits'>, alphaAsked?: number): string[] {
  const { degraded, coverage, corrections, modeUsed, alpha } = response;
  const notices = corrections.map(({ from, to }) => `No note has "${from}"; searched for "${to}" instead.`);
  notices.push(...response.notices.map(({ message }) => message));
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
