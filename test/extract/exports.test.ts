import { hash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { openPart } from '../../src-main/extract/documents.ts';
import { evernote, evernoteNote, joplinItem, tar } from './make.ts';
import {
  digestsOf,
  documentsAt,
  documentsOf,
  partsOf,
  propertiesOf,
  saved,
  trails,
  wholeOf,
} from './reading.ts';
import { day, zip } from './support.ts';

const NOON = Date.parse('2024-03-04T12:00Z');
const done = ({ tasks }) => tasks.map((task) => task.done);
const targets = ({ links }) => links.map(({ target }) => target);

describe('Evernote', () => {
  const resource = `<resource><data>${btoa('Slates')}</data><mime>text/plain</mime><resource-attributes><file-name>list.txt</file-name></resource-attributes></resource>`;
  const task =
    '<task><title>Pay</title><created>20200101T000000Z</created><taskStatus>completed</taskStatus></task>';
  const roof = evernoteNote(
    'Roof &amp; gutter',
    '<div><en-todo/>Köln</div>',
    `<tag>home</tag>${task}${resource}`,
  );
  const file = evernote([roof, evernoteNote('Other', 'Words')]);

  test('each note has its title, date, tags, tasks and attachments', async () => {
    const parts = await partsOf('a.enex', file);
    expect(trails(parts)).toEqual(['Roof & gutter › list.txt', 'Roof & gutter', 'Other']);
    expect(parts[0].note.text).toBe('Slates');
    expect(parts[1].note).toMatchObject({ tags: ['home'], ownDate: NOON });
    expect(done(parts[1].note)).toEqual([false, true]);
    expect(parts[2].note.tags).toEqual([]);
  });

  test('a note opens with its pictures', async () => {
    const media = `<en-media type="image/gif" hash="${hash('md5', 'GIF89a')}"/>`;
    const picture = `<resource><data>${btoa('GIF89a')}</data><mime>image/gif</mime></resource>`;
    const path = saved('a.enex', evernote([evernoteNote('Roof', media, picture)]));
    const { bytes } = await openPart(path, (await documentsAt(path))[1].part);
    expect(String(bytes)).toContain(`<img src="data:image/gif;base64,${btoa('GIF89a')}">`);
  });

  test('a note opens as a page that loads nothing', async () => {
    const path = saved('a.enex', file);
    const { name, bytes } = await openPart(path, (await documentsAt(path))[1].part);
    expect(name).toBe('Roof & gutter.html');
    expect(String(bytes)).toMatch(/default-src 'none'.*Köln/);
  });

  test('the last note is kept when one is added, and when the export is in UTF-16', async () => {
    const known = digestsOf(await partsOf('a.enex', evernote([roof])));
    for (const again of [file, Buffer.from(`\ufeff${file}`, 'utf16le')]) {
      expect(await partsOf('a.enex', again, { known })).toMatchObject([
        { kept: expect.any(String) },
        { trail: ['Other'] },
      ]);
    }
  });
});

describe('Notion', () => {
  const id = '152bb52ee2b580ba808bed6975159f7c';

  test('names lose their ids, and a row has its columns', async () => {
    const row =
      '# Roof\n\nLast edited time: May 1, 2025 9:00 AM\nCreated: March 4, 2024 2:30 PM\nTags: home, to do\nCost: 900\n\nLoose.';
    const inner = zip({ [`Jobs ${id}/Roof ${id}.md`]: row, [`Jobs ${id}.csv`]: 'Name\nRoof' });
    const parts = await partsOf(
      'a.zip',
      zip({ 'Export-d2b14fbf-86de-4508-a1b2-6515ff8d7aab-Part-1.zip': inner }),
    );
    expect(parts.map(({ name }) => name)).toEqual(['Roof.md', 'Jobs.csv', 'Export-Part-1.zip']);
    expect(parts[0].note).toMatchObject({ tags: ['home', 'to do'], ownDate: day(2024, 3, 4, 14, 30) });
    expect(propertiesOf(parts[0].note).Cost).toBe(900);
  });

  test('the same in HTML, and unpacked', async () => {
    const values = ['home', 'to do'].map((tag) => `<span class="selected-value">${tag}</span>`).join('');
    const rows = `<tr><th>Tags</th><td>${values}</td></tr><tr><th>Date</th><td><time>@March 4, 2024</time></td></tr>`;
    const page = await wholeOf(
      `Roof ${id}.html`,
      `<title>Roof</title><table class="properties">${rows}</table>`,
    );
    expect(page).toMatchObject({
      name: 'Roof.html',
      note: { tags: ['home', 'to do'], ownDate: day(2024, 3, 4) },
    });
  });
});

describe('Bear and TextBundle', () => {
  const info = (fields) =>
    JSON.stringify({ 'net.shinyfrog.bear': { creationDate: '2024-03-04T12:00:00Z', ...fields } });
  const files = {
    'Roof.textbundle/text.md': 'Loose slates #home #to do soon#',
    'Roof.textbundle/info.json': info({}),
    'Old.textbundle/text.md': 'Deleted',
    'Old.textbundle/assets/a.txt': 'Deleted too',
    'Old.textbundle/info.json': info({ trashed: 1 }),
  };
  const roof = { name: 'Roof.md', note: { tags: ['home', 'to do soon'], ownDate: NOON } };

  test('a backup gives its notes, without the trash', async () => {
    expect(await partsOf('a.bear2bk', zip(files))).toMatchObject([roof]);
  });

  test('a bundle on disk gives the same', async () => {
    const [path] = Object.entries(files).map(([name, content]) => saved(name, content));
    expect(await documentsAt(path)).toMatchObject([roof]);
  });

  test('a note that has since been trashed is not kept', async () => {
    const known = digestsOf(await partsOf('a.bear2bk', zip(files)));
    const later = zip({ ...files, 'Roof.textbundle/info.json': info({ trashed: 1 }) });
    expect(await partsOf('a.bear2bk', later, { known })).toEqual([]);
  });
});

test('Joplin: notes have their notebook, tags and links, and attached files their names', async () => {
  const [roof, todo, scan] = ['a', 'b', 'c'].map((digit) => digit.repeat(32));
  const file = await tar({
    [`${roof}.md`]: joplinItem('Roof', `See [this](:/${todo}).\n\n[List](:/${scan})`, {
      parent_id: 'f',
      user_created_time: '2024-03-04T12:00:00.000Z',
      type_: 1,
    }),
    [`${todo}.md`]: joplinItem('Pay', '', { is_todo: 1, todo_completed: 5, type_: 1 }),
    [`resources/${scan}.txt`]: 'Slates',
    [`${scan}.md`]: joplinItem('list.txt', '', { type_: 4 }),
    'd.md': joplinItem('Deleted', 'Gone', { deleted_time: 5, type_: 1 }),
    'f.md': joplinItem('House', '', { type_: 2 }),
    'g.md': joplinItem('home', '', { type_: 5 }),
    'h.md': joplinItem('', '', { note_id: roof, tag_id: 'g', type_: 6 }),
  });
  const parts = await partsOf('a.jex', file);
  expect(trails(parts)).toEqual(['Roof', 'Pay', 'list.txt']);
  expect(parts[0].note).toMatchObject({ date: NOON, tags: ['home'] });
  expect(propertiesOf(parts[0].note).notebook).toBe('House');
  expect(targets(parts[0].note)).toEqual([parts[1].part, parts[2].part]);
  expect([done(parts[1].note), parts[2].note.text]).toEqual([[true], 'Slates']);

  const cut = await documentsOf('cut.jex', file.subarray(0, 2100));
  expect(cut).toMatchObject([
    { trail: ['Roof'] },
    { trail: ['Pay'] },
    { skipped: expect.stringMatching(/damaged/) },
  ]);
});

describe('Google Keep', () => {
  const keep = (fields) =>
    JSON.stringify({ isTrashed: false, isPinned: false, createdTimestampUsec: NOON * 1000, ...fields });

  test('text stays as it was typed', async () => {
    const textContent = '# of slates: 2*3*4 <b> [a](b) %%c%%';
    const { note } = await wholeOf(
      'a.json',
      keep({ title: 'A: "b"', textContent, labels: [{ name: 'to do' }] }),
    );
    expect(note).toMatchObject({ title: 'A: "b"', date: NOON, tags: ['to do'] });
    expect(note.text.trim()).toBe(textContent);
  });

  test('a Takeout gives each note once, without the trash', async () => {
    const listContent = [{ text: 'Milk', isChecked: true }, { text: 'Eggs' }];
    const path = saved(
      'a.zip',
      zip({
        'Keep/a.html': 'Milk',
        'Keep/a.json': keep({ listContent }),
        'Keep/b.json': keep({ isTrashed: true, textContent: 'Gone' }),
      }),
    );
    const [list, ...others] = (await documentsAt(path)).slice(0, -1);
    expect([list.trail, done(list.note), others]).toEqual([['Milk'], [true, false], []]);
    expect((await openPart(path, list.part)).name).toBe('Milk.md');
  });
});

test('Roam: a page has its blocks, tasks and links, and a daily page its day', async () => {
  const children = [
    {
      uid: 'abcdefghi',
      string: 'Ask ^^Hale^^ about [[Roof]] #home',
      children: [{ string: '{{[[DONE]]}} Call' }],
    },
  ];
  const pages = [
    { title: 'March 4th, 2024', 'edit-time': 1, children },
    { title: 'Roof', 'create-time': NOON, children: [{ string: 'As said: ((abcdefghi))' }] },
    { title: 'home' },
  ];
  const [daily, roof, ...others] = (await partsOf('a.json', JSON.stringify(pages))).map(({ note }) => note);
  expect(daily).toMatchObject({ date: day(2024, 3, 4), tags: ['home'] });
  expect([done(daily), targets(daily)]).toEqual([[true], ['Roof']]);
  expect([roof.date, roof.text.trim(), others]).toEqual([NOON, 'As said: Ask Hale about Roof #home', []]);
});

test('Day One: an entry goes by its first line, and leads to its photos', async () => {
  const entry = {
    uuid: 'A1',
    creationDate: '2024-03-04T12:00:00Z',
    tags: ['walks'],
    text: '![](dayone-moment://P1)\n\nTo St\\. Ives',
    photos: [{ identifier: 'P1', md5: 'ff', type: 'png' }],
  };
  const path = saved('Journal.json', JSON.stringify({ entries: [null, entry] }));
  const [{ part, note }] = await documentsAt(path);
  expect(note).toMatchObject({ title: 'To St. Ives', date: NOON, tags: ['walks'] });
  expect(targets(note)).toEqual(['photos/ff.png']);
  expect((await openPart(path, part)).name).toBe('To St. Ives.md');
});

describe('other JSON', () => {
  test.each(['{"name": "a"}', '[{"title": "a", "children": []}]', '{"entries": [1]}', '{"broken', ''])(
    '%j is known by its name, with no complaint',
    async (json) => expect(await documentsOf('a.json', json)).toMatchObject([{ note: null, skipped: null }]),
  );

  test('is text for someone who asks for that', async () => {
    expect((await wholeOf('a.json', '{"name": "a"}', { textExtensions: ['json'] })).note.text).toBe(
      '{"name": "a"}',
    );
  });
});
