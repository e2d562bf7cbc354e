import { readFileSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasPairModel } from '../support/model.ts';
import { describeWithShared } from '../support/shared.ts';
import { createVault, FILLER, type Vault } from '../support/vault.ts';
import { mockServer, saying } from './mock-server.ts';

const NOTES = {
  ...FILLER,
  'Optician.md': 'Lotte sees the optician on 3 June at 16:15.',
  'Travel cover.md': 'The travel insurance policy number is TR-4471.',
  'Harbour Lights.md': '---\nauthor: Una Reeve\npages: 280\n---\n',
  'Quotes.md': '| Firm | Price |\n|---|---|\n| Apex | 950 |\n| Harlow | 1,840 |',
  'Camping.md': 'Things to pack for camping:\n\n- the tent\n- two mats\n- a torch',
  'Swap.md': 'To turn swap on:\n\n```sh\nswapon -a\n```\n\nTo turn swap off:\n\n```sh\nswapoff -a\n```',
  'Shed 2023.md': '---\ndate: 2023-02-01\n---\nThe shed code is 5150.',
  'Shed 2025.md': '---\ndate: 2025-02-01\n---\nThe shed code is 7204.',
  'Safe.md': 'The safe combination is 3318.',
  'Safe (conflicted copy 2024-01-02).md': 'The safe combination is 9090.',
  'choir.eml': 'Subject: Re: Choir\n\nThe choir now meets on Friday.\n\n> The choir meets on Monday.\n',
  'Lessons.md': '- Kasimir: violin on Tuesday\n- Odile: ballet on Saturday',
  'Cover.md': 'The pet insurance is with Marlow, and the excess is £90.',
  'ferry.eml':
    'Subject: RE: Ferry\n\nThe ferry sails at 11:00 after all.\n\n-----Original Message-----\nThe ferry sails at 9:00.',
  '会议.md': '会议在三月五日举行。预算是五千元。',
  'Stove.md': 'The annual sweep costs £60. The spare key is with Mr Adler at number 9.',
  'Loan.md': 'The fixed rate is 4% and ends on 30 June 2028.',
  'Oslo.md': 'We fly out to Oslo on 2 May.',
  'Tilde.md': 'Her teacher is Ms Roe. She likes cheese. Riding is on Sundays.',
  'bought.csv': 'Item,Amount\nCanoe paddle,45.00\nKettle,19.00',
  'picnic.eml': 'Subject: Picnic\nDate: 1 May 2025 09:00 +0000\n\nThe picnic is on 7 June.',
  'picnic off.eml': 'Subject: News\nDate: 9 May 2025 09:00 +0000\n\nThe picnic has been cancelled.',
  'Cat.md': '# Vet\nOur cat Miso is allergic to chicken. The vet is Dr Anand at Elm Road Surgery.',
  'Boiler.md': '# Boiler\nThe boiler was serviced by Petra Kowal. She charged £95.',
  'Pacht.md': 'Die Pacht beträgt 640 Euro im Jahr.',
  'Miete.md': 'Die Kaution wird bis 15. März 2027 zurückgezahlt.',
};

describe.each(hasPairModel ? ['with', 'without'] : ['without'])('%s the models', (models) => {
  const isJudged = models === 'with';
  let vault: Vault;
  const ask = (query: string, options = {}) => vault.engine.ask({ query }, options);
  beforeAll(async () => {
    vault = createVault(NOTES, isJudged ? {} : { modelDir: import.meta.dirname });
    await vault.index({ embed: isJudged });
  });
  afterAll(() => vault.dispose());

  test.for([
    ['When does Lotte see the optician?', 'Lotte sees the optician on 3 June at 16:15.', '3 June at 16:15'],
    ['Who is the author of Harbour Lights?', 'author: Una Reeve', 'Una Reeve'],
    ["What is Harlow's price?", 'Firm: Harlow, Price: 1,840', '1,840'],
    ['What should I pack for camping?', 'Things to pack for camping:\nthe tent\ntwo mats\na torch'],
    ['How do I turn swap on?', 'To turn swap on:\nswapon -a', 'swapon -a'],
    ['How do I turn swap off?', 'To turn swap off:\nswapoff -a', 'swapoff -a'],
    ['What is the safe combination?', 'The safe combination is 3318.', '3318'],
    ['When does the ferry sail?', 'The ferry sails at 11:00 after all.', '11:00'],
    ['When does the choir meet?', 'The choir now meets on Friday.', 'Friday'],
  ])('%s', async ([question, quote, ...marked]) => {
    const { citations, closestOnly, notice } = await ask(question);
    expect(citations.map(({ text }) => text)).toEqual([quote]);
    expect(citations[0].ranges.map((range) => quote.slice(...range))).toEqual(marked);
    expect(closestOnly).toBe(!isJudged);
    expect(notice).toEqual(isJudged ? null : expect.stringContaining('only the closest passage'));
  });

  test('a word that the first source has is never called missing', async () => {
    const { kind, sources, missedWord } = await ask('how much did the vet charge');
    expect([kind, sources[0].title]).toEqual(['none', 'Vet']);
    expect(missedWord).not.toBe('vet');
  });

  test.for([
    ['When does Jonas see the optician?', 'Jonas'],
    ['What is the boat insurance policy number?', 'boat'],
  ])('"%s" is declined for want of "%s", and no server is asked', async ([question, missedWord]) => {
    const { server, requests } = await mockServer(saying('It is TR-4471 [1].'));
    const response = await ask(question, { server });
    expect(response).toMatchObject({ kind: 'none', citations: [], missedWord });
    expect(response.answer).toContain(`"${missedWord}"`);
    expect(response.sources).toEqual((await vault.engine.search({ query: question, limit: 5 })).hits);
    expect(requests).toEqual([]);
  });

  test.for([
    'When does Odile have violin?',
    'how much did the stove cost',
    "what is Mr Adler's phone number",
    'when does the loan end',
    'when do we fly back from Oslo',
    "who is Tilde's riding teacher",
    'how much did the canoe cost',
    'On which afternoon in early June does little Jonas next see the optician?',
    'When does Lotta see the optician?',
    'How much does the pet insurance cost?',
  ])('"%s" is declined, however near the subject', async (question) => {
    expect((await ask(question)).kind).toBe('none');
  });

  test('a later cancellation comes before the date', async () => {
    const { citations } = await ask('when is the picnic');
    expect(citations.map(({ text }) => text)).toEqual([
      'The picnic has been cancelled.',
      'The picnic is on 7 June.',
    ]);
  });

  test('notes that disagree are both quoted, the newer first', async () => {
    const { answer, citations, disagree } = await ask('What is the shed code?');
    expect(citations.map(({ date, text }) => `${date.slice(0, 4)} ${text}`)).toEqual([
      '2025 The shed code is 7204.',
      '2023 The shed code is 5150.',
    ]);
    expect([disagree, answer]).toEqual([true, expect.stringMatching(/^Your notes disagree/)]);
  });

  test.for([
    ['Wann wird die Kaution zurückgezahlt?', NOTES['Miete.md']],
    ['Wie hoch ist die Pacht', NOTES['Pacht.md']],
    ['预算是多少', '预算是五千元。'],
  ])('in another language the quote is only the closest passage: %s', async ([question, text]) => {
    expect(await ask(question)).toMatchObject({ closestOnly: true, citations: [{ text }] });
  });

  test('a server is given a property that answers, and never what a reply quotes', async () => {
    const { server, requests } = await mockServer(saying('It is by Una Reeve [1].'));
    expect((await ask('Who is the author of Harbour Lights?', { server })).answer).toBe(
      'It is by Una Reeve. [1]',
    );
    await ask('When does the choir meet?', { server });
    expect(JSON.stringify(requests[1].body)).not.toContain('Monday');
  });
});

describeWithShared('the reported questions', 'ask-cases.json', (path) => {
  const { filler, cases } = JSON.parse(readFileSync(path, 'utf8'));
  let vault: Vault;
  // One engine for all, since starting the models is what takes the time.
  beforeAll(() => void (vault = createVault(filler)));
  afterAll(() => vault.dispose());

  test.runIf(hasPairModel).for(cases)('$name', async ({ files, question, expect: expected }) => {
    vault.write(files);
    onTestFinished(() => Object.keys(files).forEach((name) => rmSync(vault.path(name))));
    await vault.index({ embed: true });
    const { kind, citations } = await vault.engine.ask({ query: question });
    expect(kind).toBe(expected.declines ? 'none' : 'quoted');
    if (expected.first) expect(citations[0].text).toContain(expected.first);
    if (expected.never) expect(citations.map(({ text }) => text).join()).not.toContain(expected.never);
  });
});
