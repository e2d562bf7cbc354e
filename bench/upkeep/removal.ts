import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { copyFile, emptyFolder, filesIn } from '../files.ts';
import { LIBRARY } from '../library.ts';
import type { Options } from '../options.ts';
import { dowser, run } from '../processes.ts';
import { shuffled } from '../random.ts';
import { count, duration, type Outcome, printSection } from '../report.ts';
import { CACHE, printTable } from '../support.ts';
import { sizedLibrary } from '../width/sized-library.ts';

const NOTES = [1, 10, 100, 1000];

export async function benchRemoval({ sizes }: Options): Promise<Outcome[]> {
  const names = shuffled(filesIn(LIBRARY.notes).filter((name) => name.endsWith('.md')));
  const rows = [['Passages', ...NOTES.map((notes) => `${count(notes)} removed`)]];
  for (const size of sizes) {
    const base = emptyFolder(join(CACHE, 'upkeep'));
    const env = { DOWSER_DATA_DIR: join(base, 'data') };
    cpSync((await sizedLibrary(size)).dataDir, env.DOWSER_DATA_DIR, { recursive: true });
    const row = [count(size)];
    for (const notes of NOTES) {
      const folder = join(base, String(notes));
      for (const name of names.slice(0, notes)) copyFile(join(LIBRARY.notes, name), join(folder, name));
      await run(dowser('add', '--no-embed', folder), env);
      row.push(duration((await run(dowser('remove', folder), env)).ms));
    }
    rows.push(row);
  }
  printSection(
    'Removing a folder',
    'The whole `dowser remove` process, for a folder of so many notes, on a plain index.',
  );
  printTable(rows);
  return [];
}
