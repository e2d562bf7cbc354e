import { describe, expect, test } from 'vitest';
import { openPart } from '../../src-main/extract/documents.ts';
import { mailbox, message, numbers, outlookMessage } from './make.ts';
import { documentsOf, partsOf, propertiesOf, saved, trails, wholeOf } from './reading.ts';
import { drawn, pdf, zip } from './support.ts';

const plain = message({ subject: 'Boiler', body: 'It leaks.' });

test('the sender and the recipients are properties, and labels are tags', async () => {
  const headers = 'Cc: Builders: Cy <cy@example.org>;\nX-Gmail-Labels: Inbox,Category Updates,House/Roof\n';
  const { note } = await wholeOf('a.eml', message({ subject: 'Roof', headers }));
  expect(propertiesOf(note)).toEqual({
    from: ['Ann Ash', 'ann@example.org'],
    to: ['ben@example.org'],
    cc: ['Cy', 'cy@example.org'],
  });
  expect(note.tags).toEqual(['House/Roof']);
});

test('what HTML quotes starts with ">"', async () => {
  const body =
    '<p>Yes.</p><BLOCKQUOTE type="cite">Friday?<br>At noon<blockquote>When?</blockquote></blockquote>Bye';
  const { note } = await wholeOf(
    'a.eml',
    message({ subject: 'Re', body, headers: 'Content-Type: text/html\n' }),
  );
  expect(note.text.split('\n').filter(Boolean).slice(3)).toEqual([
    'Yes.',
    '> Friday?',
    '> At noon',
    '> When?',
    'Bye',
  ]);
});

test('an attachment is read by its media type when its name says nothing', async () => {
  const mail = message({ subject: 'Bill', attached: { 'Bill 03.24': pdf([drawn(['Water'])]) } });
  const [bill] = await partsOf('a.eml', mail.replace('octet-stream', 'pdf'));
  expect(bill).toMatchObject({ name: 'Bill 03.24', type: 'pdf', note: { text: 'Water' } });
});

describe('a mailbox', () => {
  const body = 'Plan:\n\nFrom 10:00 to 12:00\nPlace: here\n\n>From now on';
  const file = mailbox([message({ subject: 'One', body }), plain]);

  test('is not cut at a line of a body that starts with From', async () => {
    const parts = await partsOf('a.mbox', file);
    expect(trails(parts)).toEqual(['One', 'Boiler']);
    expect(parts[0].note.text).toContain(body.replace('>', ''));
  });

  test.each([
    ['CRLF', file.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\ufeff${file}`],
    ['blank lines first', `\n\n${file}`],
    ['bare separators', file.replace(/^From ann@.*/gm, 'From 123@xxx')],
  ])('gives the same with %s', async (_, variant) => {
    const shown = (parts) => parts.map(({ part, note }) => [part, note]);
    expect(shown(await partsOf('b.MBOX', variant))).toEqual(shown(await partsOf('a.mbox', file)));
  });

  test("of Thunderbird's has no extension, and keeps deleted messages out of sight", async () => {
    const deleted = message({ subject: 'Gone', headers: 'X-Mozilla-Status: 0009\n' });
    const documents = await documentsOf('Mail/Inbox', mailbox([deleted, plain]));
    expect(documents).toMatchObject([{ trail: ['Boiler'] }, { type: 'mbox' }]);
  });
});

describe('Maildir', () => {
  test.each([
    'cur/1709562600.M1P2.host,S=99:2,S',
    'new/1709562600.M1P2.example.org',
    'cur/1709562600.1_2.pc;2,RS',
    'cur/17',
  ])('%s is a message', async (name) =>
    expect(await wholeOf(`Mail/${name}`, plain)).toMatchObject({ type: 'eml', note: { title: 'Boiler' } }),
  );

  test('its folders are read in an archive, although their names start with a dot', async () => {
    const parts = await partsOf(
      'a.zip',
      zip({ 'M/.Sent/cur/1.2.h:2,S': plain, 'M/.Trash/cur/3.4.h:2,S': plain }),
    );
    expect(parts).toMatchObject([{ part: 'M/.Sent/cur/1.2.h:2,S', trail: ['Boiler'], type: 'eml' }]);
  });

  test('other files in a folder called new are what they were', async () => {
    expect((await wholeOf('new/1709562600.md', '# Idea')).note.title).toBe('Idea');
    expect(await wholeOf('new/TODO', 'To: buy\nFrom the shop')).toMatchObject({ note: null, skipped: null });
  });
});

test("Apple Mail's flags are no part of the message, which opens as .eml", async () => {
  const file = `${plain.length}     \n${plain}<?xml version="1.0"?><plist>flags</plist>`;
  expect((await wholeOf('1.emlx', file)).note).toEqual((await wholeOf('1.eml', plain)).note);
  const opened = await openPart(saved('a.zip', zip({ '1.emlx': file })), '1.emlx');
  expect([opened.name, String(opened.bytes)]).toEqual(['Boiler.eml', plain]);
});

describe('an Outlook message', () => {
  test('gives its sender, its body and its attachments', async () => {
    const fields = {
      '0037001F': 'Café',
      '1000001F': 'One\r\nTwo',
      '0C1A001F': 'Ann',
      '0C1F001F': '/O=FIRM/CN=ANN',
    };
    const [attached, { note }] = await documentsOf('a.msg', outlookMessage(fields, { 'list.txt': 'Slates' }));
    expect(note.text).toBe('Café\n\nFrom: Ann\nAttachments: list.txt\n\nOne\nTwo');
    expect(attached).toMatchObject({ part: 'list.txt', note: { text: 'Slates' } });
  });

  test('in a Windows code page', async () => {
    const properties = Buffer.concat([Buffer.alloc(32), numbers(0x3ffd0003, 0, 1251, 0)]);
    const file = outlookMessage(
      { '0037001E': Buffer.from('caf0fbf8e0', 'hex') },
      {},
      { '__properties_version1.0': properties },
    );
    expect((await wholeOf('a.msg', file)).note.title).toBe('Крыша');
  });

  test('with only an HTML or an RTF body', async () => {
    const rtf = Buffer.from('{\\rtf1 Loose slates}');
    const stored = Buffer.concat([numbers(rtf.length + 12, rtf.length, 0x414c454d, 0), rtf]);
    for (const body of [{ 10130102: Buffer.from('<p>Loose slates</p>') }, { 10090102: stored }]) {
      expect((await wholeOf('a.msg', outlookMessage(body))).note.text).toBe('Loose slates');
    }
  });
});

test('a saved web page gives its title, its address and the day it was saved', async () => {
  const file = [
    'Snapshot-Content-Location: https://example.org/a\nDate: Mon, 4 Mar 2024 14:30:00 -0000',
    'Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n',
    '<title>Recipes</title><p>Cr=C3=A8me br=\n=C3=BBl=C3=A9e</p>\n--b\nContent-Type: text/css\n\np { color: red }\n--b--',
  ].join('\n');
  const [{ note }, ...others] = await documentsOf('a.mhtml', file);
  expect(note).toMatchObject({
    title: 'Recipes',
    text: 'Crème brûlée',
    ownDate: Date.parse('2024-03-04T14:30Z'),
  });
  expect([propertiesOf(note), others]).toEqual([{ source: 'https://example.org/a' }, []]);
});
