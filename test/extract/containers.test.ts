import { hash } from 'node:crypto';
import { truncateSync } from 'node:fs';
import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src-main/contract/limits.ts';
import { inMemory } from '../../src-main/extract/containers/content.ts';
import { piecesOf } from '../../src-main/extract/containers/pieces.ts';
import { openPart, openParts, readDocuments } from '../../src-main/extract/documents.ts';
import { formatOf, readerVersion } from '../../src-main/extract/formats.ts';
import { mailbox, message } from './make.ts';
import { digestsOf, documentsAt, documentsOf, partsOf, saved, trails, wholeOf } from './reading.ts';
import { drawn, pdf, zip } from './support.ts';

const invoice = pdf([drawn(['Thermostat replaced'])]);
const boiler = message({ subject: 'Boiler repair', attached: { 'invoice.pdf': invoice, 'song.mp3': 'la' } });
const [first, second] = ['First', 'Second'].map((subject) => message({ subject }));
const nested = zip({ 'mail/inbox.mbox': mailbox([boiler, first]) });

/** Rewrites a field that the archive's directory has for its last entry. */
function withLastEntry(file, offset, value) {
  file.writeUInt32LE(value, file.lastIndexOf('PK\x01\x02') + offset);
  return file;
}

describe('a PDF in a message in a mailbox in a zip', () => {
  test('each is a document, after what it holds', async () => {
    const documents = await documentsOf('backup.zip', nested);
    expect(trails(documents)).toEqual([
      'inbox.mbox › Boiler repair › invoice.pdf',
      'inbox.mbox › Boiler repair › song.mp3',
      'inbox.mbox › Boiler repair',
      'inbox.mbox › First',
      'inbox.mbox',
      '',
    ]);
    const [attached, unread, mail, , box, whole] = documents;
    const sent = Date.parse('2024-03-04T14:30Z');
    expect(attached).toMatchObject({
      part: `${mail.part}/invoice.pdf`,
      note: { text: 'Thermostat replaced', ownDate: sent },
    });
    expect(unread).toMatchObject({ type: 'mp3', note: null, skipped: null, date: sent });
    expect(mail).toMatchObject({ name: null, type: 'eml' });
    expect(box).toMatchObject({ part: 'mail/inbox.mbox', note: null });
    expect(whole).toMatchObject({ part: null, name: 'backup.zip', note: null });
  });

  test('each opens as a file of its own', async () => {
    const path = saved('backup.zip', nested);
    const [attached, , mail] = await documentsAt(path);
    expect(await openPart(path, attached.part)).toEqual({ name: 'invoice.pdf', bytes: invoice });
    const opened = await Array.fromAsync(openParts(path, [attached.part, 'gone', mail.part]));
    expect(opened.map(({ name }) => name)).toEqual(['Boiler repair.eml', 'invoice.pdf']);
    expect(opened[0].bytes.toString()).toBe(boiler.trimEnd());
    await expect(openPart(path, `${mail.part}/gone.pdf`)).rejects.toMatchObject({ code: 'not-found' });
  });
});

describe('reading again', () => {
  test('only an appended message is parsed', async () => {
    const known = digestsOf(await documentsOf('a.mbox', mailbox([boiler, first])));
    const parsed = [];
    const again = await partsOf('a.mbox', mailbox([boiler, first, second]), {
      known,
      onPart: (part) => parsed.push(part),
    });
    expect(again.map((found) => (found.kept ? 'kept' : found.note.title))).toEqual([
      'kept',
      'kept',
      'Second',
    ]);
    expect(parsed).toEqual([again[2].part]);
  });

  test('a part keeps its address when its neighbours change, with or without an id', async () => {
    const anonymous = message({ subject: 'No id', id: null });
    const before = digestsOf(await partsOf('a.mbox', mailbox([first, anonymous, second])));
    const after = digestsOf(await partsOf('a.mbox', mailbox([boiler, second, anonymous])));
    expect([...before].filter(([part, digest]) => after.get(part) === digest)).toHaveLength(2);
  });

  test('a change of settings that could matter has parts read again', async () => {
    const file = zip({ 'a.md': 'Note', 'b.py': 'import this' });
    const known = digestsOf(await documentsOf('a.zip', file));
    expect(await partsOf('a.zip', file, { known, textExtensions: ['py'] })).toMatchObject([
      { kept: 'a.md' },
      { note: { text: 'import this' } },
    ]);
    expect((await partsOf('a.zip', file, { known, readSecrets: true }))[0].note.text).toBe('Note');
  });

  test("a reader's version follows the same settings", () => {
    const version = (path, changes) =>
      readerVersion(path, { textExtensions: [], readSecrets: false, ...changes });
    const code = { textExtensions: ['py'] };
    expect(version('a.py')).toBe('');
    expect(version('a.py', code)).not.toBe('');
    expect(version('a.md', code)).toBe(version('a.md'));
    expect(version('a.zip', code)).not.toBe(version('a.zip'));
    expect(version('a.csv', { readSecrets: true })).not.toBe(version('a.csv'));
  });
});

test('twins get addresses of their own, and each opens', async () => {
  const twin = message({ subject: 'Twin', id: 'First' });
  const path = saved('a.mbox', mailbox([first, twin, first, first]));
  const parts = (await documentsAt(path)).slice(0, -1).map(({ part }) => part);
  expect(new Set(parts).size).toBe(4);
  expect((await openPart(path, parts[1])).name).toBe('Twin.eml');

  const clash = await partsOf('a.zip', zip({ 'b.zip': zip({ 'c.md': 'Inner' }), 'b.zip/c.md': 'Outer' }));
  expect(new Set(clash.map(({ part }) => part)).size).toBe(3);
});

test('a scan has the hash of its bytes, on disk and inside a file', async () => {
  const scan = pdf(['612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI']);
  expect((await wholeOf('a.pdf', scan)).contentHash).toBe(hash('sha256', scan));
  const parts = await partsOf('a.zip', zip({ 'scan.pdf': scan, 'text.pdf': invoice }));
  expect(parts.map(({ contentHash }) => contentHash)).toEqual([hash('sha256', scan), null]);
});

describe('a zip', () => {
  test('leaves out what a folder would, and no name leads out of it', async () => {
    const names =
      '.hidden.md a/.git/b.md __MACOSX/c.md node_modules/d.md Trash/e.md logseq/bak/f.md ../../g.md /h.md Köln.md';
    const parts = await partsOf(
      'a.zip',
      zip(Object.fromEntries(names.split(' ').map((name) => [name, 'Text']))),
    );
    expect(parts.map(({ part }) => part)).toEqual(['g.md', 'h.md', 'Köln.md']);
  });

  test.each([0, 6])('streams a large entry, at level %i of compression', async (level) => {
    const messages = [message({ subject: 'Long', body: 'word '.repeat(300_000) }), first];
    const inner = zipSync({ Inbox: Buffer.from(mailbox(messages)) }, { level });
    const parts = await partsOf('a.zip', zipSync({ 'b.zip': inner }, { level }));
    expect(trails(parts).slice(0, 2)).toEqual(['b.zip › Inbox › Long', 'b.zip › Inbox › First']);
  });
});

describe('one bad part costs one part', () => {
  const reasons = (documents) => documents.map(({ skipped }) => skipped);

  test('a damaged, a corrupted, a locked and an overblown entry', async () => {
    const file = () => zip({ 'a.md': 'Good', 'b.txt': 'Bad '.repeat(99) });
    const cases = [
      [zip({ 'a.md': 'Good', 'b.docx': 'Bad' }), /damaged/],
      [withLastEntry(file(), 16, 1), /damaged/],
      [withLastEntry(file(), 24, 10), /damaged/],
      [withLastEntry(file(), 8, 0x80001), /password/],
      [withLastEntry(file(), 24, 100 * 2 ** 20), /500 times/],
    ];
    for (const [bytes, reason] of cases) {
      expect(reasons(await documentsOf('a.zip', bytes))).toEqual([null, expect.stringMatching(reason), null]);
    }
  });

  test('an encrypted message is still known by its subject', async () => {
    const locked = message({
      subject: '=?utf-8?Q?Caf=C3=A9?=',
      headers: 'Content-Type: multipart/encrypted\n',
    });
    expect(await partsOf('a.mbox', mailbox([locked, first]))).toMatchObject([
      { trail: ['Café'], skipped: 'The message is encrypted.' },
      { skipped: null },
    ]);
  });

  test('a mailbox whose start is lost', async () => {
    const documents = await documentsOf('a.mbox', `the end of something\n\n${mailbox([first])}`);
    expect(reasons(documents)).toEqual([null, expect.stringMatching(/damaged/)]);
  });

  test('a part that brought the reader down before', async () => {
    const parts = await partsOf('a.zip', zip({ 'a.md': 'A', 'b.md': 'B' }), {
      refused: new Map([['a.md', 'Too slow.']]),
    });
    expect(parts).toMatchObject([
      { note: null, skipped: 'Too slow.', digest: expect.any(String) },
      { note: { text: 'B' } },
    ]);
  });
});

describe('limits', () => {
  test('of nesting', async () => {
    let file = zip({ 'deep.md': 'Too deep' });
    for (let depth = 0; depth < LIMITS.nesting; depth++) file = zip({ 'inner.zip': file });
    const documents = await documentsOf('a.zip', file);
    expect(documents).toHaveLength(LIMITS.nesting + 1);
    expect(documents[0].skipped).toMatch(/limit is 8/);
  });

  test('of expansion, before anything is expanded', async () => {
    const file = zip(Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.txt`, 'a'])));
    for (let at = file.indexOf('PK\x01\x02'); at >= 0; at = file.indexOf('PK\x01\x02', at + 1)) {
      file.writeUInt32LE(30 * 2 ** 20, at + 24);
    }
    expect(await documentsOf('a.zip', file)).toMatchObject([{ skipped: expect.stringMatching(/100 times/) }]);
  });

  test('of expansion, over archives that each stay within it', async () => {
    const inner = withLastEntry(zip({ 'a.txt': 'a' }), 24, 30 * 2 ** 20);
    const documents = await documentsOf(
      'a.zip',
      zip(Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`${index}.zip`, inner]))),
    );
    expect(documents.length).toBeLessThan(40);
    expect(documents.at(-1).skipped).toMatch(/100 times/);
    expect(documents.at(-2).digest).toBeNull();
  });

  test('of size, before the file is read', async () => {
    const path = saved('large.txt', '');
    truncateSync(path, LIMITS.textBytes + 1);
    expect((await documentsAt(path))[0].skipped).toMatch(/limit is 128 MB/);
  });
});

describe('what says nothing of the content is thrown', () => {
  test.each(['md', 'zip', 'mbox', 'enex', 'jex', 'json'])('a .%s file that is gone', async (extension) => {
    const documents = readDocuments(
      { path: `/nowhere/a.${extension}`, size: 100 },
      { textExtensions: [], readSecrets: false, known: new Map() },
    );
    await expect(Array.fromAsync(documents)).rejects.toMatchObject({ code: 'ENOENT' });
  });

  test('a reader that fails to load, inside a container too', async () => {
    formatOf('a.rst').load = () => Promise.reject(new Error('No reader'));
    await expect(documentsOf('a.zip', zip({ 'b.zip': zip({ 'c.rst': 'Text' }) }))).rejects.toThrow(
      'No reader',
    );
  });
});

test('a stream is cut at the same places, however it is chunked', async () => {
  const texts = fc
    .array(fc.constantFrom('<a>', '<ab>', '<', 'x'.repeat(700)), { maxLength: 20 })
    .map((units) => units.join(''));
  const property = fc.asyncProperty(texts, fc.integer({ min: 50, max: 3000 }), async (text, size) => {
    const content = inMemory(text);
    content.chunks = () =>
      Array.from({ length: text.length / size + 1 }, (_, index) => content.readAt(index * size, size));
    const pieces = await Array.fromAsync(piecesOf(content, '<a', (ahead) => ahead.startsWith('<a>')));
    expect(pieces.map(({ bytes }) => String(bytes)).filter(Boolean)).toEqual(
      text.split(/(?=<a>)/).filter(Boolean),
    );
  });
  await fc.assert(property, { seed: 1 });
});
