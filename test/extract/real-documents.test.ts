import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { extract, pagesOf } from './support.ts';

// Other people's documents, kept beside the repository because they are not ours to publish.
const data = new URL('../../../shared/data/', import.meta.url);
const table = new URL('documents.tsv', data);
const rows = existsSync(table) ? readFileSync(table, 'utf8').trim().split('\n').slice(1) : [];
const cases = rows.map((row) => row.split('\t'));

const notes = new Map();
function read(file) {
  if (!notes.has(file)) notes.set(file, extract(file, readFileSync(new URL(`documents/${file}`, data))));
  return notes.get(file);
}
const squeezed = (text) => text.normalize('NFKC').replace(/\s+/g, ' ');

describe.skipIf(rows.length === 0)('real documents in ../shared/data', () => {
  test.each(cases.filter(([, phrase]) => phrase))('%s holds "%s"', async (file, phrase, _reason, remark) => {
    const note = await read(file);
    const page = /^page (\d+)/.exec(remark)?.[1];
    expect(squeezed(page ? pagesOf(note)[page - 1] : note.text)).toContain(squeezed(phrase));
  });

  test.each(cases.filter(([, phrase]) => !phrase))('%s is refused', async (file, _phrase, reason) => {
    await expect(read(file)).rejects.toThrow(reason.startsWith('image only') ? /no text/ : /password/);
  });

  test('nothing is read twice, and nothing deleted or embedded is read', async () => {
    expect((await read('text-box.docx')).text.match(/Datum plane/g)).toHaveLength(1);
    expect((await read('tracked-deletion.docx')).text).not.toContain('excessively');
    expect((await read('notebook.ipynb')).text).not.toMatch(/[A-Za-z\d+/]{60}/);
  });
});
