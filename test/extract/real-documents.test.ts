import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeWithShared } from '../support/shared.ts';
import { documentsAt } from './reading.ts';
import { pagesOf } from './support.ts';

const squeezed = (text) => text.normalize('NFKC').replace(/\s+/g, ' ');
const rowsOf = (table) =>
  readFileSync(table, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split('\t'));

// Other people's documents, kept beside the repository because they are not ours to publish.
describeWithShared('real documents', 'data/documents.tsv', (table) => {
  const cases = rowsOf(table);
  const files = new Map();
  function read(file) {
    if (!files.has(file)) files.set(file, documentsAt(join(table, '../documents', file)));
    return files.get(file);
  }
  const whole = async (file) => (await read(file)).at(-1);

  test.each(cases.filter(([, phrase]) => phrase))('%s holds "%s"', async (file, phrase, _reason, remark) => {
    const notes = (await read(file)).flatMap(({ note }) => note ?? []);
    const page = /^page (\d+)/.exec(remark)?.[1];
    const text = page ? pagesOf(notes[0])[page - 1] : notes.map((note) => note.text).join('\n');
    expect(squeezed(text)).toContain(squeezed(phrase));
  });

  test.each(cases.filter(([, phrase]) => !phrase))(
    '%s has no text to read',
    async (file, _phrase, reason) => {
      const { note, skipped } = await whole(file);
      if (reason.startsWith('image only')) expect(note.scannedPages).toEqual([1, 2, 3]);
      else expect(skipped).toMatch(/password/);
    },
  );

  test('nothing is read twice, and nothing deleted or embedded is read', async () => {
    expect((await whole('text-box.docx')).note.text.match(/Datum plane/g)).toHaveLength(1);
    expect((await whole('tracked-deletion.docx')).note.text).not.toContain('excessively');
    expect((await whole('notebook.ipynb')).note.text).not.toMatch(/[A-Za-z\d+/]{60}/);
  });
});
