import { dedented, type Line } from './lines.ts';

export interface Grid {
  /** Each row is its cells, and each cell its lines. */
  rows: Line[][][];
  headRows: number;
}

function cellsOf(lines: Line[], columns: [start: number, end: number | undefined][]): Line[][] {
  return columns.map(([start, end]) =>
    dedented(lines.map(({ text, number }) => ({ text: text.slice(start, end).trimEnd(), number }))),
  );
}

/** A table drawn with + and |. Null if cells are merged, which is best shown as it was drawn. */
export function gridTable([top, ...lines]: Line[]): Grid | null {
  const edges = [...top.text.matchAll(/\+/g)].map(({ index }) => index);
  const columns = edges.slice(1).map((end, at): [number, number] => [edges[at] + 1, end]);
  const grid: Grid = { rows: [], headRows: 0 };
  const row: Line[] = [];
  for (const line of lines) {
    const edge = line.text[0];
    if (edges.some((at) => line.text[at] !== edge)) return null;
    if (edge === '|') row.push(line);
    else grid.rows.push(cellsOf(row.splice(0), columns));
    if (line.text.startsWith('+=')) grid.headRows = grid.rows.length;
  }
  return grid;
}

/** A table whose columns are marked by runs of =. A line with an empty first column carries on the row above. */
export function simpleTable([top, ...lines]: Line[]): Grid {
  const starts = [...top.text.matchAll(/=+/g)].map(({ index }) => index);
  const rows: Line[][] = [];
  let headRows = 0;
  for (const line of lines.slice(0, -1)) {
    if (/^=+( +=+)*\s*$/.test(line.text)) headRows = rows.length;
    else if (/^-+( +-+)*\s*$/.test(line.text)) continue;
    else if (rows.length === headRows || line.text.slice(0, starts[1]).trim()) rows.push([line]);
    else rows.at(-1)!.push(line);
  }
  const columns = starts.map((start, at): [number, number | undefined] => [start, starts[at + 1]]);
  return { rows: rows.map((row) => cellsOf(row, columns)), headRows };
}
