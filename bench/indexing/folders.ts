// The folders that the tools index.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFolder, copyFile, filesIn, unpack, vaultNames } from '../files.ts';
import type { Options } from '../options.ts';
import { CACHE } from '../support.ts';

/** Hidden files, on which the tools disagree, and tldr's translations, which would be most of the files. */
const LEFT_OUT = /(^|[\\/])(\.|pages\.)/;
const PDF_OFFICE_OR_MAIL = /\.(pdf|docx?|xlsx?|pptx?|odt|rtf|eml|mbox)$/;
export const COPIES = 10;

/** The Markdown notes alone, which all of the tools read with no further program. */
export async function markdownNotes(options: Options): Promise<string> {
  const vaults = vaultNames(options);
  const folder = join(CACHE, 'indexing', 'notes');
  await cachedFolder(folder, vaults.join(), () => {
    for (const vault of vaults) {
      const source = unpack(options, vault);
      for (const name of filesIn(source).filter((each) => each.endsWith('.md') && !LEFT_OUT.test(each))) {
        copyFile(join(source, name), join(folder, 'markdown', vault, name));
      }
    }
  });
  return join(folder, 'markdown');
}

/** Real documents that have text, several times over, with a phrase of each by its file's name. */
export async function mixedDocuments({
  from,
}: Options): Promise<{ folder: string; phrases: Map<string, string> }> {
  const documents = ['documents', 'household'].flatMap((set) =>
    readFileSync(join(from, '..', `${set}.tsv`), 'utf8')
      .split('\n')
      .map((row) => row.split('\t'))
      .filter(
        ([name, phrase, , kind = '']) => PDF_OFFICE_OR_MAIL.test(name) && phrase && kind !== 'scanned pdf',
      )
      .map(([name, phrase]) => ({ name, phrase, path: join(from, '..', set, name) })),
  );
  const phrases = new Map(documents.map(({ name, phrase }) => [name, phrase]));
  const folder = join(CACHE, 'indexing', 'documents');
  await cachedFolder(folder, [COPIES, ...phrases.keys()].join(), () => {
    for (const [name, path] of new Map(documents.map((each) => [each.name, each.path]))) {
      for (let copy = 0; copy < COPIES; copy++) copyFile(path, join(folder, 'mixed', `${copy}`, name));
    }
  });
  return { folder: join(folder, 'mixed'), phrases };
}
