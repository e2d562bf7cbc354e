import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useLayoutEffect, useRef } from 'react';
import { useCommand } from '../commands/registry.ts';
import { selectNote, useSelectedIndex, useSelection } from '../search/selection.ts';
import { type Shown, showMore, togglePassages } from '../search/store.ts';
import { noteKey } from '../shared/notes.ts';
import { ResultRow, rowHeight } from './ResultRow.tsx';

const DIVIDER_HEIGHT = 30;

export function ResultList({ shown }: { shown: Shown }): ReactNode {
  const { query, expanded, browsing } = shown;
  const { hits } = shown.response;
  const order = JSON.stringify(shown.request.sort);
  const selected = useSelectedIndex();
  const visit = useSelection((selection) => selection.visit);
  const firstWeak = hits.findLastIndex((hit) => !hit.weak) + 1;
  const roomAbove = (index: number) => (index === firstWeak ? DIVIDER_HEIGHT : 0);
  const scroller = useRef<HTMLDivElement>(null);

  // oxlint-disable-next-line react/incompatible-library -- it matters only with the React Compiler
  const virtualizer = useVirtualizer({
    count: hits.length,
    getScrollElement: () => scroller.current,
    // A row's height follows from its content, so nothing is measured. New keys make the list add them up again.
    estimateSize: (index) =>
      roomAbove(index) + rowHeight(hits[index], expanded.includes(noteKey(hits[index]))),
    getItemKey: useCallback((index: number) => noteKey(shown.response.hits[index]), [shown]),
    // The selected row always exists, because the search field names it to screen readers.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), selected])].sort((a, b) => a - b),
      [selected],
    ),
    overscan: 2,
    paddingEnd: 8,
    scrollPaddingEnd: 8,
  });

  useLayoutEffect(() => {
    if (virtualizer.scrollOffset) scroller.current?.scrollTo({ top: 0 });
  }, [query, order, virtualizer]);
  useEffect(() => {
    const row = scroller.current?.querySelector('[aria-selected=true]');
    (row?.querySelector('[aria-current=true]') ?? row)?.scrollIntoView({ block: 'nearest' });
  }, [visit]);

  const nearEnd = (virtualizer.range?.endIndex ?? 0) >= hits.length - 6;
  useEffect(() => {
    if (nearEnd) showMore();
  }, [nearEnd, shown]);

  useCommand('morePassages', () => {
    selectNote(hits[selected]);
    togglePassages(hits[selected]);
  });

  const rows = virtualizer.getVirtualItems();
  const dividerTop = rows.find(({ index }) => index === firstWeak)?.start;
  // In a sorted list the best score need not come first.
  const best = hits.reduce((most, { score }) => Math.max(most, score), 0);
  return (
    <div className="result-scroller" ref={scroller}>
      <div
        id="results"
        role="grid"
        aria-label="Results"
        aria-rowcount={hits.length}
        style={{ height: virtualizer.getTotalSize() }}
      >
        {dividerTop !== undefined && (
          <div className="weak-divider" aria-hidden style={{ top: dividerTop, height: DIVIDER_HEIGHT }}>
            {firstWeak === 0 ? 'No close match. Loosely related:' : 'Loosely related'}
          </div>
        )}
        {rows.map(({ index, start, size }) => (
          <ResultRow
            key={noteKey(hits[index])}
            hit={hits[index]}
            index={index}
            top={start + roomAbove(index)}
            height={size - roomAbove(index)}
            best={best}
            query={query}
            browsing={browsing}
            sortedBy={shown.request.sort?.by}
            hasNamesake={hits.some(({ title }, other) => other !== index && title === hits[index].title)}
            belowDivider={index >= firstWeak}
            selected={index === selected}
            expanded={expanded.includes(noteKey(hits[index]))}
          />
        ))}
      </div>
    </div>
  );
}
