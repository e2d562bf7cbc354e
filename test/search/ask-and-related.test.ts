import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasModel } from '../support/model.ts';
import { createVault, FILLER, paragraphs, type Vault } from '../support/vault.ts';

const daily = (mood, text) =>
  `## Morning pages\n\nWhat am I grateful for today?\nMood: ${mood}\n\n## Habits\n\n- [ ] Drink two litres of water\n- [x] Stretch for ten minutes\n- [ ] Read before bed\n\n## Log\n\n${text}\n`;
const LOGS = [
  'Took the car to the garage for new tyres and an oil change.',
  'Planted tomatoes and basil in the greenhouse.',
  'Long call with the bank about the mortgage rate.',
  'Rehearsed the cello part for the concert.',
  'Debugged the failing deployment pipeline.',
  'The dog had its rabies shot at the vet.',
  'The garage rang: the car also needs new brake discs.',
  'Booked flights to Lisbon for the wedding.',
];
const NOTES = {
  ...FILLER,
  ...Object.fromEntries(
    LOGS.map((log, i) => [`daily/2024-05-0${i + 1}.md`, daily(['good', 'tired'][i % 2], log)]),
  ),
  'car.md': '# Car servicing\n\nThe garage changes the oil every year, and checks the tyres.',
  'house.md': `# House\n\n${paragraphs(30)}\n\n## Roof\n\nThe roofer came on Monday. He quoted 9,400 euros to\nreplace the slates. We had tea afterwards.`,
  'health.md': 'The physician prescribed antibiotics for my sore throat.',
};

describe.each(hasModel ? ['fts', 'hybrid'] : ['fts'])('in %s', (mode) => {
  let vault: Vault;
  beforeAll(async () => {
    vault = createVault(NOTES);
    await vault.index({ embed: mode === 'hybrid' });
  });
  afterAll(() => vault.dispose());

  test('Ask quotes the sentence that answers, with its file and line', async () => {
    const { answer, kind, citations } = await vault.engine.ask({
      query: 'What was the quote to replace the slates?',
      mode,
    });
    const line = NOTES['house.md'].split('\n').findIndex((text) => text.includes('He quoted')) + 1;
    expect(kind).toBe('quoted');
    expect(answer).toBe('He quoted 9,400 euros to replace the slates. [1]');
    expect(citations).toMatchObject([{ source: 1, path: vault.path('house.md'), line }]);
  });

  test.for(['What is the capital of Mongolia?', 'Who won the football match on Monday?'])(
    'Ask has no answer to "%s"',
    async (query) => {
      expect(await vault.engine.ask({ query, mode })).toMatchObject({ kind: 'none', citations: [] });
    },
  );

  test.runIf(mode === 'hybrid')('Ask answers a paraphrase', async () => {
    const { citations } = await vault.engine.ask({ query: 'What medicine did the doctor give me?' });
    expect(citations.map(vault.nameOf)).toEqual(['health.md']);
  });

  test('a shared template does not make daily notes related', async () => {
    const { hits, modeUsed } = await vault.engine.related({ path: vault.path('daily/2024-05-01.md') });
    expect(modeUsed).toBe(mode);
    expect(hits.map(vault.nameOf)).toEqual(['car.md', 'daily/2024-05-07.md']);
  });

  test('related notes go through the ranker, and leave out the note itself', async () => {
    const related = async (weights) =>
      (await vault.engine.related({ path: vault.path('car.md'), weights })).hits.map(vault.nameOf);
    expect((await related({}))[0]).toBe('daily/2024-05-01.md');
    expect(await related({})).not.toContain('car.md');
    await vault.engine.setImportance(vault.path('daily/2024-05-07.md'), 'vital');
    expect((await related({ importance: 10 }))[0]).toBe('daily/2024-05-07.md');
    await expect(vault.engine.related({ path: vault.path('none.md') })).rejects.toMatchObject({
      code: 'not-found',
    });
  });
});
