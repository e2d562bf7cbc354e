import Papa from 'papaparse';
import { decodeSource, withoutTerminalCodes } from '../decode.ts';
import { emptyNote, type ExtractedNote } from '../note.ts';

/** Excel's way of naming the delimiter, on a first line of its own. */
const DELIMITER_LINE = /^"?sep=(.)"?(?=\n)/i;
const DELIMITERS = ['\t', ';', ',', '|'];

/**
 * The delimiter under which most rows have the same number of cells. The parser's own guess looks at
 * ten rows, and is thrown by a title above the header or by decimal commas.
 */
function likeliestDelimiter(source: string): string {
  const sample = source.slice(0, 20_000);
  const agreement = DELIMITERS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: 50 });
    const rowsByWidth = Map.groupBy(data, (row) => row.length);
    rowsByWidth.delete(1);
    const mostRows = Math.max(0, ...[...rowsByWidth.values()].map((rows) => rows.length));
    return mostRows - errors.filter(({ code }) => code === 'InvalidQuotes').length / 100;
  });
  return agreement.every((rows) => rows === 0) ? ',' : DELIMITERS[agreement.indexOf(Math.max(...agreement))];
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const { source: written, warnings } = await decodeSource(bytes);
  const source = withoutTerminalCodes(written);
  const rows: string[] = [];
  Papa.parse<string[]>(source.replace(DELIMITER_LINE, ''), {
    delimiter: DELIMITER_LINE.exec(source)?.[1] ?? likeliestDelimiter(source),
    newline: '\n',
    // A line break in a cell stays, so that the rows after it keep their lines.
    step: ({ data: cells }) => void rows.push(cells.filter(Boolean).join('\t')),
  });
  return { ...emptyNote(), text: rows.join('\n').trimEnd(), warnings };
}
