import { describe, expect, test } from 'vitest';
import { extract, headingsOf, pagesOf, relations, zip } from './support.ts';

const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;

describe('Word', () => {
  const docx = (body, parts = {}) => extract('a.docx', zip({ 'word/document.xml': body, ...parts }));

  test('insertions count, deletions and field codes do not, and runs join up', async () => {
    const changes = `<w:del><w:r><w:delText>old </w:delText></w:r></w:del><w:moveFrom>${run('moved')}</w:moveFrom>`;
    const body = `<w:p>${run('A ')}${changes}<w:ins>${run('ne')}</w:ins>${run('w plan')}<w:instrText>PAGE</w:instrText></w:p>`;
    expect((await docx(body)).text).toBe('A new plan');
  });

  test('a text box is read once, after the sentence that holds it', async () => {
    const box = `<w:txbxContent><w:p>${run('Boxed')}</w:p></w:txbxContent>`;
    const shape = `<mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback>`;
    expect((await docx(`<w:p>${run('red ')}${shape}${run('tape')}</w:p>`)).text).toBe('red tape\n\nBoxed');
  });

  test('heading styles are known in any language, and comments and footers are read', async () => {
    const note = await docx(`<w:p><w:pPr><w:pStyle w:val="Titre2"/></w:pPr>${run('Toit')}</w:p>`, {
      'word/_rels/document.xml.rels': relations(
        ['1', 'styles', 's.xml'],
        ['2', 'footer', '/word/f.xml'],
        ['3', 'comments', 'c.xml'],
      ),
      'word/s.xml': '<w:style w:styleId="Titre2"><w:name w:val="heading 2"/></w:style>',
      'word/f.xml': `<w:p>${run('Footer')}</w:p>`,
      'word/c.xml': `<w:p>${run('Comment')}</w:p>`,
      'docProps/core.xml': '<dc:title>Microsoft Word - Document1</dc:title>',
    });
    expect(note).toMatchObject({ title: null, text: 'Toit\n\nComment\n\nFooter' });
    expect(headingsOf(note)).toEqual([[2, 'Toit']]);
  });
});

test("slides come in the presentation's order, each a page with its speaker notes", async () => {
  const slide = (text) => `<p:sp><a:p><a:r><a:t>${text}</a:t></a:r><a:fld><a:t>7</a:t></a:fld></a:p></p:sp>`;
  const file = zip({
    'ppt/presentation.xml': '<p:sldId id="9" r:id="c"/><p:sldId id="8" r:id="b"/><p:sldId id="7" r:id="a"/>',
    'ppt/_rels/presentation.xml.rels': relations(
      ...['a', 'b', 'c'].map((id) => [id, 'slide', `slides/${id}.xml`]),
    ),
    'ppt/slides/a.xml': slide('Last'),
    'ppt/slides/b.xml': '<p:sld/>',
    'ppt/slides/c.xml': slide('First'),
    'ppt/slides/_rels/c.xml.rels': relations(['n', 'notesSlide', '../notes.xml']),
    'ppt/notes.xml': slide('Smile'),
  });
  expect(pagesOf(await extract('a.pptx', file))).toEqual(['First\n\nSmile', '', 'Last']);
});

test('a workbook gives values as they are shown, without formulas', async () => {
  const file = zip({
    'xl/workbook.xml': '<x:sheet name="Quotes" r:id="1"/>',
    'xl/_rels/workbook.xml.rels': relations(
      ['1', 'worksheet', 'a.xml'],
      ['2', 'sharedStrings', 'b.xml'],
      ['3', 'styles', 'c.xml'],
    ),
    'xl/a.xml': `<row><c t="s"><v>0</v></c><c s="1"><v>45355</v></c><c/><c s="2"><v>0.07</v></c></row>
      <row><c t="inlineStr"><is><t>Sum</t></is></c><c><f>SUM(A1)</f><v>0.30000000000000004</v></c></row>`,
    'xl/b.xml': '<si><r><t>Ha</t></r><r><t>le</t></r><rPh><t>no</t></rPh></si>',
    'xl/c.xml':
      '<numFmt numFmtId="164" formatCode="dd/mm/yy"/><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/>',
  });
  expect((await extract('a.xlsx', file)).text).toBe('Quotes\n\nHale\t2024-03-04\t7%\nSum\t0.3');
});

describe('OpenDocument', () => {
  test('text boxes and comments count, and tracked deletions do not', async () => {
    const content = `<text:tracked-changes><text:p>deleted</text:p></text:tracked-changes>
      <text:p>red<text:s/><draw:frame><draw:text-box><text:p>Boxed</text:p></draw:text-box></draw:frame>tape<office:annotation><dc:creator>Ann</dc:creator><dc:date>2024</dc:date><text:p>Why?</text:p></office:annotation></text:p>`;
    expect((await extract('a.odt', zip({ 'content.xml': content }))).text).toBe('red tape\n\nBoxed\n\nWhy?');
  });

  test('slides are pages', async () => {
    const page = (text) => `<draw:page><draw:frame><text:p>${text}</text:p></draw:frame></draw:page>`;
    expect(pagesOf(await extract('a.odp', zip({ 'content.xml': page('One') + page('Two') })))).toEqual([
      'One',
      'Two',
    ]);
  });
});

test.each([
  [String.raw`caf\'e9 \u8364? \uc0\u-10179\u-8704 !`, 'café € 😀!'],
  [
    String.raw`{\fonttbl{\f1\fcharset204 Arial;}{\f2\fcharset128 Gothic;}}\f1\'e4\'e0 \f2\'93\'fa\'96\'7b`,
    'да 日本',
  ],
  [
    String.raw`a {\deleted old }{\*\unknown no}{\pict 00ff}plan\par {\field{\*\fldinst HYPERLINK "no"}{\fldrslt link}}`,
    'a plan\n\nlink',
  ],
  [
    String.raw`red {\shp{\*\shpinst{\sp{\sn no}{\sv 1}}{\shptxt Boxed\par}}{\shprslt Boxed}}tape`,
    'red tape\n\nBoxed',
  ],
  ['one\\\ntwo \\{x\\} hy\\-phen\r\nated', 'one\n\ntwo {x} hyphenated'],
])('RTF %s', async (body, text) =>
  expect((await extract('a.rtf', `{\\rtf1\\ansi ${body}}`)).text).toBe(text),
);

test("a book's chapters come in reading order", async () => {
  const file = zip({
    'META-INF/container.xml': '<rootfile full-path="b/book.opf"/>',
    'b/book.opf':
      '<dc:title>Book</dc:title><item id="1" href="a%20b.xhtml"/><item id="2" href="c.xhtml"/><itemref idref="2"/><itemref idref="1"/>',
    'b/a b.xhtml': '<p>Second</p>',
    'b/c.xhtml': '<head><title/></head><p>First</p>',
  });
  expect(await extract('a.epub', file)).toMatchObject({ title: 'Book', text: 'First\n\nSecond' });
});

test('an email gives its subject, date, people, body and the names of its attachments', async () => {
  const message = [
    'From: Ann <ann@example.org>\nSubject: =?utf-8?Q?Caf=C3=A9?=\nDate: Mon, 4 Mar 2024 14:30:00 +0100',
    'Content-Type: multipart/mixed; boundary=b\n\n--b',
    'Content-Type: text/html; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n<p>In K=F6ln</p>\n--b',
    'Content-Type: application/pdf\nContent-Disposition: attachment; filename=quote.pdf\n\nAAAA\n--b--',
  ].join('\n');
  expect(await extract('a.eml', message)).toMatchObject({
    title: 'Café',
    ownDate: Date.parse('2024-03-04T13:30:00Z'),
    text: 'Café\n\nFrom: Ann ann@example.org\nAttachments: quote.pdf\n\nIn Köln',
  });
});
