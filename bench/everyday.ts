// A library of the size that one person keeps, beside the textbook baseline.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Connection } from '../src-main/store/database.ts';
import { dowserRate, samplePassages } from './embedding.ts';
import { emptyFolder } from './files.ts';
import { describeIndex, LIBRARY, vectorByHash, withIndex } from './library.ts';
import type { Options } from './options.ts';
import { dowser, run, timed } from './processes.ts';
import { duration, type Outcome, printSection } from './report.ts';
import { compareSearches } from './retrieval/compare.ts';
import { CACHE, printTable } from './support.ts';
import { adoptDefaultModel, fillVectors } from './vectors.ts';

const VAULTS = ['dendron', 'foam', 'logseq-docs', 'til-jbranchaud', 'til-simonw'];

export async function benchEveryday(options: Options): Promise<Outcome[]> {
  const vaults = VAULTS.filter((vault) => existsSync(join(LIBRARY.notes, vault)));
  if (vaults.length === 0) throw new Error(`The library has none of ${VAULTS.join(', ')}.`);
  const dataDir = join(emptyFolder(join(CACHE, 'everyday')), 'data');
  const folders = vaults.map((vault) => join(LIBRARY.notes, vault));
  const words = await run(dowser('add', '--no-embed', ...folders), { DOWSER_DATA_DIR: dataDir });
  const db = Connection.forWriting(dataDir);
  const vectorsMs = await timed(() => {
    adoptDefaultModel(db);
    withIndex(LIBRARY.data, (library) => fillVectors(db, (hash) => vectorByHash(library, hash)));
  });
  db.close();
  const sample = samplePassages(dataDir, Math.ceil(options.passages / 2));
  const rate = await dowserRate(sample);
  printSection(
    'An everyday library',
    `${await describeIndex(dataDir, vaults)}. Searches are made and timed as under Retrieval. Both engines store ` +
      `vectors that were computed earlier, and the embedding rate is that of ${sample.texts.length} of the passages. ` +
      "Dowser's index time is a whole process that reads and parses the files; the baseline is handed ready passages.",
  );
  const standings = await compareSearches(dataDir, { ...options, wants: (name) => name === 'textbook' });
  const textbook = standings.at(-1)!;
  printTable([
    ['Engine', 'Index time', 'Embedding'],
    [
      'Dowser',
      `${duration(words.ms)} for words, ${duration(vectorsMs)} to store vectors`,
      `${rate.toFixed(1)} passages a second`,
    ],
    [textbook.name, `${duration(textbook.openMs)} for both`, ''],
  ]);
  return [];
}
