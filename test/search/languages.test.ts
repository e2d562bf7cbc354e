import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createVault, FILLER, indexedVault, paragraphs, type Vault } from '../support/vault.ts';

type Case = [kind: string, query: string, line: string, highlight: string];

const FORMS: Case[] = [
  ['Arabic', 'معلمون', 'اجتمع المعلمين صباحا', 'المعلمين'],
  ['Armenian', 'գիրքը', 'Նոր գիրքն այստեղ է', 'գիրքն'],
  ['Basque', 'etxeak', 'Etxean nago', 'Etxean'],
  ['Bulgarian', 'книгата', 'Нови книги', 'книги'],
  ['Catalan', 'finestres', 'Cal tancar la finestra', 'finestra'],
  ['Czech', 'smlouvami', 'Podepsat smlouvu', 'smlouvu'],
  ['Danish', 'regningerne', 'Husk at betale regningen', 'regningen'],
  ['Dutch', 'huizen', 'Het huis is verkocht', 'huis'],
  ['Dutch', 'bomen', 'De boom moet weg', 'boom'],
  ['Esperanto', 'hundojn', 'Mia hundo dormas', 'hundo'],
  ['Estonian', 'raamatud', 'Loen raamatut', 'raamatut'],
  ['Finnish', 'kylässä', 'Pieni kylä', 'kylä'],
  ['French', 'journaux', 'Résilier le journal avant juin', 'journal'],
  ['French', 'réparées', 'Faire réparer les volets', 'réparer'],
  ['German', 'Rechnungen', 'Rechnung abheften', 'Rechnung'],
  ['German', 'Bücher', 'Das Buch liegt auf dem Tisch', 'Buch'],
  ['German', 'Gaerten', 'Der Garten ist verwildert', 'Garten'],
  ['Greek', 'λογαριασμοί', 'Πλήρωσα τον λογαριασμό', 'λογαριασμό'],
  ['Hebrew', 'חשבון', 'שילמתי חשבונות', 'חשבונות'],
  ['Hindi', 'किताबें', 'यह किताब अच्छी है', 'किताब'],
  ['Hungarian', 'kertekben', 'A kert nagy', 'kert'],
  ['Indonesian', 'bayar', 'Saya sudah membayar listrik', 'membayar'],
  ['Irish', 'bád', 'Tá sé ar an mbád', 'mbád'],
  ['Italian', 'bollette', 'Pagare la bolletta', 'bolletta'],
  ['Lithuanian', 'namuose', 'Naujas namas', 'namas'],
  ['Nepali', 'घरहरू', 'मेरो घरमा आउनुहोस्', 'घरमा'],
  ['Norwegian', 'hyttene', 'Vi skal på hytta', 'hytta'],
  ['Persian', 'دانشجوها', 'دانشجو آمد', 'دانشجو'],
  ['Polish', 'umowy', 'Podpisać umowę', 'umowę'],
  ['Portuguese', 'informações', 'Falta uma informação', 'informação'],
  ['Romanian', 'copacilor', 'Un copac bătrân', 'copac'],
  ['Russian', 'квартира', 'Заплатить за квартиру до пятницы', 'квартиру'],
  ['Serbian', 'planinama', 'Visoka planina', 'planina'],
  ['Spanish', 'reservar', 'El hotel ya está reservado', 'reservado'],
  ['Swedish', 'nycklarna', 'Hämta nycklar', 'nycklar'],
  ['Tamil', 'புத்தகங்கள்', 'புதிய புத்தகம்', 'புத்தகம்'],
  ['Turkish', 'kitap', 'Kitapları geri ver', 'Kitapları'],
  ['Ukrainian', 'зустрічі', 'Завтра зустріч', 'зустріч'],
  ['a last part', 'Versicherungen', 'Die Hausratversicherung wird teurer', 'Hausratversicherung'],
  ['a first part', 'Steuer', 'Steuererklärung abgeben', 'Steuererklärung'],
  ['a short part', 'Tür', 'Die Kellertür klemmt', 'Kellertür'],
  ['a Dutch part', 'verzekering', 'De reisverzekering loopt af', 'reisverzekering'],
  ['a Swedish part', 'biljett', 'Köp en tågbiljett', 'tågbiljett'],
  ['a compound written apart', 'Fahrradwerkstatt', 'Das Fahrrad ist in der Werkstatt', 'Fahrrad'],
  ['an Arabic article', 'فاتورة', 'دفعت الفاتورة يوم الخميس', 'الفاتورة'],
  ['an Arabic article typed', 'والسيارة', 'اشتريت سيارة', 'سيارة'],
  ['a Hebrew article', 'דירה', 'והדירה פנויה', 'והדירה'],
  ['a Hebrew article typed', 'המכונית', 'נסענו במכונית', 'במכונית'],
  ['traditional Chinese', '图书馆', '明天去圖書館', '圖書館'],
  ['simplified Chinese', '電腦', '我的电脑坏了', '电脑'],
  ['ue for ü', 'Mueller', 'Lunch with Herr Müller on Friday', 'Müller'],
  ['ü for ue', 'Schlüssel', 'Betreff: Schluessel abholen', 'Schluessel'],
  ['aa for å', 'Aalborg', 'A weekend in Ålborg', 'Ålborg'],
  ['a Portuguese plural', 'reunião', 'As reuniões foram canceladas', 'reuniões'],
  ['the middle of a compound', 'Arzt', 'Tierarztbesuch ist verschoben', 'Tierarztbesuch'],
  ['no apostrophes', 'osheas', 'Dinner at O’Shea’s', 'O’Shea’s'],
  ['an apostrophe typed', "D'Angelo", 'Ring DAngelo back', 'DAngelo'],
  ['a British spelling', 'neighbors', 'Ask the neighbour', 'neighbour'],
  ['an American spelling', 'apologise', 'She apologized', 'apologized'],
  ['a gap in a name', 'PS5', 'Sell the PS 5', 'PS 5'],
  ['no hyphen', 'wifi', 'The Wi-Fi password', 'Wi-Fi'],
];

const NUMBERS: Case[] = [
  ['a decimal comma', '12,60', 'Quittung über 12,60 Euro', '12,60'],
  ['a point for a comma', '47.25', 'Es kostet 47,25', '47,25'],
  ['no thousands', '1200.50', 'The deposit was 1,200.50', '1,200.50'],
  ['thousands typed', '3,400.75', 'The fee was 3400.75', '3400.75'],
  ['European thousands', '5600.10', 'Kaution 5.600,10', '5.600,10'],
  ['spaces for thousands', '7.800,90', 'Loyer 7 800,90', '7 800,90'],
  ['a round sum', '25000', 'The loan is 25,000', '25,000'],
  ['a sum before its currency', '88,15', 'Summe 88,15EUR', '88,15'],
  ['a card', '551200983371', 'Card 5512 0098 3371, renew it', '5512 0098 3371'],
  ['a card typed with gaps', '4929 1044 7712', 'Card 492910447712', '492910447712'],
  ['other gaps', '06-1234-5678', 'Ring 06 12 34 56 78', '06 12 34 56 78'],
  ['brackets', '4155550134', 'Ring (415) 555-0134', '415) 555-0134'],
  ['a number from abroad', '02079460958', 'Ring +44 20 7946 0958', '20 7946 0958'],
  ['a number typed from abroad', '+49 30 901820', 'Ring 030901820', '030901820'],
  ['an ISBN', '9780306406157', 'ISBN 978-0-306-40615-7', '978-0-306-40615-7'],
  ['an ISBN typed with dashes', '978-3-16-148410-0', 'ISBN 9783161484100', '9783161484100'],
  ['a version after a letter', '3.9.14', 'We run v3.9.14', '3.9.14'],
];

describe('in one library of one-line notes in many languages', () => {
  const cases = [...FORMS, ...NUMBERS];
  let vault: Vault;
  beforeAll(async () => {
    const notes = cases.map(([, , line], i) => [`n${i}.md`, line]);
    vault = createVault({ ...FILLER, ...Object.fromEntries(notes) });
    await vault.index();
  });
  afterAll(() => vault.dispose());

  test.for(cases.map((each, i) => [...each, `n${i}.md`]))('%s: %s', async ([, query, , highlight, name]) => {
    // With a word after it, it is not completed.
    const { hits, corrections } = await vault.engine.search({ query: `${query} qqq`, mode: 'fts' });
    expect([hits.map(vault.nameOf)[0], corrections]).toEqual([name, []]);
    const { text, ranges } = hits[0].snippet;
    expect(text.slice(...ranges[0])).toBe(highlight);
  });
});

const vaultOf = (files) => indexedVault({ ...FILLER, ...files });

test('the form as typed comes first, and a phrase stays exact', async () => {
  const pairs = [
    ['Rechnungen', 'Rechnung'],
    ['квартира', 'квартиру'],
    ['facturas', 'factura'],
    ['running', 'runs'],
    ['圖書館', '图书馆'],
    ['Schluessel', 'Schlüssel'],
  ];
  const vault = await vaultOf(
    Object.fromEntries(
      pairs
        .flat()
        .map((word, i) => [`n${i}.md`, i % 2 ? `${word}, ${word}` : `${word} xa xb xc xd xe xf xg`]),
    ),
  );
  for (const [i, [first, second]] of pairs.entries()) {
    const names = [`n${2 * i}.md`, `n${2 * i + 1}.md`];
    expect(await vault.find(first), first).toEqual(names);
    expect(await vault.find(second), second).toEqual(names.toReversed());
    expect(await vault.find(`"${first}"`), first).toEqual([names[0]]);
  }
});

test('the rules of other languages find nothing in English notes', async () => {
  const vault = await vaultOf({
    'a.md': 'Mario took the passport and the pasta to the string quartet.',
    'b.md': 'Maria has the port, the paste and a ring.',
    'c.md': 'Call Julia',
    'de.md': 'Die Rechnung ist noch nicht da.',
    'es.md': 'Hay que reservar la mesa para el lunes.',
    'fi.md': 'Lasku maksettu',
  });
  for (const word of ['Maria', 'port', 'paste', 'ring'])
    expect(await vault.find(`${word} qqq`)).toEqual(['b.md']);
  expect(await vault.find('Julio qqq', { correct: false })).toEqual([]);
});

test('a line in another language counts inside an English note', async () => {
  const vault = await vaultOf({ 'a.md': `${paragraphs(20)}\n\nDie Rechnung vom Dachdecker fehlt noch.` });
  expect(await vault.find('Rechnungen')).toEqual(['a.md']);
});

test('stop words are those of the language of the query', async () => {
  const vault = await vaultOf({
    'miete.md': 'Die Miete ist am Ersten fällig.',
    'wetter.md': 'Wann ist das Wetter wieder gut, und wo war die Sonne?',
    'war.md': 'The war ended in the spring.',
    'trip.md': 'We flew to Los Angeles.',
    'angels.md': 'We met Angeles.',
    'the.md': 'Le thé est dans la cuisine.',
    'vert.md': 'Le mur est vert dans la cuisine.',
  });
  expect(await vault.find('Wann ist die Miete fällig')).toEqual(['miete.md']);
  expect((await vault.find('war ended'))[0]).toBe('war.md');
  expect(await vault.find('war Orion')).toContain('war.md');
  expect((await vault.find('Los Angeles'))[0]).toBe('trip.md');
  expect(await vault.find('thé vert')).toContain('the.md');
});

test('a word is not corrected into another language', async () => {
  const vault = await vaultOf({
    'a.md': 'We want the butcher to deal with the mitre.',
    'b.md': 'Der Vertrag ist noch nicht da.',
  });
  const correctionsOf = async (query) => (await vault.engine.search({ query, mode: 'fts' })).corrections;
  for (const query of ['Wann', 'Wann ist die Mitte', 'Bücher']) {
    expect(await correctionsOf(query), query).toEqual([]);
  }
  expect(await correctionsOf('Wann kommt der Vertarg')).toEqual([{ from: 'Vertarg', to: 'vertrag' }]);
});

test('a number is neither completed nor taken apart', async () => {
  const vault = await vaultOf({
    'a.md': 'Upgraded to 3.0.141.',
    'b.md': 'Upgraded to 3.0.14.',
    'c.md': 'Am 12. kamen 60 Gäste.',
    'd.md': 'The years 2019 and 2021.',
  });
  expect(await vault.find('3.0.14')).toEqual(['b.md']);
  expect(await vault.find('12,60')).toEqual([]);
  expect(await vault.find('2019 2020')).toEqual(['d.md']);
});

test('required and excluded words match the forms that ranking does', async () => {
  const vault = await vaultOf({
    'a.md': 'Die Rechnung der Hausratversicherung ist da: 1.200,50 Euro.',
    'b.md': 'Die Rechnungen der Schule sind da.',
  });
  expect(await vault.find('Rechnungen AND Versicherung')).toEqual(['a.md']);
  expect(await vault.find('Rechnung AND 1200.50')).toEqual(['a.md']);
  expect(await vault.find('Rechnung -Versicherungen')).toEqual(['b.md']);
});

test('a folder counts for less than a word of the note, and an address is searchable', async () => {
  const vault = await vaultOf({
    'Allotments/budget.md': 'Seeds 40.',
    'Wedding/budget.md': 'Hall 900.',
    'diary.md': 'Walked to the allotment and read [this](https://example.org/abs/2207.04418).',
  });
  expect((await vault.find('allotment budget'))[0]).toBe('Allotments/budget.md');
  expect(await vault.find('allotment')).toEqual(['diary.md', 'Allotments/budget.md']);
  expect(await vault.find('weddi')).toEqual(['Wedding/budget.md']);
  expect(await vault.find('2207.04418')).toEqual(['diary.md']);
});
