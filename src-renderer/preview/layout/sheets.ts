import { type CellObject, read, utils, type WorkSheet } from '@e965/xlsx';
import type { Element, Root } from 'hast';
import { h } from 'hastscript';
import { as, block, heading, root } from './build.ts';

const MOST_COLUMNS = 200;
/** A long sheet is several tables with the same columns, so that only those near the view are in the page. */
const CHARACTERS_PER_TABLE = 4000;
const COLUMN_PIXELS = { character: 7.5, padding: 20, least: 56, most: 320, numbers: 48 };

const shown = (cell: CellObject | undefined) => cell?.w ?? String(cell?.v ?? '');

function grid(sheet: WorkSheet): Element[] {
  const rows: [number, CellObject[]][] = [];
  const widths: number[] = [];
  const { character, padding, least, most, numbers } = COLUMN_PIXELS;
  sheet['!data']?.forEach((cells, at) => {
    if (!cells?.some(shown)) return;
    rows.push([at + 1, cells]);
    cells.slice(0, MOST_COLUMNS).forEach((cell, column) => {
      if (shown(cell))
        widths[column] = Math.max(widths[column] ?? 0, shown(cell).length * character + padding);
    });
  });
  const columns = Array.from(widths, (width = 0) => Math.round(Math.min(Math.max(width, least), most)));
  // Letters and numbers are drawn by the style sheet, so that they are never a match.
  const label = (dataLabel: string | number) => h('td', { dataLabel });
  const groups: Element[][] = [
    [
      h(
        'tr',
        label(''),
        columns.map((_, at) => label(utils.encode_col(at))),
      ),
    ],
  ];
  let size = 0;
  for (const [number, cells] of rows) {
    if (size > CHARACTERS_PER_TABLE) size = groups.push([]) && 0;
    const made = columns.map((_, at) => {
      size += shown(cells[at]).length + 4;
      const cell = block('td', undefined, shown(cells[at]));
      return cells[at]?.t === 'n' || /^[-+]?[\d.,]+%?$/.test(shown(cells[at])) ? as('number', cell) : cell;
    });
    groups.at(-1)!.push(h('tr', label(number), made));
  }
  const table = (group: Element[]) =>
    h(
      'table',
      h(
        'colgroup',
        [numbers, ...columns].map((width) => h('col', { width })),
      ),
      h('tbody', group),
    );
  return rows.length > 0 ? groups.map((group) => as('sheet', table(group))) : [];
}

/** A workbook's bytes, or the text of a CSV file, which has no sheet names and whose values stay as typed. */
export function sheetsTree(source: Uint8Array | string): Root {
  const isText = typeof source === 'string';
  const book = read(source, {
    type: isText ? 'string' : 'array',
    raw: isText,
    dense: true,
    cellFormula: false,
    cellHTML: false,
  });
  return root(
    book.SheetNames.flatMap((name) => [
      ...(isText ? [] : [heading(2, undefined, name)]),
      ...grid(book.Sheets[name]),
    ]),
  );
}
