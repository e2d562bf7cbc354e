import { signatureOf } from './signatures.ts';

/** Where a compound file's header has these, as [MS-CFB] lays it out. */
const HEADER = { sectorShift: 30, firstMiniTable: 60, tables: 76, bytes: 512 };

function entriesOf(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readInt32LE(index * 4));
}

/** `next` gives the sector that follows each one, or a negative number. */
function hasCircle(next: number[]): boolean {
  const reachedFrom = new Int32Array(next.length).fill(-1);
  return next.some((_, start) => {
    let sector = start;
    for (; reachedFrom[sector] === -1; sector = next[sector]) reachedFrom[sector] = start;
    return reachedFrom[sector] === start;
  });
}

/** Where a crash has zeroed part of a file, a chain of its sectors runs in a circle, which the libraries follow for ever. */
export function checkSectorChains(file: Buffer): void {
  if (signatureOf(file) !== 'compound') throw new Error('Not a compound file');
  const size = 2 ** file.readUInt16LE(HEADER.sectorShift);
  if (size !== 512 && size !== 4096) throw new Error('Unknown sector size');
  const tableIn = (sector: number): number[] =>
    sector < 0 ? [] : entriesOf(file.subarray((sector + 1) * size, (sector + 2) * size));

  const next = entriesOf(file.subarray(HEADER.tables, HEADER.bytes))
    .flatMap(tableIn)
    .slice(0, file.length / size);
  if (hasCircle(next)) throw new Error('A chain of sectors runs in a circle');
  const miniNext: number[] = [];
  for (let sector = file.readInt32LE(HEADER.firstMiniTable); sector >= 0; sector = next[sector]) {
    miniNext.push(...tableIn(sector));
  }
  if (hasCircle(miniNext)) throw new Error('A chain of short sectors runs in a circle');
}
