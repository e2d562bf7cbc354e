import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { extract } from './support.ts';

const SAMPLES = [
  ['windows-1252', 'Name;Betrag\r\nMüller;12,60\r\n'],
  ['windows-1252', 'item,price\r\nCafé “Müller”,12 €\r\n'],
  ['windows-1250', 'Zapłacić rachunek za prąd do piątku, proszę się śpieszyć.'],
  ['windows-1251', 'Имя;Сумма\r\nИванов;12\r\n'],
  ['cp866', 'Заплатить за квартиру до пятницы'],
  ['iso-8859-5', 'Заплатить за квартиру до пятницы'],
  ['cp850', 'Die Größe der Küche ist für Müller zu klein.'],
  ['macintosh', 'Die Größe der Küche ist für Müller zu klein.'],
  ['windows-874', 'จ่ายค่าไฟฟ้าวันศุกร์'],
  ['windows-1253', 'Πληρωμή λογαριασμού ρεύματος'],
  ['windows-1256', 'دفعت الفاتورة يوم الخميس'],
  ['shift_jis', '名前,金額\r\n田中,12\r\n'],
  ['euc-jp', '明日は図書館に本を返しに行きます。'],
  ['koi8-r', 'Заплатить за квартиру до пятницы'],
  ['koi8-u', 'Сплатити рахунок за електроенергію, її ґанок'],
  ['windows-1254', 'Elektrik faturasını cuma gününe kadar ödemeyi unutma, çok geç değil.'],
  ['windows-1255', 'לשלם את חשבון החשמל עד יום שישי'],
  ['windows-1257', 'Sumokėti už elektrą iki penktadienio, prašau nepamiršti sąskaitų.'],
  ['gbk', '明天去图书馆还书。'],
  ['big5', '明天去圖書館還書。'],
  ['cp949', '내일 도서관에 책을 반납한다'],
  ['utf-16le', 'name,amount\r\nSmith,12\r\n'],
  ['utf-16be', 'Заплатить за квартиру до пятницы'],
];

test.each(SAMPLES)('%s reads as UTF-8 does: %j', async (encoding, text) => {
  for (const name of ['a.txt', 'a.csv', 'a.html', 'a.md']) {
    expect(await extract(name, iconv.encode(text, encoding))).toEqual(await extract(name, text));
  }
});

test.each([
  ['utf-8', 'Müller'],
  ['windows-1252', 'Müller'],
  ['windows-1251', 'Заплатить за квартиру до пятницы'],
])('letters late in a long %s file are read', async (encoding, words) => {
  const { text } = await extract('a.log', iconv.encode(`${'plain line\n'.repeat(40_000)}${words}`, encoding));
  expect(text.slice(-words.length)).toBe(words);
});

test.each(['Müller', 'Заплатить за квартиру', '図書館'])(
  'a stray byte in UTF-8 costs %s nothing',
  async (words) => {
    const note = await extract(
      'a.txt',
      Buffer.concat([Buffer.from('caf\xe9\n', 'latin1'), Buffer.from(words)]),
    );
    expect(note.text).toBe(`caf\uFFFD\n${words}`);
    expect(note.warnings).toEqual([expect.stringMatching(/Line 1.*UTF-8/)]);
  },
);

test('UTF-8 that mentions another encoding stays UTF-8', async () => {
  const text = '<meta charset="windows-1251"> +AGE- ~{ Müller\0.';
  expect((await extract('a.txt', text)).text).toBe(text.replace('\0', ' '));
});

test('UTF-8 that is cut off inside a character loses only that one', async () => {
  const note = await extract('a.log', Buffer.from('Заплатить за квартиру').subarray(0, -1));
  expect(note.text).toBe('Заплатить за квартир\uFFFD');
  expect(note.warnings).toEqual([expect.stringMatching(/Line 1.*UTF-8/)]);
});
