import { Fragment, type ReactNode } from 'react';
import type { Snippet } from '../../src-main/contract/response.ts';
import { Highlighted } from '../ui/Highlighted.tsx';

/** Two lines of a narrow list hold about twice this many characters. */
const LONGEST_LEAD = 44;

function cutStart({ text, ranges }: Snippet, length: number, lead = ''): Snippet {
  const shift = length - lead.length;
  return {
    text: lead + text.slice(length),
    ranges: ranges.filter(([start]) => start >= length).map(([start, end]) => [start - shift, end - shift]),
  };
}

/** The row shows the title already. */
function withoutTitle(snippet: Snippet, title: string): Snippet {
  const gap = snippet.text.startsWith(title) && /^\n\s*(?=\S)/.exec(snippet.text.slice(title.length));
  return gap ? cutStart(snippet, title.length + gap[0].length) : snippet;
}

/** Drops enough of the start that the first match is in view. */
function fromNearMatch(snippet: Snippet): Snippet {
  const earliest = (snippet.ranges[0]?.[0] ?? 0) - LONGEST_LEAD;
  if (earliest <= 0) return snippet;
  const lead = snippet.text.slice(earliest, earliest + LONGEST_LEAD);
  // A script without spaces has wide characters, so it keeps fewer of them.
  const kept = (/.*\n\n(.*)/su.exec(lead) ?? /\s(.*)/su.exec(lead))?.[1] ?? /.{0,12}$/su.exec(lead)![0];
  return cutStart(snippet, earliest + LONGEST_LEAD - kept.length, '…');
}

/** A heading or a cell must not run into what follows it. The length stays, so the ranges do too. */
function withBreaksShown({ text, ranges }: Snippet): Snippet {
  return { text: text.replace(/(?<=[^\s.!?:;。])\n\n/g, '\u2002 '), ranges };
}

function slice({ text, ranges }: Snippet, start: number, end: number): Snippet {
  return cutStart({ text: text.slice(0, end), ranges: ranges.filter((range) => range[1] <= end) }, start);
}

/** Each line is a `key: value`. */
function Properties(snippet: Snippet): ReactNode {
  return [...snippet.text.matchAll(/^(?:(.+?): )?(.+)/gm)].map(({ 0: line, 1: key, 2: value, index }) => (
    <Fragment key={index}>
      {key && (
        <span className="snippet-key">
          <Highlighted {...slice(snippet, index, index + key.length)} />
        </span>
      )}{' '}
      <Highlighted
        {...fromNearMatch(slice(snippet, index + line.length - value.length, index + line.length))}
      />
      {'\u2002 '}
    </Fragment>
  ));
}

interface Props {
  snippet: Snippet;
  title: string;
  /** The key that the snippet starts with, if it shows a property. */
  property?: string | null;
}

export function SnippetText({ snippet, title, property }: Props): ReactNode {
  if (snippet.text === '') return <span className="snippet absent">No text</span>;
  if (property && snippet.text.startsWith(`${property}: `)) {
    return (
      <span className="snippet" dir="auto">
        <Properties {...snippet} />
      </span>
    );
  }
  const body = withoutTitle(snippet, title);
  // When the match is in the title, the opening of the note says most.
  const shown = body.ranges.length < snippet.ranges.length ? body : fromNearMatch(body);
  return (
    <span className="snippet" dir="auto">
      <Highlighted {...withBreaksShown(shown)} />
    </span>
  );
}
