import { Archive } from '../archive.ts';
import { FlowWriter } from '../flow-writer.ts';
import type { ExtractedNote } from '../note.ts';
import { type NumberKind, numberKinds, numberText, sharedStrings } from '../office/cell-values.ts';
import { mainPart, pathsOfType, relationsOf, summaryOf } from '../office/package.ts';
import { writeParagraphs } from '../office/paragraphs.ts';
import { withSummary } from '../office/summary.ts';
import { type Attributes, elementsNamed, prefixed, walkXml } from '../xml.ts';

interface Workbook {
  strings: string[];
  kinds: NumberKind[];
  countsFrom1904: boolean;
}

function cellText({ t: type = 'n', s: style = '0' }: Attributes, value: string, workbook: Workbook): string {
  if (value === '' || type === 'e') return '';
  if (type === 's') return workbook.strings[+value] ?? '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  return type === 'n'
    ? numberText(value, workbook.kinds[+style] ?? 'number', workbook.countsFrom1904)
    : value;
}

function writeSheet(xml: string, workbook: Workbook, writer: FlowWriter): void {
  let cell: Attributes = {};
  let value = '';
  writer.tableEdge();
  walkXml(xml, {
    skip: new Set(['rPh', 'extLst']),
    open(name, attributes) {
      if (name === 'c') [cell, value] = [attributes, ''];
    },
    text(text, parent) {
      if (parent === 'v' || parent === 't') value += text;
    },
    close(name) {
      if (name === 'row') writer.endRow();
      if (name !== 'c') return;
      writer.write(cellText(cell, value, workbook).replace(/(?:_x000[9AD]_|\s)+/g, ' '));
      writer.endCell();
    },
  });
  writer.tableEdge();
}

export async function read(bytes: Uint8Array): Promise<ExtractedNote> {
  const archive = await Archive.open(bytes);
  const main = await mainPart(archive, 'xl/workbook.xml');
  const relations = await relationsOf(archive, main);
  archive.checkSize(pathsOfType(relations, 'sharedStrings', 'worksheet'));

  const workbookXml = await archive.text(main);
  const partOfType = (type: string): Promise<string> =>
    archive.optionalText(pathsOfType(relations, type)[0] ?? '');
  const workbook: Workbook = {
    strings: sharedStrings(await partOfType('sharedStrings')),
    kinds: numberKinds(await partOfType('styles')),
    countsFrom1904: /^(?:1|true)$/.test(elementsNamed(workbookXml, 'workbookPr')[0]?.date1904 ?? ''),
  };

  const writer = new FlowWriter();
  for (const sheet of elementsNamed(workbookXml, 'sheet')) {
    const path = relations.find(({ id }) => id === prefixed(sheet, 'id'))?.path;
    if (path === undefined) continue;
    writer.writeParagraph(sheet.name ?? '', 2);
    writeSheet(await archive.optionalText(path), workbook, writer);
    for (const side of pathsOfType(await relationsOf(archive, path), 'drawing', 'comments')) {
      writeParagraphs(await archive.optionalText(side), writer);
    }
  }
  return withSummary(writer.finish(), await summaryOf(archive));
}
