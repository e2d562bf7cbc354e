import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src-main/contract/limits.ts';
import { formatOf } from '../../src-main/extract/formats.ts';
import { UnreadableFile } from '../../src-main/extract/note.ts';
import { drawn, extract, pdf, relations, zip } from './support.ts';

async function reasonFor(name, content) {
  const error = await extract(name, content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnreadableFile);
  return error.message;
}

test('formats are known by extension, in any letter case', () => {
  expect(formatOf('/n/A.MD')?.kind).toBe('note');
  expect(formatOf('/n/a.b.Pdf')?.kind).toBe('document');
  for (const path of ['/n/a.mp3', '/n/a.constructor']) expect(formatOf(path)).toBeUndefined();
});

test.each([
  'pdf',
  'docx',
  'pptx',
  'xlsx',
  'odt',
  'epub',
  'rtf',
  'eml',
  'enex',
  'doc',
  'ppt',
  'msg',
  'emlx',
  'mhtml',
  'ics',
  'vcf',
  'zip',
  'ipynb',
  'canvas',
])('a .%s file that is something else is damaged', async (extension) =>
  expect(await reasonFor(`a.${extension}`, 'Just some words.')).toMatch(/damaged/),
);

test.each(['md', 'txt', 'org', 'rst', 'csv', 'html'])(
  'a .%s file may be empty, but not binary',
  async (extension) => {
    expect((await extract(`a.${extension}`, '')).text).toBe('');
    const binary = readFileSync(new URL('../fixtures/formats/roof.doc', import.meta.url));
    expect(await reasonFor(`a.${extension}`, binary)).toMatch(/binary/);
  },
);

test('a stray NUL does not make text binary', async () => {
  expect((await extract('a.log', 'before\0\0\0\0\0after')).text).toBe('before after');
});

describe('locked files', () => {
  test('PDF', async () => {
    const key = `<${'ab'.repeat(32)}>`;
    const trailer = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
    expect(await reasonFor('a.pdf', pdf([drawn(['x'])], { trailer }))).toMatch(/password/);
  });

  test('Office, told apart from its old formats', async () => {
    const container = Buffer.from('d0cf11e0a1b11ae1', 'hex');
    const encrypted = Buffer.concat([container, Buffer.from('EncryptedPackage', 'utf16le')]);
    expect(await reasonFor('a.xlsx', encrypted)).toMatch(/password/);
    expect(await reasonFor('a.docx', container)).toMatch(/before 2007/);
  });

  test('OpenDocument', async () => {
    expect(await reasonFor('a.odt', zip({ 'META-INF/manifest.xml': '<m:encryption-data/>' }))).toMatch(
      /password/,
    );
  });

  test('EPUB', async () => {
    const file = zip({
      'META-INF/container.xml': '<rootfile full-path="b.opf"/>',
      'META-INF/encryption.xml': '<enc:CipherReference URI="a.xhtml"/>',
      'b.opf': '<item id="1" href="a.xhtml"/><itemref idref="1"/>',
    });
    expect(await reasonFor('a.epub', file)).toMatch(/DRM/);
  });
});

describe('limits', () => {
  /** Rewrites the expanded size that the archive's directory gives for its last part. */
  function declaring(size, file) {
    file.writeUInt32LE(size, file.lastIndexOf('PK\x01\x02') + 24);
    return file;
  }
  const document = () => zip({ 'word/document.xml': ' '.repeat(100_000) });

  test('a text file past the limit', async () => {
    expect(await reasonFor('a.txt', new Uint8Array(LIMITS.textBytes + 1))).toMatch(/limit is 128 MB/);
  });

  test('an archive is refused for its declared size, before it is expanded', async () => {
    expect(await reasonFor('a.docx', declaring(LIMITS.expandedBytes + 1, document()))).toMatch(
      /limit is 512 MB/,
    );
    expect(await reasonFor('a.docx', declaring(LIMITS.expandedBytes / 2, document()))).toMatch(/500 times/);
  });

  test('a part that outgrows its declared size is stopped', async () => {
    expect(await reasonFor('a.docx', declaring(10, document()))).toMatch(/damaged/);
  });

  test('one long string that many cells share', async () => {
    const file = zip({
      'xl/workbook.xml': '<sheet r:id="1"/>',
      'xl/_rels/workbook.xml.rels': relations(['1', 'worksheet', 'a.xml'], ['2', 'sharedStrings', 'b.xml']),
      'xl/a.xml': '<c t="s"><v>0</v></c>'.repeat(1000),
      'xl/b.xml': `<si><t>${'a'.repeat(1_000_000)}</t></si>`,
    });
    expect(await reasonFor('a.xlsx', file)).toMatch(/text is too large/);
  });
});

// Quadratic time would take minutes here, and linear time takes well under a second.
describe.each(['md', 'org', 'rst', 'csv', 'html', 'txt'])('a long line in a .%s file', (extension) => {
  test.each([' ', '*a ', '[[', '[a](', '`a ``', '<a ', '<!--', '| ', '"'])('of %j', async (unit) => {
    const before = process.cpuUsage();
    const { text } = await extract(`a.${extension}`, `start ${unit.repeat(300_000 / unit.length)} end`);
    expect(text).toContain('start');
    expect(process.cpuUsage(before).user / 1e6).toBeLessThan(5);
  });
});
