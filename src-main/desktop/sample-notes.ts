import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SAMPLE_FOLDER } from '../contract/desktop.ts';
import { LOCATIONS } from './locations.ts';

/** The day on which the samples' dates are as written. */
const WRITTEN_ON = Date.parse('2027-01-01');
/** For a sample with no date of its own, which would otherwise be the newest. */
const UNDATED_AGE_MS = 70 * 86_400_000;

/** Moves a note's date along, so that the samples are as fresh today, and Recency has something to show. */
function redate(text: string): string {
  return text.replace(/^date: (\d{4}-\d\d-\d\d)/m, (_line, date: string) => {
    const moved = new Date(Date.parse(date) + Date.now() - WRITTEN_ON);
    return `date: ${moved.toISOString().slice(0, 10)}`;
  });
}

/** By hand, because `fs.cp` cannot read from the packaged app's archive. */
async function copyFolder(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true, mode: 0o700 });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) {
      await copyFolder(source, target);
      continue;
    }
    // A sample that is there already may have been edited.
    if (existsSync(target)) continue;
    const bytes = await readFile(source);
    await writeFile(target, entry.name.endsWith('.md') ? redate(bytes.toString()) : bytes, { mode: 0o600 });
    const modified = new Date(Date.now() - UNDATED_AGE_MS);
    await utimes(target, modified, modified);
  }
}

/** Returns the folder that holds the copy. */
export async function copySampleNotes(dataDir: string): Promise<string> {
  const folder = join(dataDir, SAMPLE_FOLDER);
  await copyFolder(LOCATIONS.sampleNotes, folder);
  return folder;
}
