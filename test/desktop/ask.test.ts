import { expect, test } from 'vitest';
import { mockServer, stream } from '../answer/mock-server.ts';
import { GERMAN } from '../models/support.ts';
import { hasModel, hasPairModel } from '../support/model.ts';
import { FILLER, paragraphs, writeFiles } from '../support/vault.ts';
import { auditor } from './audit.ts';
import { closeDialog, eventually, inView, MOD, openSettings, previewShows, sharedApp } from './fixture.ts';

const QUESTION = 'What pressure should the boiler be at?';
const SENTENCE = 'The boiler pressure should be at 1.2 bar when cold.';

const dowser = sharedApp(
  { ...FILLER, 'Boiler.md': `${paragraphs(60)}\n\n## Pressure\n\n${SENTENCE}\n\n${paragraphs(30)}` },
  { model: hasModel },
);
const answer = () => dowser.page.getByRole('region', { name: 'Answer' });

async function ask(question = QUESTION) {
  await dowser.search(question);
  await dowser.field.press(`${MOD}+Enter`);
}

async function expectCitationToOpen(citation) {
  const sentence = dowser.preview.locator('p', { hasText: SENTENCE });
  await previewShows(dowser, 'Boiler');
  await eventually(() => inView(sentence)).toBe(true);
  await dowser.preview.locator('.preview-scroller').evaluate((pane) => pane.scrollTo(0, 0));
  await citation.click();
  await eventually(() => inView(sentence)).toBe(true);
}

test('the answer is quoted, its citation opens the passage, and Escape closes it', async () => {
  await ask();
  const citation = answer().getByRole('button', { name: SENTENCE });
  expect(await citation.textContent()).toMatch(/Boilerline 123\S/);
  expect(await citation.locator('time').count()).toBe(1);
  await expectCitationToOpen(citation);
  await dowser.field.press('Escape');
  expect([await answer().count(), await dowser.field.inputValue()]).toEqual([0, QUESTION]);
});

test('an answer closes when the note that it quotes changes', async () => {
  writeFiles(dowser.home.notes, { 'Gate.md': 'The code of the garden gate is 4417.' });
  await dowser.indexed(8, { embedded: hasModel });
  await ask('What is the code of the garden gate?');
  await answer().locator('mark', { hasText: '4417' }).waitFor();
  writeFiles(dowser.home.notes, { 'Gate.md': 'The gate is gone.' });
  await eventually(() => answer().count()).toBe(0);
});

test('Ask says when the notes hold no answer', async () => {
  await ask('Who won the Eurovision contest?');
  await answer().getByRole('heading', { name: 'No answer' }).waitFor();
  expect(await answer().locator('.citation').count()).toBe(0);
});

test('a written answer is turned on in the settings, streams in, and can be stopped', async () => {
  const replies = [];
  const mock = await mockServer((response) => {
    replies.push(response);
    stream(response, `${SENTENCE} [1] That is what the`);
  });
  const settings = await openSettings(dowser, 'Answers');
  await settings.getByLabel('Model name').fill(mock.server.model);
  await settings.getByLabel('Server address').fill('https://example.invalid/v1');
  await settings.getByRole('button', { name: 'Turn on' }).click();
  expect(await settings.getByRole('alert').textContent()).toContain('must be on this computer');
  await settings.getByLabel('Server address').fill(mock.server.url);
  await settings.getByLabel('API key').fill('sk-local');
  await settings.getByRole('button', { name: 'Turn on' }).click();
  await settings.getByText('Ask writes its answers').waitFor();
  await closeDialog(dowser);

  await ask();
  await answer().getByText('The boiler pressure should').waitFor();
  await answer().getByRole('button', { name: 'Stop' }).click();
  await mock.requests[0].closed;
  expect(mock.requests[0].key).toBe('Bearer sk-local');
  await answer()
    .getByRole('heading', { name: /^Stopped/ })
    .waitFor();

  await ask();
  await eventually(() => replies.length).toBe(2);
  stream(replies[1], ' note says.');
  replies[1].end('data: [DONE]\n\n');
  await answer().getByRole('heading', { name: 'Written from your notes' }).waitFor();
  await expectCitationToOpen(answer().getByRole('button', { name: 'Source 1' }));

  mock.stop();
  await ask();
  await answer()
    .getByRole('heading', { name: hasPairModel ? 'Quoted from your notes' : 'Closest passage' })
    .waitFor();
  expect(await answer().locator('.answer-notice').textContent()).toMatch(/server|127\.0\.0\.1/i);
});

test('notes in another language bring an offer of the multilingual model, which can be declined', async () => {
  writeFiles(dowser.home.notes, GERMAN);
  const offer = dowser.page.getByText('Many of your notes are in German');
  await offer.waitFor();
  const { audit, findings } = await auditor(dowser);
  await audit('the offer');
  expect(findings).toEqual([]);
  await dowser.page.getByRole('button', { name: 'No thanks' }).click();
  await eventually(() => offer.count()).toBe(0);
});
