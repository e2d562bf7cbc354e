import { type CellObject, read as readWorkbook, type WorkBook } from '@e965/xlsx';
import { asBuffer } from '../decode.ts';
import { FlowWriter } from '../flow-writer.ts';
import type { ExtractedNote } from '../note.ts';
import { customKind, numberText } from '../office/cell-values.ts';
import { summaryFrom } from '../office/compound-file.ts';
import { checkSectorChains } from '../office/sector-chains.ts';
import { signatureOf } from '../office/signatures.ts';
import { withSummary } from '../office/summary.ts';
import { needsPassword } from '../reasons.ts';
import * as csv from './csv.ts';
import * as html from './html.ts';
import * as mhtml from './mhtml.ts';
import * as xlsx from './xlsx.ts';

/** The first record of Excel 2 to 4, which used no container. */
// oxlint-disable-next-line no-control-regex
const BARE_WORKBOOK = /^\x09[\0\x02\x04\x08].\0/s;

function cellText({ t: type, v: value = '', z: format }: CellObject, countsFrom1904: boolean): string {
  if (type === 'e') return '';
  if (type === 'b') return value ? 'TRUE' : 'FALSE';
  if (type === 'n') return numberText(String(value), customKind(String(format ?? '')), countsFrom1904);
  return String(value).replace(/\s+/g, ' ');
}

function parse(file: Buffer): WorkBook {
  try {
    return readWorkbook(file, {
      dense: true,
      cellNF: true,
      cellText: false,
      cellFormula: false,
      cellHTML: false,
    });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? needsPassword() : error;
  }
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const file = asBuffer(bytes);
  const signature = signatureOf(file);
  const head = file.toString('latin1', 0, 2048);
  // Banks give statements in any of these, under this extension.
  if (signature === 'zip') return xlsx.read(file);
  if (signature === 'mhtml') return mhtml.read(file);
  if (signature === 'markup' && !/<(?:\w+:)?Workbook\b/.test(head)) return html.read(file);
  if (!signature && !BARE_WORKBOOK.test(head)) return csv.read(file);

  if (signature === 'compound') checkSectorChains(file);
  const workbook = parse(file);
  const countsFrom1904 = workbook.Workbook?.WBProps?.date1904 ?? false;
  const writer = new FlowWriter();
  for (const name of workbook.SheetNames) {
    const comments: string[] = [];
    writer.writeParagraph(name, 2);
    // Rows and cells are sparse arrays, whose holes forEach passes over.
    workbook.Sheets[name]?.['!data']?.forEach((row: CellObject[]) => {
      row.forEach((cell) => {
        writer.write(cellText(cell, countsFrom1904));
        writer.endCell();
        for (const { t: comment } of cell.c ?? []) comments.push(comment ?? '');
      });
      writer.endRow();
    });
    writer.tableEdge();
    for (const comment of comments) writer.writeParagraph(comment.replaceAll('\r', ''));
  }
  return withSummary(writer.finish(), summaryFrom(workbook.Props));
}
